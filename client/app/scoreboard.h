/* Names, scores and the state of play: across the top of a sideways table, or beside any other. */
#pragma once

#include "client/app/hud.h"

/* Before the balls, which pass over it. */
void scoreboard_draw(const Hud *hud);
