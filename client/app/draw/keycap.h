/* The name of a key or a button, in a frame. */
#pragma once

#include "client/app/draw/text.h"

/* Widths are in units. */
float keycap_width(Type *type, float size, const char *name);

/* `left` is in pixels, level with its middle. Returns its width. */
float keycap_draw(Canvas *canvas, Type *type, PhysVec left, Style style, const char *name);
