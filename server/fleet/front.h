/* What the front of a fleet knows of its game servers and its bookings, and their upkeep. It is
 * given the time and what others have said, and reads no clock and opens no socket. */
#pragma once

#include "server/fleet/bookings.h"

/* Set the members of the first group, and the rest to zeros. */
typedef struct Front {
    Server *server; /* borrowed: the front's own, which has the reservations */
    const Catalog *catalog;
    RatingSource ratings;
    uint32_t max_waiting, max_per_address;
    Directory directory;

    Bookings bookings;
    bool is_full;     /* the last try at an allocation found no free server */
    uint32_t waiting; /* joins: those of the last round of asking again, and the new ones since */
    int64_t round_us;
    uint64_t referrals;
    int64_t next_gather_us;
} Front;

void front_clear(Front *front);

/* As directory_take_report, with a census that has been indexed. */
void front_take_report(Front *front, GameServer *server, const ServerState *state, Census *census,
                       int64_t now_us);

/* See directory_sweep. */
void front_sweep(Front *front, int64_t now_us);
