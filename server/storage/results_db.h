/* Reads results as JSON, and keeps the place of whoever follows them in order. These calls wait for
 * the disk, and are not for the tick thread. */
#pragma once

#include "server/lobby/storage_hooks.h"
#include "server/storage/sql.h"

typedef struct ResultsQuery {
    int count;
    const char *before; /* a match's id, or NULL for the latest */
    /* At most one of these three is set. */
    const char *mode;
    const char *room;
    bool is_showcase; /* finished matches of public and reserved rooms, with a replay */

    bool is_for_operator; /* adds each result's `room`, and each seat's `key` */
} ResultsQuery;

bool results_db_has(Sql *sql, const char *match_id);

/* The results, newest first, as a JSON array that the caller frees. NULL on failure. */
char *results_db_json(Sql *sql, const ResultsQuery *query, Error *error);

/* A place in the order in which results were stored. An empty id is before the first. */
typedef struct ResultCursor {
    MatchId after;
} ResultCursor;

/* Reads the stored cursor or, if there is none, gives one at the latest result. */
bool result_cursor_load(Sql *sql, ResultCursor *cursor, Error *error);
bool result_cursor_store(Sql *sql, const ResultCursor *cursor, Error *error);

typedef struct NextResult {
    char *json; /* as for the operator, and the caller's to free; NULL if there is no next */
    MatchId id;
    uint64_t remaining; /* with this one */
} NextResult;

bool result_cursor_peek(Sql *sql, const ResultCursor *cursor, NextResult *next, Error *error);
