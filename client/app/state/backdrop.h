/* Draws what is behind the screens: a replay, the game, or else the attract match. */
#pragma once

#include "client/app/draw/hud.h"
#include "client/app/play/attract.h"
#include "client/app/play/game.h"
#include "client/app/sound/audio_output.h"
#include "client/app/sound/sound_triggers.h"
#include "client/app/state/window.h"
#include "client/present/playback.h"
#include "client/present/race_focus.h"

typedef struct Backdrop {
    Attract attract;
    float attract_top; /* on a compact layout, how far down the screen has left it room */
    RaceFocus race_focus;
    Trails trails;
    SoundTriggers sound_triggers;
    uint32_t chat_lines_seen; /* to sound each new line once */

    /* What was last drawn, for the screens to read: */
    bool shows_game;
    Frame frame;
    Roster roster; /* the names in a replay */
    Scene scene;
    Hud hud;
} Backdrop;

/* What the backdrop shows in one frame, and the devices that it uses. The pointers are borrowed. */
typedef struct BackdropContext {
    Window *window;
    AudioOutput *audio;
    const Pads *pads;
    const PlayerSettings *settings;
    Game *game;         /* NULL if no game is in progress */
    Playback *playback; /* its replay is NULL if none is being watched */
    bool is_chat_open;
    bool hides_game; /* a screen covers it, so it is neither drawn nor heard; chat still sounds */
    bool shows_net_graph;
} BackdropContext;

/* Draws the backdrop, and also plays the frame's sounds and rumbles the gamepads. */
void backdrop_draw(Backdrop *backdrop, const BackdropContext *context);

/* Draws the game's table again, small and with no scores, in an area given in pixels. Call it only
 * in a drawing pass, and if `shows_game` is set. */
void backdrop_draw_preview(const Backdrop *backdrop, Box area);
