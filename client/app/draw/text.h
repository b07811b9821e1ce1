/* Text in the embedded typeface, rendered at the size at which it is shown so that it stays sharp.
 */
#pragma once

#include "base/text.h"
#include "client/app/draw/canvas.h"

typedef struct TextRenderer TextRenderer;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* Lengths are in the canvas's units. */
typedef struct TextStyle {
    float size;
    Color color;
    Align align;
    float width;       /* a longer line is set a little smaller, and then cut; 0 for no limit */
    float extra_scale; /* how much larger to stretch it, for a moment */
} TextStyle;

#define LINE_SPACING 1.4f

/* NULL on failure. */
TextRenderer *text_renderer_open(Canvas *canvas, Error *error);
void text_renderer_free(TextRenderer *text_renderer);

/* For when the renderer has lost its textures. */
void text_renderer_clear_cache(TextRenderer *text_renderer);

/* `at` is in pixels, level with the middle of the line. These return its width in units. */
float draw_text(TextRenderer *text_renderer, PhysVec at, TextStyle style, const char *text);
float measure_text_width(TextRenderer *text_renderer, TextStyle style, const char *text);

/* Breaks lines to fit the width, at spaces if it can. These return its height in units. */
float draw_paragraph(TextRenderer *text_renderer, PhysVec at, TextStyle style, const char *text);
float measure_paragraph_height(TextRenderer *text_renderer, TextStyle style, const char *text);
