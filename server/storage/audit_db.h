/* The operator's record of who came and what was said. These calls wait for the disk, and are not
 * for the tick thread. */
#pragma once

#include "server/lobby/storage_hooks.h"
#include "server/storage/sql.h"

enum {
    MAX_AUDIT_ROWS = 1000000, /* of each kind; beyond it the oldest go before their time */
    MIN_KEY_PREFIX = 6,       /* that names a player */
};

/* How long each kind is kept. */
typedef struct Retention {
    int64_t visits_s, chat_s;
} Retention;

bool audit_db_put(Sql *sql, const AuditEntry *entry, int64_t date_s, Error *error);

/* Deletes some of what is past its time, and counts the rows. Call it until there are none. */
bool audit_db_prune(Sql *sql, Retention retention, int64_t date_s, int64_t *deleted, Error *error);

typedef struct AuditQuery {
    const char *who;  /* a name in any spelling, an address or the start of a key; or NULL */
    const char *room; /* or NULL */
    int count;
} AuditQuery;

/* JSON arrays that the caller frees, or NULL on failure. The first has an object for each key, the
 * latest first. The second has the latest lines, in the order in which they were said. */
char *audit_db_visitors_json(Sql *sql, const AuditQuery *query, Error *error);
char *audit_db_chat_json(Sql *sql, const AuditQuery *query, Error *error);

/* Visits the last entry of each key that starts with `who` or has had that name, first among the
 * visits and then in the chat. With `is_loose`, a name need only look like it. The entries have
 * only their key, their name and, from a visit, their address. */
bool audit_db_find(Sql *sql, const char *who, bool is_loose,
                   void (*visit)(void *context, const AuditEntry *entry), void *context,
                   Error *error);
