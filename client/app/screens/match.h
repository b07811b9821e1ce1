/* The parts of the match screen that the screens over it, and the main loop, also use. */
#pragma once

#include "client/app/state/app_state.h"

/* Closes the screens that belong between matches when the next one starts. Call it once an update.
 */
void match_follow_room(App *app);

/* Goes back to the screen that the match was started from. */
void match_leave(App *app);
