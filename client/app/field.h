/* Draws the table and what moves on it, from a view. */
#pragma once

#include "client/app/camera.h"
#include "client/app/type.h"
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
    Standing standing;
    uint32_t last_scorer;
    float goal_light; /* from 1, as a goal is scored, down to 0 */
    PhysVec goal_place;
} Afterglow;

void afterglow_update(Afterglow *afterglow, const View *view, float seconds);

typedef struct Scene {
    Canvas *canvas;
    Type *type;
    const Camera *camera;
    const Table *table;
    const View *view;
    const Afterglow *afterglow;
} Scene;

/* The floor goes under the scores, and the rest over them. */
void field_draw_floor(const Scene *scene);
void field_draw(const Scene *scene);
