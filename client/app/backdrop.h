/* What is behind the screens: the game, a replay, or else the autopilots' match. */
#pragma once

#include "client/app/draw/hud.h"
#include "client/app/play/attract.h"
#include "client/app/screens/screen.h"
#include "client/app/sound/soundtrack.h"

typedef struct Backdrop {
    Attract attract;
    Trails trails;
    Soundtrack soundtrack;
    uint32_t lines_heard; /* of chat */

    /* As last drawn, for the screens: */
    bool shows_game;
    Frame frame;
    Roster roster; /* of a replay */
    Scene scene;
    Hud hud;
} Backdrop;

/* Also plays the frame's sounds and rumbles. */
void backdrop_draw(App *app);
