/* All that the renderer reads: a table, a view of it, and what lingers of the views before. */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/draw/text.h"
#include "client/app/draw/trails.h"

typedef struct Scene {
    Canvas *canvas;
    Type *type;
    Camera camera;
    const Table *table;
    const View *view;
    const Trails *trails;
    bool is_calm; /* nothing shakes, flies about or flashes */
} Scene;
