/* All that the renderer reads: a table, a view of it, and what lingers of the views before. */
#pragma once

#include "client/app/draw/afterglow.h"
#include "client/app/draw/camera.h"
#include "client/app/draw/type.h"

typedef struct Scene {
    Canvas *canvas;
    Type *type;
    Camera camera;
    const Table *table;
    const View *view;
    const Afterglow *afterglow;
    bool is_calm; /* nothing shakes, flies about or flashes */
} Scene;
