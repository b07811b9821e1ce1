/* The status line under a match, and the keys and buttons that work throughout one. */
#pragma once

#include "client/app/state/app_state.h"

void lay_out_match_footer(App *app);

/* Takes the key or the gamepad's button that opens the chat. */
bool take_chat_shortcut(App *app);
