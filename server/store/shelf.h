/* The folder of replays, kept within a quota and an age. One thread uses it at a time. */
#pragma once

#include "base/files.h"
#include "proto/replay/encoder.h"
#include "server/core/keeper.h"

/* The age limit spares this many, so that a wrong date cannot clear the folder. */
enum { NEWEST_KEPT = 10 };

typedef struct ShelfConfig {
    Path folder;
    uint64_t quota_bytes;
    int64_t max_age_s;   /* 0 for no limit */
    ReplayHeader header; /* what all its replays have in common */
} ShelfConfig;

typedef struct Shelf Shelf;

/* Makes the folder if it is missing. NULL on failure. */
Shelf *shelf_open(const ShelfConfig *config, int64_t date_s, Error *error);
void shelf_close(Shelf *shelf);

/* Adds to a replay, or starts one. A file is never left without its header or with half a chunk,
 * and nothing is written to a disk that is nearly full. */
bool shelf_add(Shelf *shelf, const Footage *footage, int64_t date_s, Error *error);

/* The file of a recording, or NULL. It lasts until the next call of another kind. */
const char *shelf_name_of(const Shelf *shelf, uint64_t recording);

/* Deletes the oldest replays until the rest are within the limits. One that cannot be deleted no
 * longer counts. */
bool shelf_prune(Shelf *shelf, int64_t date_s, Error *error);
