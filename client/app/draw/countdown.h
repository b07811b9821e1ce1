/* Draws the countdown before play, with control hints under it for players who are new to the
 * match. */
#pragma once

#include "client/app/draw/hud.h"

/* The seconds left, or 0 if there is no countdown. */
uint32_t countdown_seconds(const Scoreboard *scoreboard);

void countdown_draw(const Hud *hud, bool shows_controls);
