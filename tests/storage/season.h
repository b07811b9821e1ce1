/* Made-up results, stored by the server's own code, for the tests and the benchmark of ratings. */
#pragma once

#include "server/storage/records.h"

/* A person's key and name follow from their number. Their name is "Player N". */
ResultSeat season_seat(uint32_t person, uint32_t score);
NetFingerprint season_fingerprint(uint32_t person);

/* A rated match of Pong that was played to its end. */
MatchResult season_pong(uint32_t winner, uint32_t loser);

/* Of any mode, outcome and size, among people numbered below `people`, of whom the low numbers play
 * most. */
MatchResult season_random_match(uint32_t *random, uint32_t people);

/* In the caller's transaction. Each match needs its own number. `replay` may be NULL. */
bool season_store(Records *records, uint64_t number, const MatchResult *match, const char *replay,
                  Saved *saved, Error *error);
