/* The program: its window and devices, the player's files, and the screens that are open. */
#pragma once

#include "client/app/arguments.h"
#include "client/app/backdrop.h"
#include "client/app/play/game.h"
#include "client/app/settings.h"
#include "client/app/sound/speaker.h"
#include "client/app/ui/toast.h"
#include "client/app/window.h"
#include "client/present/playback.h"

struct App {
    Arguments arguments;
    Catalog catalog;
    Profile profile;
    KeyPair key; /* once the profile has claimed one */
    Trace trace;

    Settings settings;
    Settings saved_settings;
    Path settings_path;
    int64_t save_us; /* when changes are due to be saved, or 0 */

    Window window;
    Speaker speaker;
    Pads pads;

    Stack screens;
    Ui ui;
    Toast toast;
    Backdrop backdrop;
    bool shows_net_graph;

    /* Each belongs to its screen. */
    Game *game;         /* or NULL */
    Playback playback;  /* zeros, or with a replay of its own */
    Invite destination; /* whose rooms are listed */

    Game *left_game; /* still saying goodbye, or NULL */
    bool wants_to_quit;
    bool has_failed;
};

/* Of a zeroed app, which must then not move. Close it even if this fails. */
bool app_open(App *app, const Arguments *arguments, Error *error);

/* Sound and gamepads, which can be slow to find and so come after the first frame. */
void app_open_devices(App *app);

/* Returns whether all went well. */
bool app_close(App *app);

/* Takes the events that are waiting, and moves everything on. */
void app_update(App *app, int64_t elapsed_us);

/* Leaves the frame ready to be shown. */
void app_draw(App *app);

void app_sound(App *app, Note note);
