/* What the screens over a match share with it. */
#pragma once

#include "client/app/state/app_state.h"

/* The line at the foot, and the keys for the menu, the chat and the invite. */
void lay_out_match_footer(App *app);

/* Goes back to the screen that the match was started from. */
void match_leave(App *app);
