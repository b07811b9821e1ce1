/* What the words around a table are made from, and where they go. */
#pragma once

#include "client/app/draw/hint_rows.h"
#include "client/app/draw/scene.h"
#include "proto/carom/messages.h"

typedef struct Hud {
    const Scene *scene;
    const Scoreboard *scoreboard;
    const Roster *roster;
    uint32_t seat;           /* the one player's at this machine, or NO_SEAT */
    const LinkReport *links; /* NULL where there is no network */
    /* Of those who play at this machine, starting from the camera's own end. */
    ControlHints hints[2];
    uint32_t hints_count;
} Hud;

static inline const char *roster_name(const Roster *roster, uint32_t seat)
{
    return roster->names[seat][0] != '\0' ? roster->names[seat] : "Bot";
}

/* A place on the table in the window, from (0, 0) at its top left to (1, 1), moved by some units.
 */
static inline PhysVec hud_place(const Hud *hud, float x, float y, float x_units, float y_units)
{
    Box box = hud->scene->camera.box;
    return phys_add_scaled(phys_vec(box.x + box.w * x, box.y + box.h * y),
                           phys_vec(x_units, y_units), hud->scene->canvas->unit);
}
