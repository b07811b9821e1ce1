/* What is derived from the results: each key's rating in each mode, its history, and its record
 * against each rival. All of it is read from the stored rows, so that a rebuild gives the same.
 *
 * A match is one rating period, in which each pair of rated people has played one game. */
#pragma once

#include "proto/carom/messages.h"
#include "server/storage/sql.h"

/* Call it once for each new result, in the same transaction. It fills in `saved->ratings`. */
bool ratings_add_result(Sql *sql, const char *match_id, Saved *saved, Error *error);

typedef struct RatingsReport {
    uint64_t matches;   /* that are rated */
    uint64_t ratings;   /* that follow from them */
    uint64_t different; /* stored ratings that were other than those, missing or too many */
} RatingsReport;

/* Works the ratings out anew from all results. It replaces the stored ones only if `keeps`. */
bool ratings_rebuild(Sql *sql, bool keeps, RatingsReport *report, Error *error);
