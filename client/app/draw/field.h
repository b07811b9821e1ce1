/* Draws the table and what moves on it. */
#pragma once

#include "client/app/draw/scene.h"

/* The floor goes under the scores, and the rest over them. */
void field_draw_floor(const Scene *scene);
void field_draw(const Scene *scene);
