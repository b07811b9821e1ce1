/* The data for the heads-up display: the names, scores and hints around the table. */
#pragma once

#include "client/app/draw/hint_rows.h"
#include "client/app/draw/scene.h"
#include "proto/carom/messages.h"

typedef struct Hud {
    const Scene *scene;
    const Scoreboard *scoreboard;
    const Roster *roster;
    uint32_t seat;           /* the local player's seat; NO_SEAT if there are none or two */
    const NetQuality *links; /* by seat; NULL offline and in replays */
    /* The control hints of each local player, starting with the one at the camera's end. */
    ControlHints hints[2];
    uint32_t hints_count;
} Hud;

/* Where there can be several bots, each has its seat's number. */
static inline const char *bot_name(uint32_t seat, uint32_t seat_count)
{
    static const char *const names[MAX_SEATS] = {"Bot 1", "Bot 2", "Bot 3", "Bot 4",
                                                 "Bot 5", "Bot 6", "Bot 7", "Bot 8"};
    return seat_count > 2 ? names[seat] : "Bot";
}

static inline const char *hud_name(const Hud *hud, uint32_t seat)
{
    const char *name = hud->roster->names[seat];
    return name[0] != '\0' ? name : bot_name(seat, hud->scene->table->spec.seat_count);
}

/* Whether the seat has a score to show. A leaver's stays. */
static inline bool hud_shows_seat(const Hud *hud, uint32_t seat)
{
    return hud->scoreboard->seats[seat].occupant != OCCUPANT_NOBODY ||
           (hud->roster->left_seats >> seat & 1);
}

/* A point in the window. (x, y) runs from (0, 0) at the table's top left to (1, 1) at its bottom
 * right, and is then offset by the given layout units. */
static inline PhysVec hud_place(const Hud *hud, float x, float y, float x_units, float y_units)
{
    Box box = hud->scene->camera.box;
    return phys_add_scaled(phys_vec(box.x + box.w * x, box.y + box.h * y),
                           phys_vec(x_units, y_units), hud->scene->canvas->unit);
}
