/* Draws text in the embedded font, rendered at its size on screen so that it stays sharp. */
#pragma once

#include "base/text.h"
#include "client/app/draw/canvas.h"

typedef struct TextRenderer TextRenderer;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* Lengths are in layout units. */
typedef struct TextStyle {
    float size;
    Color color;
    Align align;
    float width;       /* a longer line is shrunk a little, and then cut; 0 for no limit */
    float extra_scale; /* stretches the rendered line by this fraction, for animation */
} TextStyle;

#define LINE_SPACING 1.4f

/* NULL on failure. */
TextRenderer *text_renderer_open(Canvas *canvas, Error *error);
void text_renderer_free(TextRenderer *text_renderer);

/* Drops the cached lines. Call it when SDL's renderer has lost its textures. */
void text_renderer_clear_cache(TextRenderer *text_renderer);

/* `at` is in pixels, level with the middle of the line. Both return the line's width in layout
 * units. */
float draw_text(TextRenderer *text_renderer, PhysVec at, TextStyle style, const char *text);
float measure_text_width(TextRenderer *text_renderer, TextStyle style, const char *text);

/* A paragraph wraps to the style's width, at spaces where possible. Both return its height in
 * layout units. */
float draw_paragraph(TextRenderer *text_renderer, PhysVec at, TextStyle style, const char *text);
float measure_paragraph_height(TextRenderer *text_renderer, TextStyle style, const char *text);
