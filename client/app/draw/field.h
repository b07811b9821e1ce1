/* Draws the table and what moves on it. */
#pragma once

#include "client/app/draw/scene.h"

/* The floor is drawn separately, so that the scores can go between it and the rest of the table. */
void field_draw_floor(const Scene *scene);
void field_draw(const Scene *scene);
