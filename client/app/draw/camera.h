/* Maps between table and window coordinates. Each player sees their own end in the same place. */
#pragma once

#include "client/app/draw/canvas.h"
#include "game/table.h"

/* The cards that show the scores on a compact layout. The height is in layout units. */
enum { CARD_HEIGHT = 64, CARDS_IN_A_ROW = 4 };

/* On a tall layout, above a pinball table. */
enum { MISSION_LINE_HEIGHT = 42 };

typedef struct Camera {
    Box box;     /* the table, in the window */
    float scale; /* window pixels for each table pixel */
    PhysVec table_size;
    PhysVec down;     /* the direction on the table that points down the window */
    bool is_sideways; /* the ends are left and right, and not at the bottom and the top */
    bool is_mirrored;
} Camera;

/* A camera that fits the table into `area`, which is in pixels. */
Camera camera_in(const Table *table, uint32_t seat, Box area);

/* A camera that leaves room for the scores, the hints, and perhaps a replay's timeline. On a tall
 * layout it stands a sideways table on its end. */
Camera camera_for_match(const Table *table, uint32_t seat, const Canvas *canvas, bool has_timeline);

PhysVec camera_to_window(const Camera *camera, PhysVec on_table);
PhysVec camera_to_table(const Camera *camera, PhysVec in_window);
