/* Draws the names, scores and state of play: above a sideways table, or beside an upright one. */
#pragma once

#include "client/app/draw/hud.h"

/* Draws the table too, since its floor goes under the scores and its balls over them. */
void scoreboard_draw_with_table(const Hud *hud);
