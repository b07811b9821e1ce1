/* Quick match across a fleet, by the rules of a single server's: an active rival, near in rating,
 * in the fuller room. */
#pragma once

#include "server/fleet/bookings.h"

typedef struct MatchRequest {
    const Join *join;
    const NetFingerprint *key;
    const Catalog *catalog;
    const RatingSource *ratings;
    int64_t now_us;
} MatchRequest;

/* At most one of the two is set. */
typedef struct Vacancy {
    Location open;
    Booking *booking; /* of a room that is about to open */
} Vacancy;

/* A seat that nobody has claimed. With `must_be_open`, only in a room that is. */
Vacancy fleet_quick_match_find(const Directory *directory, const Bookings *bookings,
                               const MatchRequest *wanted, bool must_be_open);

/* For a spectator. */
Location fleet_quick_match_busiest(const Directory *directory, const MatchRequest *wanted);

/* Where two servers each have a lone player on one table, has the emptier send its own back to the
 * front. Call it about once a second. */
void fleet_quick_match_gather(Directory *directory, const Bookings *bookings, int64_t now_us);
