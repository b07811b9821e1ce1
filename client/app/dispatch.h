/* Passes SDL's events to the devices, the game and the top screen. */
#pragma once

#include "client/app/state/app_state.h"

void dispatch_events(App *app);

/* Has the top screen handle `event`, or draw itself if `event` is NULL. */
void dispatch_to_screen(App *app, const UserEvent *event);

/* Opens a file that the player has dropped or chosen, or says why it is no replay. */
void dispatch_replay_file(App *app, const char *path);
