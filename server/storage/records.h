/* The rows of the database: rooms, results and high scores. One thread uses it at a time. */
#pragma once

#include "proto/carom/high_score.h"
#include "server/lobby/storage_hooks.h"
#include "server/storage/database.h"

typedef struct Records Records;

/* Checks and opens the database. On a full disk it is opened only for reading. NULL on failure. */
Records *records_open(const char *path, Error *error);
void records_close(Records *records);

/* Tries again to open for writing, if that has failed so far. */
bool records_are_writable(Records *records, Error *error);

/* A transaction: what is put between begin and commit is stored whole or not at all. After any
 * failure, call records_abandon. Once the file has been found damaged, nothing more is written. */
bool records_begin(Records *records, Error *error);
bool records_commit(Records *records, Error *error);
void records_abandon(Records *records);

bool records_put_room(Records *records, const SavedRoom *room, Error *error);
bool records_forget_room(Records *records, uint64_t room_id, Error *error);

/* Stores a match's result and its high scores. A match that is stored already stays as it is.
 * `replay` is the replay's file name, or NULL. */
bool records_put_result(Records *records, const SavedRoom *room, const char *replay, Error *error);

/* Fills `scores` with the table's high scores, best first, and returns how many there are. */
uint32_t records_high_scores(Records *records, const char *table_name, HighScore *scores,
                             uint32_t most);

/* A row of the rooms table. Its bytes are valid only during the visit. */
typedef struct StoredRoom {
    uint64_t id;
    Bytes checkpoint, world, table;
} StoredRoom;

/* Visits the stored rooms, the latest saved first. Then deletes the tables that no room needs any
 * more. */
bool records_each_room(Records *records, void (*visit)(void *context, const StoredRoom *room),
                       void *context, Error *error);
