/* The rows that an operator asks for or changes: bans, and the latest results. These calls wait for
 * the disk, so they take a connection of their own, and are not for the tick thread. */
#pragma once

#include "proto/carom/limits.h"
#include "server/storage/database.h"

enum { BAN_TARGET_SIZE = 64 };

typedef struct Ban {
    char target[BAN_TARGET_SIZE]; /* a key's fingerprint, or ADDRESS/BITS */
    char name[NAME_SIZE];         /* of the banned player, or empty */
    char reason[CHAT_SIZE];       /* may be empty */
    int64_t banned_at;
    int64_t expires_at; /* 0 for never */
} Ban;

/* Stores a ban, in place of any ban with the same target. */
bool admin_db_put_ban(sqlite3 *database, const Ban *ban, Error *error);
bool admin_db_remove_ban(sqlite3 *database, const char *target, Error *error);

/* Visits every ban, even expired ones, since the system's date may be wrong just now. */
bool admin_db_each_ban(sqlite3 *database, void (*visit)(void *context, const Ban *ban),
                       void *context, Error *error);

typedef struct ResultsQuery {
    int count;
    const char *before; /* a match's id, or NULL for the latest */
    const char *mode;   /* or NULL for all */
} ResultsQuery;

bool admin_db_has_result(sqlite3 *database, const char *match_id);

/* The results, newest first, as a JSON array that the caller frees with sqlite3_free. NULL on
 * failure. */
char *admin_db_results_json(sqlite3 *database, const ResultsQuery *query, Error *error);
