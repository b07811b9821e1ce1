/* The remoteness of a place on the table, for one viewer: 0 where only the viewer can play a ball,
 * 1 where only a rival can, and smoothly between. A client draws remote places further in the past,
 * where the rivals' inputs are known. */
#pragma once

#include "game/table.h"

/* Who is looking at a match. */
typedef struct Viewpoint {
    const Table *table;
    uint32_t seat;
    uint32_t rivals; /* a bit for each seat of a person whose inputs come over the network */
    uint32_t turn;   /* as in a Scoreboard */
} Viewpoint;

/* Asks the table's mode. It is always 1 for a spectator, and 0 for a player with no rivals. */
float mode_remoteness(const Viewpoint *viewpoint, PhysVec place);

/* For modes: the remoteness of a place, given how far it is outside the viewer's reach and outside
 * the nearest rival's. A place within the reach of both has 0. */
float remoteness_between(float from_own, float from_rival);
