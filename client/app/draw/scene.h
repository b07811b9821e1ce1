/* All that is needed to draw a table: the table, a view of it, and the trails from earlier
 * frames. */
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
    bool reduces_motion; /* turns off screen shake and sparks, and tones down flashes */
} Scene;
