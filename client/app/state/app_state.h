/* The state that the screens and the main loop share: the window and devices, the player's files,
 * the open screens and the game in progress. */
#pragma once

#include "client/app/config/arguments.h"
#include "client/app/config/settings.h"
#include "client/app/input/gestures.h"
#include "client/app/play/game.h"
#include "client/app/sound/audio_output.h"
#include "client/app/state/backdrop.h"
#include "client/app/state/screen.h"
#include "client/app/state/window.h"
#include "client/app/ui/toast.h"
#include "client/present/playback.h"

#include <sys/stat.h>

/* What table_watch.h keeps. Zeros watch nothing. */
typedef struct TableWatch {
    const char *path; /* borrowed */
    struct stat seen;
    int64_t wait_us; /* until the next look */
    Error fault;     /* in the file as it now is, or empty */
} TableWatch;

struct App {
    Arguments arguments;
    Catalog catalog;
    TableWatch table_watch;
    Profile profile;
    NetKeyPair key; /* the player's; valid once the profile has claimed a key */
    InputLog input_log;

    PlayerSettings settings;
    PlayerSettings saved_settings;
    Path settings_path;
    int64_t save_us; /* when to save the changed settings, or 0 */

    Window window;
    AudioOutput audio;
    Pads pads;
    Gestures gestures;

    ScreenStack screens;
    Ui ui;
    Toast toast;
    Backdrop backdrop;
    bool shows_net_graph;

    /* Set just before the match, the viewer and the rooms screen open, respectively. */
    Game *game;         /* NULL if no game is in progress */
    Playback playback;  /* owns its replay; zeroed if none is being watched */
    Invite destination; /* the server whose rooms are listed */

    /* Set just before the boards and the member screen open, respectively. */
    const Connector *asked_server; /* of a screen below */
    uint32_t chosen_member;        /* a RoomMember's id */

    uint32_t turn_takers; /* for the next GAME_IN_TURNS */

    Game *leaving_game; /* a game that is still disconnecting, or NULL */
    bool wants_to_quit;
    bool has_failed;
};
