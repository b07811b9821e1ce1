/* Draws the table and what moves on it, from a view. */
#pragma once

#include "client/app/afterglow.h"
#include "client/app/camera.h"
#include "client/app/type.h"
#include "game/view.h"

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
