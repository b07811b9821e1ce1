/* Draws whichever the program is at: connecting, a match, the reason that it cannot go on, or a
 * replay. Each leaves the frame ready to be shown. */
#pragma once

#include "client/app/field.h"
#include "client/app/game.h"
#include "client/app/viewer.h"
#include "client/app/window.h"

typedef struct Screen {
    Afterglow afterglow;
    int64_t drawn_us;
    uint64_t resumes;
    uint32_t notices;
    char news[CHAT_SIZE]; /* a line that stays for a moment */
    Color news_color;
    int64_t news_until_us;
} Screen;

void screen_tell(Screen *screen, Color color, const char *news);

void screen_draw_game(Screen *screen, Window *window, const Game *game);
void screen_draw_replay(Screen *screen, Window *window, Viewer *viewer);
