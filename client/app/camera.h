/* Where the table lies in the window. Each player sees their own end in the same place. */
#pragma once

#include "game/table.h"

typedef struct Camera {
    PhysVec corner; /* of the table in the window */
    PhysVec size;   /* likewise */
    float scale;    /* window pixels for each of the table's */
    float unit;     /* for sizing text and margins: 1 in a window of 960 by 720 */
    PhysVec table_size;
    PhysVec down; /* the direction on the table that points down the window */
    bool is_mirrored;
} Camera;

float camera_unit(PhysVec window_size);

Camera camera_for(const Table *table, uint32_t seat, PhysVec window_size);

PhysVec camera_to_window(const Camera *camera, PhysVec on_table);
PhysVec camera_to_table(const Camera *camera, PhysVec in_window);
