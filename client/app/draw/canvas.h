/* Anti-aliased shapes and glows, in the window's pixels, batched into few draw calls. */
#pragma once

#include "client/app/draw/shape.h"

#include <SDL.h>

typedef SDL_Color Color;

enum { CANVAS_VERTICES = 4096, CANVAS_INDICES = 6 * CANVAS_VERTICES };

/* Text and menus are laid out on a page of this size, in "page units". The page is scaled to fit
 * the window, and centred. */
enum { PAGE_WIDTH = 960, PAGE_HEIGHT = 720 };

typedef struct Canvas {
    SDL_Renderer *renderer;
    PhysVec size;
    float unit; /* the size of a page unit, in pixels */
    SDL_Vertex vertices[CANVAS_VERTICES];
    int indices[CANVAS_INDICES];
    int vertex_count, index_count;
} Canvas;

/* The colour with its alpha multiplied by `opacity`, which is from 0 to 1. */
Color color_faded(Color color, float opacity);

/* Interpolates between two colours. `fraction` is from 0 to 1. */
Color color_mixed(Color from, Color to, float fraction);

/* Updates `size` and `unit` from the renderer's current size. */
void canvas_measure(Canvas *canvas);

void canvas_clear(Canvas *canvas, Color background);

/* Draws the batched shapes. Call it before drawing with SDL directly. */
void canvas_flush(Canvas *canvas);

/* These convert from page units to pixels. */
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
