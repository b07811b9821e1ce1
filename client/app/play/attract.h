/* Attract mode: the match that autopilots play behind the menus. It steps a world directly, with no
 * server. */
#pragma once

#include "client/present/frame.h"
#include "game/autopilot.h"

/* A zeroed Attract is ready for attract_show or attract_close. */
typedef struct Attract {
    World *world;
    Autopilot pilots[MAX_SEATS];
    uint32_t player_count;
    int64_t now_us, unplayed_us;
    View before, after; /* the views before and after the last step */
    Frame frame;        /* collects cues until attract_frame takes them */
    uint32_t last_cue_id;
} Attract;

/* Starts a match on `table`, which is borrowed. Does nothing if that table is being shown
 * already. */
void attract_show(Attract *attract, const Table *table);
void attract_close(Attract *attract);

void attract_update(Attract *attract, int64_t elapsed_us);
void attract_frame(Attract *attract, Frame *frame);
