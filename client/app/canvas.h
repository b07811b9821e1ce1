/* Anti-aliased shapes and glows, in the window's pixels, batched into one draw call. */
#pragma once

#include <SDL.h>
#include <carom/physics.h>

typedef SDL_Color Color;

enum { CANVAS_VERTICES = 8192 };

typedef struct Canvas {
    SDL_Renderer *renderer;
    PhysVec size;
    SDL_Vertex vertices[CANVAS_VERTICES];
    int vertex_count;
} Canvas;

/* With its opacity multiplied by 0 to 1. */
Color color_faded(Color color, float opacity);

void canvas_begin(Canvas *canvas, Color background);

/* Draws what is batched. Call it before drawing in any other way. */
void canvas_flush(Canvas *canvas);

void canvas_rect(Canvas *canvas, PhysVec corner, PhysVec size, Color color);

/* A line with round ends, or a disc where a and b are the same. */
void canvas_capsule(Canvas *canvas, PhysVec a, PhysVec b, float radius, Color color);

/* Four corners in order, with hard edges. */
void canvas_quad(Canvas *canvas, const PhysVec corners[4], Color color);

/* A circle's outline. */
void canvas_ring(Canvas *canvas, PhysVec center, float radius, float width, Color color);

/* A streak through the points that narrows and fades from the first to the last. */
void canvas_streak(Canvas *canvas, const PhysVec *points, uint32_t count, float radius,
                   Color color);

/* Light around such a shape, fading out over `spread`. */
void canvas_glow(Canvas *canvas, PhysVec a, PhysVec b, float radius, float spread, Color color);
