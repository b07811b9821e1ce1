/* Anti-aliased shapes and glows, in the window's pixels, batched into few draw calls. */
#pragma once

#include "client/app/draw/shape.h"

#include <SDL.h>

typedef SDL_Color Color;

enum { CANVAS_VERTICES = 4096, CANVAS_INDICES = 6 * CANVAS_VERTICES };

/* Text and menus are placed in "layout units", and the layout is scaled to fit the window and
 * centred. A wide layout has this size. The other two are compact: they have fewer units across, so
 * that a phone's text can be read and its buttons hit. */
enum { LAYOUT_WIDTH = 960, LAYOUT_HEIGHT = 720 };

typedef enum LayoutShape {
    LAYOUT_WIDE,
    LAYOUT_TALL,  /* a phone held upright: 440 wide, and as high as the window, from 720 up */
    LAYOUT_SHORT, /* a phone on its side: 960 by 450 */
} LayoutShape;

/* On a compact layout, the row of buttons at the top. */
enum { TOP_BAR_HEIGHT = 56 };

typedef struct Canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    PhysVec size;
    float pixel_scale; /* pixels for each of SDL's window coordinates: above 1 on a HiDPI display */
    LayoutShape shape;
    float graph_height;  /* in layout units, that the net graph takes from under the table */
    PhysVec layout_size; /* in layout units */
    float unit;          /* the size of a layout unit, in pixels */
    SDL_Vertex vertices[CANVAS_VERTICES];
    int indices[CANVAS_INDICES];
    int vertex_count, index_count;
} Canvas;

/* The colour with its alpha multiplied by `opacity`, which is from 0 to 1. */
Color color_faded(Color color, float opacity);

/* Interpolates between two colours. `fraction` is from 0 to 1. */
Color color_mixed(Color from, Color to, float fraction);

/* Updates the sizes and the layout's shape from the window. */
void canvas_measure(Canvas *canvas);

static inline bool canvas_is_compact(const Canvas *canvas)
{
    return canvas->shape != LAYOUT_WIDE;
}

void canvas_clear(Canvas *canvas, Color background);

/* Draws the batched shapes. Call it before drawing with SDL directly. */
void canvas_flush(Canvas *canvas);

/* These convert from layout units to pixels. */
PhysVec canvas_point(const Canvas *canvas, float x, float y);
Box canvas_box(const Canvas *canvas, Box on_page);

/* Fills a rectangle without anti-aliasing, which is fast at any size. */
void canvas_rect(Canvas *canvas, Box box, Color color);

void canvas_fill(Canvas *canvas, Shape shape, Color color);

/* Draws a line just inside the shape's edge. `width` must not exceed the shape's radius. */
void canvas_outline(Canvas *canvas, Shape shape, float width, Color color);

/* Draws a glow around the shape, fading out over `spread`. */
void canvas_glow(Canvas *canvas, Shape shape, float spread, Color color);

/* Draws a glow on both sides of a line but not past its ends, so that lines can be joined. */
void canvas_beam(Canvas *canvas, PhysVec a, PhysVec b, float spread, Color color);

/* A streak through the points that narrows and fades from the first to the last. */
void canvas_streak(Canvas *canvas, const PhysVec *points, uint32_t count, float radius,
                   Color color);
