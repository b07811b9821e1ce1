/* Tracks: the ways above the playfield, on ramps and wires. A track is the run of ELEMENT_TRACK
 * pieces that follows a ramp or a saucer in the table's list. A ball on it meets nothing, so it is
 * only a distance along it. */
#pragma once

#include "game/table.h"

/* Measures the track of the ramp or saucer with this index, and gives it to that element. Returns
 * what is wrong with it, or NULL. */
const char *track_attach(Table *table, uint32_t index);

/* What is wrong with the place where the track ends, or NULL. */
const char *track_check_exit(const Table *table, const Element *entrance);

typedef struct TrackPoint {
    PhysVec position, direction;
} TrackPoint;

/* `along` is held to the track's length. */
TrackPoint track_point(const Table *table, const Element *entrance, float along);

/* The length of the rise at its start. */
float track_climb(const Element *entrance);

/* From 0 on the playfield to 1. */
float track_height(const Element *entrance, float along);
