/* The rows of the database: rooms, results and high scores. One thread uses it at a time. */
#pragma once

#include "server/lobby/storage_hooks.h"
#include "server/storage/database.h"

enum { KEPT_HIGH_SCORES = 100 }; /* of each table */

typedef struct Records Records;

/* NULL on failure. */
Records *records_open(const char *path, Error *error);
void records_close(Records *records);

/* What is put between these two is stored whole or not at all. After any failure, abandon it. Once
 * the file has been found damaged, nothing more is written. */
bool records_begin(Records *records, Error *error);
bool records_commit(Records *records, Error *error);
void records_abandon(Records *records);

bool records_put_room(Records *records, const SavedRoom *room, Error *error);
bool records_forget_room(Records *records, uint64_t room_id, Error *error);

/* With its high scores. A match that is there already stays as it is. `replay` may be NULL. */
bool records_put_result(Records *records, const SavedRoom *room, const char *replay, Error *error);

/* Whether the score of a seat in a finished match counts as a high score. */
bool seat_sets_high_score(const StoredSeat *seat);

typedef struct HighScore {
    uint32_t score;
    char name[NAME_SIZE];
    int64_t achieved_at; /* Unix time */
} HighScore;

/* Writes the table's best, in order, and returns how many. */
uint32_t records_high_scores(Records *records, const char *table_name, HighScore *scores,
                             uint32_t most);

/* The bytes are borrowed. */
typedef struct StoredRoom {
    uint64_t id;
    Bytes checkpoint, world, table;
} StoredRoom;

/* The latest first. Drops the tables that no room needs any more. */
bool records_each_room(Records *records, void (*visit)(void *context, const StoredRoom *room),
                       void *context, Error *error);
