/* Names, scores and the state of play: across the top of a sideways table, or beside any other. */
#pragma once

#include "client/app/draw/hud.h"

/* Draws the table too, since its floor goes under the scores and its balls over them. */
void scoreboard_draw_with_table(const Hud *hud);
