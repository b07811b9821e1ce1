/* The rows of the database: rooms, results, high scores, visits and chat. One thread uses it at a
 * time. */
#pragma once

#include "proto/carom/high_score.h"
#include "server/lobby/storage_hooks.h"
#include "server/storage/audit_db.h"
#include "server/storage/best_scores.h"
#include "server/storage/replay_folder.h"

enum { SPARED_HIGH_SCORES = 10 }; /* of each table, whose replays are never pruned */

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

/* Stores a match's result, its high scores and what ratings.h derives from it, and fills in `saved`
 * but for its id. A match that is stored already stays as it is. `replay` is the replay's file
 * name, or NULL. */
bool records_put_result(Records *records, const SavedRoom *room, const char *replay, Saved *saved,
                        Error *error);

bool records_have_result(Records *records, const SavedRoom *room);

bool records_put_audit(Records *records, const AuditEntry *entry, Error *error);

/* audit_db_prune, in a transaction of its own. */
bool records_prune_audit(Records *records, Retention retention, int64_t *deleted, Error *error);

/* Leaves no copy of a deleted row on the disk. False if that must be tried again later. */
bool records_erase_deleted(Records *records);

/* There are none if they cannot be read. */
void records_best_scores(Records *records, BestScores *best);
void records_high_scores(Records *records, const char *table_name, HighScores *scores);

/* Has the folder spare the replays of each table's best scores, and no others. */
void records_spare_best_replays(Records *records, ReplayFolder *replays);

/* A row of the rooms table. Its bytes are valid only during the visit. */
typedef struct StoredRoom {
    uint64_t id;
    int64_t saved_at;
    Bytes checkpoint, world, lobby, table;
} StoredRoom;

/* Visits the stored rooms, the latest saved first. Then deletes the tables that no room needs any
 * more. */
bool records_each_room(Records *records, void (*visit)(void *context, const StoredRoom *room),
                       void *context, Error *error);
