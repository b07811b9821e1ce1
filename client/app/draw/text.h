/* Text in the embedded typeface, rendered at the size at which it is shown so that it stays sharp.
 */
#pragma once

#include "base/text.h"
#include "client/app/draw/canvas.h"

typedef struct Type Type;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* Lengths are in the canvas's units. */
typedef struct Style {
    float size;
    Color color;
    Align align;
    float width; /* a longer line is set a little smaller, and then cut; 0 for no limit */
    float swell; /* how much larger to stretch it, for a moment */
} Style;

#define LINE_SPACING 1.4f

/* NULL on failure. */
Type *type_open(Canvas *canvas, Error *error);
void type_free(Type *type);

/* For when the renderer has lost its textures. */
void type_forget(Type *type);

/* `at` is in pixels, level with the middle of the line. These return its width in units. */
float type_line(Type *type, PhysVec at, Style style, const char *text);
float type_width(Type *type, Style style, const char *text);

/* Breaks lines to fit the width, at spaces if it can. These return its height in units. */
float type_paragraph(Type *type, PhysVec at, Style style, const char *text);
float type_height(Type *type, Style style, const char *text);
