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
    uint32_t raced_seat; /* in a race, the seat whose copy of the table is shown */
} Scene;

/* In pinball and the race, the seat whose missions the table shows. */
static inline uint32_t scene_shooter(const Scene *scene)
{
    uint32_t turn = scene->view->scoreboard.turn;
    return (turn != NO_SEAT ? turn : scene->raced_seat) % MAX_PINBALL_SEATS;
}

static inline const MissionView *scene_missions(const Scene *scene)
{
    return &scene->view->missions[scene_shooter(scene)];
}

static inline bool scene_is_in_finale(const Scene *scene)
{
    return rules_is_finale(&scene->table->spec.rules, scene_missions(scene)->mission);
}

/* Whether a part, or a ball's table_ball_seat, is of a copy of the table that is not shown. */
static inline bool scene_hides_seat(const Scene *scene, uint32_t seat)
{
    return scene->table->spec.mode->plays_apart && seat != NO_SEAT && seat != scene->raced_seat;
}
