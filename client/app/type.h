/* Text in the embedded typeface, rendered at the size at which it is shown so that it stays sharp.
 */
#pragma once

#include "base/text.h"
#include "client/app/canvas.h"

typedef struct Type Type;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct Style {
    float size; /* in pixels */
    Color color;
    Align align;
    float max_width; /* longer text is set smaller; 0 for no limit */
} Style;

/* NULL on failure. */
Type *type_open(Canvas *canvas, Error *error);
void type_free(Type *type);

/* `at` is level with the middle of the line. Returns the width drawn. */
float type_line(Type *type, PhysVec at, Style style, const char *text);

/* Breaks lines at spaces to fit `max_width`. Returns the level of the line after the last. */
float type_paragraph(Type *type, PhysVec at, Style style, const char *text);
