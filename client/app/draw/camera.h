/* Maps between table and window coordinates. Each player sees their own end in the same place. */
#pragma once

#include "client/app/draw/canvas.h"
#include "game/table.h"

typedef struct Camera {
    Box box;     /* the table, in the window */
    float scale; /* window pixels for each table pixel */
    PhysVec table_size;
    PhysVec down; /* the direction on the table that points down the window */
    bool is_mirrored;
} Camera;

/* A camera that fits the table into `area`, which is in pixels. */
Camera camera_in(const Table *table, uint32_t seat, Box area);

/* A camera that leaves room for the scores, and for a footer that is `footer` page units high. */
Camera camera_for_match(const Table *table, uint32_t seat, const Canvas *canvas, float footer);

PhysVec camera_to_window(const Camera *camera, PhysVec on_table);
PhysVec camera_to_table(const Camera *camera, PhysVec in_window);
