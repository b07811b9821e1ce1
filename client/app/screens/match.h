/* The parts of the match screen that the screens over it also use. */
#pragma once

#include "client/app/state/app_state.h"

/* Lays out the status line, and handles the keys for the menu, the chat and the invite. */
void lay_out_match_footer(App *app);

/* Goes back to the screen that the match was started from. */
void match_leave(App *app);
