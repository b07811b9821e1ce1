/* Draws the table and what moves on it, from a view. */
#pragma once

#include "client/app/camera.h"
#include "client/app/canvas.h"
#include "game/view.h"

enum { TRAIL_POINTS = 12 };

/* Where a ball was drawn in the last ticks, newest first. */
typedef struct Trail {
    uint32_t ball_id;
    Tick tick;
    uint32_t count;
    PhysVec points[TRAIL_POINTS];
} Trail;

/* What lingers from one frame to the next. Zero is a fresh start. */
typedef struct Afterglow {
    Trail trails[MAX_BALLS];
    uint32_t scores[MAX_SEATS];
    uint32_t last_scorer;
    float goal_light; /* from 1, as a goal is scored, down to 0 */
} Afterglow;

void afterglow_update(Afterglow *afterglow, const View *view, float seconds);

/* The floor goes under the scores, and the rest over them. */
void field_draw_floor(Canvas *canvas, const Camera *camera, const Afterglow *afterglow);
void field_draw(Canvas *canvas, const Camera *camera, const Table *table, const View *view,
                const Afterglow *afterglow);
