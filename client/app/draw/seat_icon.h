/* Draws a different icon for each seat, so that seats can be told apart without colour. */
#pragma once

#include "client/app/draw/canvas.h"

/* The icon extends about `radius` from its centre. */
void seat_icon_draw(Canvas *canvas, uint32_t seat, PhysVec center, float radius, Color color);
