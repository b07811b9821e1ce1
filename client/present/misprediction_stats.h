/* Compares what the renderer was given with what turned out to be true, and counts the differences.
 */
#pragma once

#include "client/present/frame.h"
#include "client/present/view_history.h"
#include "netcode/client/session.h"

enum { MAX_SIGHTINGS = 512 };

/* What a frame said of a ball: that by this tick it had been hit so often, and last by whom. */
typedef struct Sighting {
    Tick tick;
    uint32_t id;
    uint16_t hits;
    uint8_t owner;
    uint8_t ball;
} Sighting;

/* Set `stats`, and the rest to zero. */
typedef struct Audit {
    ClientStats *stats;
    bool has_begun;
    Scoreboard shown;
    Tick counted; /* the rivals' plays are counted up to here */
    Sighting pending[MAX_SIGHTINGS];
    uint32_t pending_count;
    Sighting latest[MAX_BALLS];
    Sighting last_phantom[MAX_BALLS]; /* which many frames will have shown */
} Audit;

void audit_frame(Audit *audit, const Frame *frame, const Replica *replica, Reel *reel);
