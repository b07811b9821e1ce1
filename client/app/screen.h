/* Draws whichever the game is at: connecting, a match, or the reason that it cannot go on. */
#pragma once

#include "client/app/field.h"
#include "client/app/game.h"
#include "client/app/window.h"

typedef struct Screen {
    Afterglow afterglow;
    int64_t drawn_us;
    uint64_t resumes;
    int64_t news_until_us; /* of the last one */
} Screen;

/* Leaves the frame ready to be shown. */
void screen_draw(Screen *screen, Window *window, const Game *game);
