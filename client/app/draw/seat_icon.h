/* Each seat's own sign, so that nobody has to go by colour. */
#pragma once

#include "client/app/draw/canvas.h"

/* It reaches about `radius` from its centre. */
void seat_icon_draw(Canvas *canvas, uint32_t seat, PhysVec center, float radius, Color color);
