/* Takes SDL's events to whatever they are for: mostly, the screen that is on top. */
#pragma once

#include "client/app/state/app_state.h"

void dispatch_events(App *app);

/* Has the top screen act on one, or with NULL draw itself. */
void dispatch_to_screen(App *app, const UserEvent *event);
