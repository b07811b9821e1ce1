/* Takes SDL's events to whatever they are for: mostly, the screen that is on top. */
#pragma once

#include "client/app/state/app_state.h"

void events_handle(App *app);

/* Has the top screen act on one, or with NULL draw itself. */
void events_lay_out(App *app, const UserEvent *event);
