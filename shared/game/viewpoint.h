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

/* These ask the table's mode. They are always 1 for a spectator, and 0 for a player with no rivals.
 * Where each seat plays alone, whose a thing is decides, and not its place. */
float ball_remoteness(const Viewpoint *viewpoint, uint32_t ball, PhysVec place);
float part_remoteness(const Viewpoint *viewpoint, const Element *part);

/* For modes: the remoteness of a place, given how far it is outside the viewer's reach and outside
 * the nearest rival's. A place within the reach of both has 0. */
float remoteness_between(float from_own, float from_rival);
