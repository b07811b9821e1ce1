/* Anti-aliased shapes and glows, in the window's pixels, batched into few draw calls. */
#pragma once

#include "client/app/draw/shape.h"

#include <SDL.h>

typedef SDL_Color Color;

enum { CANVAS_VERTICES = 4096, CANVAS_INDICES = 6 * CANVAS_VERTICES };

/* Text and menus are laid out on a page of this many units, which fills the window one way. */
enum { PAGE_WIDTH = 960, PAGE_HEIGHT = 720 };

typedef struct Canvas {
    SDL_Renderer *renderer;
    PhysVec size;
    float unit; /* in pixels */
    SDL_Vertex vertices[CANVAS_VERTICES];
    int indices[CANVAS_INDICES];
    int vertex_count, index_count;
} Canvas;

/* With its opacity multiplied by 0 to 1. */
Color color_faded(Color color, float opacity);

/* A share of the way, 0 to 1, from one to the other. */
Color color_mixed(Color from, Color to, float fraction);

/* Takes the renderer's present size. */
void canvas_measure(Canvas *canvas);

void canvas_clear(Canvas *canvas, Color background);

/* Draws what is batched. Call it before drawing in any other way. */
void canvas_flush(Canvas *canvas);

/* From the page's units to pixels. */
PhysVec canvas_point(const Canvas *canvas, float x, float y);
Box canvas_box(const Canvas *canvas, Box on_page);

/* With hard edges, and quick at any size. */
void canvas_rect(Canvas *canvas, Box box, Color color);

void canvas_fill(Canvas *canvas, Shape shape, Color color);

/* A line just inside the shape's edge, no wider than its radius. */
void canvas_outline(Canvas *canvas, Shape shape, float width, Color color);

/* Light around the shape, fading out over `spread`. */
void canvas_glow(Canvas *canvas, Shape shape, float spread, Color color);

/* Light to both sides of a line and not past its ends, so that lines can be joined. */
void canvas_beam(Canvas *canvas, PhysVec a, PhysVec b, float spread, Color color);

/* A streak through the points that narrows and fades from the first to the last. */
void canvas_streak(Canvas *canvas, const PhysVec *points, uint32_t count, float radius,
                   Color color);
