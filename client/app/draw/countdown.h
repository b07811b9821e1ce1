/* The seconds before play, and under them the controls for those who are new to the match. */
#pragma once

#include "client/app/draw/hud.h"

/* 0 while there is no countdown. */
uint32_t countdown_seconds(const Scoreboard *scoreboard);

void countdown_draw(const Hud *hud, bool shows_controls);
