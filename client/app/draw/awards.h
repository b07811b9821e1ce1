/* Draws the words and numbers of what a pinball player has just won. */
#pragma once

#include "client/app/draw/scene.h"

/* Points rise from where they were won. */
void awards_draw_points(const Scene *scene);

/* A mission, a jackpot or the like, across the table and under its balls. */
void awards_draw_banner(const Scene *scene);
