/* The screens of every platform. Each is defined in the file of its name, and app.c lists them by
 * ScreenId. */
#pragma once

#include "client/app/state/screen.h"

extern const Screen title_screen, play_screen, rooms_screen, replays_screen, viewer_screen,
    scores_screen, boards_screen, settings_screen, identity_screen, controls_screen,
    keyboard_screen, replay_download_screen;

/* The match, and those that open over it. */
extern const Screen match_screen, lobby_screen, setup_screen, member_screen, result_screen,
    menu_screen, invite_screen, chat_screen, mute_screen;
