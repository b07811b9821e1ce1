/* All that the renderer reads: a table, a view of it, and what lingers of the views before. */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/draw/text.h"
#include "client/app/draw/trails.h"

typedef struct Scene {
    Canvas *canvas;
    TextRenderer *text_renderer;
    Camera camera;
    const Table *table;
    const View *view;
    const Trails *trails;
    bool reduces_motion; /* nothing shakes, flies about or flashes */
} Scene;
