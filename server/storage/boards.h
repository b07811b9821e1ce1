/* Leaderboards, high scores, and a player's history and rivals. Each query follows an index, so its
 * time does not grow with the results. They wait for the disk, and are not for the tick thread. */
#pragma once

#include "proto/carom/messages.h"
#include "server/storage/sql.h"

enum { BOARD_ROWS = pb_arraysize(Board, rows) - 1 }; /* and one more for the asker's own */

typedef struct BoardQuery {
    BoardKind kind;
    const char *subject;       /* a mode or a table, for the kinds that have one */
    const char *asker;         /* a key's fingerprint, or empty */
    uint32_t most_rows;        /* up to BOARD_ROWS */
    const char *replay_folder; /* a row names its replay only if that is here; or NULL */
} BoardQuery;

bool board_read(Sql *sql, const BoardQuery *query, Board *board, Error *error);
