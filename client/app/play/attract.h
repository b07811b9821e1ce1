/* The match that autopilots play behind the menus. It needs no server: it is only a world. */
#pragma once

#include "client/present/frame.h"
#include "game/autopilot.h"

/* Zero may be shown a table, or closed. */
typedef struct Attract {
    World *world;
    Autopilot pilots[MAX_SEATS];
    uint32_t player_count;
    int64_t now_us, unplayed_us;
    View before, after; /* the last step */
    Frame frame;        /* the cues of the steps since it was last asked for */
    uint32_t last_cue_id;
} Attract;

/* Starts a match on the table, which is borrowed, unless that is the one on show. */
void attract_show(Attract *attract, const Table *table);
void attract_close(Attract *attract);

void attract_update(Attract *attract, int64_t elapsed_us);
void attract_frame(Attract *attract, Frame *frame);
