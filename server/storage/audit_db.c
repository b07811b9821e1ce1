#include "server/storage/audit_db.h"

#include "base/lookalike.h"

enum { PRUNED_AT_ONCE = 5000 };

static SqlValue likeness_of(const char *name)
{
    return sql_integer((int64_t)lookalike_hash(name));
}

bool audit_db_put(Sql *sql, const AuditEntry *entry, int64_t date_s, Error *error)
{
    static const char *const events[] = {"join", "leave", "refusal", "chat"};
    NetAddressText host = net_address_host_text(entry->address);
    bool is_chat = entry->kind == AUDIT_CHAT;
    return sql_run(sql,
                   is_chat ? "INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?)"
                           : "INSERT INTO visits VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?)",
                   SQL_VALUES(sql_integer(date_s), sql_text(entry->key.text), sql_text(entry->name),
                              likeness_of(entry->name), sql_text(entry->room),
                              sql_text(is_chat                                    ? entry->text
                                       : entry->address.family != NET_FAMILY_NONE ? host.text
                                                                                  : NULL),
                              sql_text(events[entry->kind])),
                   error);
}

#define PRUNE(table)                                                                               \
    "DELETE FROM " table " WHERE rowid IN (SELECT rowid FROM " table " WHERE at <= ?1 UNION ALL"   \
    "  SELECT rowid FROM " table " WHERE rowid <= (SELECT max(rowid) FROM " table                  \
    ") - ?2 LIMIT ?3)"

static bool prune(Sql *sql, const char *text, int64_t kept_s, int64_t date_s, int64_t *deleted,
                  Error *error)
{
    bool is_done = sql_run(sql, text,
                           SQL_VALUES(sql_integer(kept_s > 0 ? date_s - kept_s : INT64_MAX),
                                      sql_integer(MAX_AUDIT_ROWS), sql_integer(PRUNED_AT_ONCE)),
                           error);
    *deleted += is_done ? sqlite3_changes(sql->database) : 0;
    return is_done;
}

bool audit_db_prune(Sql *sql, Retention retention, int64_t date_s, int64_t *deleted, Error *error)
{
    *deleted = 0;
    return prune(sql, PRUNE("visits"), retention.visits_s, date_s, deleted, error) &&
           prune(sql, PRUNE("chat"), retention.chat_s, date_s, deleted, error);
}

/* In the queries below, ?1 is what was typed, ?2 its likeness, and ?3 whether it is long enough to
 * be the start of a key. */
#define WHO_VALUES(who)                                                                            \
    sql_text(who), likeness_of((who) != NULL ? (who) : ""),                                        \
        sql_integer((who) != NULL && strlen(who) >= MIN_KEY_PREFIX)
#define STARTS_KEY "(?3 AND substr(player, 1, length(?1)) = lower(?1))"
#define IS_WANTED                                                                                  \
    "(?1 IS NULL OR player IN ("                                                                   \
    "   SELECT player FROM visits WHERE likeness = ?2 OR address = ?1 OR " STARTS_KEY " UNION"     \
    "   SELECT player FROM chat WHERE likeness = ?2 OR " STARTS_KEY "))"                           \
    " AND (?4 IS NULL OR room = ?4)"
#define ISO_TIME "strftime('%Y-%m-%dT%H:%M:%SZ', at, 'unixepoch')"

static char *read_json(Sql *sql, const char *text, const AuditQuery *query, Error *error)
{
    return sql_read_text(
        sql, text,
        SQL_VALUES(WHO_VALUES(query->who), sql_text(query->room), sql_integer(query->count)),
        error);
}

/* Only the latest visits are summed up, which bounds the time on a busy server. */
char *audit_db_visitors_json(Sql *sql, const AuditQuery *query, Error *error)
{
    static const char text[] =
        "SELECT json_group_array(json_object('last_seen', " ISO_TIME ", 'key', player,"
        "  'address', address, 'room', room, 'visits', joins,"
        "  'refused', json(iif(event = 'refusal', 'true', 'false')), 'name', name,"
        "  'names', json(names), 'addresses', json(addresses)))"
        " FROM (SELECT *, max(number) AS latest, sum(event = 'join') AS joins,"
        "     json_group_array(DISTINCT name) AS names,"
        "     json_group_array(DISTINCT address) FILTER (WHERE address IS NOT NULL) AS addresses"
        "   FROM (SELECT rowid AS number, * FROM visits WHERE " IS_WANTED
        "     ORDER BY rowid DESC LIMIT 50000)"
        "   GROUP BY player ORDER BY latest DESC LIMIT ?5)";
    return read_json(sql, text, query, error);
}

char *audit_db_chat_json(Sql *sql, const AuditQuery *query, Error *error)
{
    static const char text[] =
        "SELECT json_group_array(json_object('time', " ISO_TIME ", 'room', room, 'key', player,"
        "  'name', name, 'text', text))"
        " FROM (SELECT * FROM (SELECT rowid AS number, * FROM chat WHERE " IS_WANTED
        "   ORDER BY rowid DESC LIMIT ?5) ORDER BY number LIMIT ?5)";
    return read_json(sql, text, query, error);
}

typedef struct EntryVisitor {
    void (*visit)(void *context, const AuditEntry *entry);
    void *context;
} EntryVisitor;

static void read_entry(void *context, sqlite3_stmt *row)
{
    const EntryVisitor *visitor = context;
    AuditEntry entry = {0};
    NetAddressText host;
    sql_column_text(row, 0, entry.key.text, sizeof entry.key.text);
    sql_column_text(row, 1, entry.name, sizeof entry.name);
    sql_column_text(row, 2, host.text, sizeof host.text);
    if (!net_address_parse(host.text, 0, &entry.address)) {
        entry.address = (NetAddress){0};
    }
    visitor->visit(visitor->context, &entry);
}

#define FIND(table, address, order)                                                                \
    "SELECT player, name, " address ", max(" order ") FROM " table " WHERE " STARTS_KEY            \
    "  OR iif(?4, likeness = ?2, name = ?1) GROUP BY player LIMIT 100"

bool audit_db_find(Sql *sql, const char *who, bool is_loose,
                   void (*visit)(void *context, const AuditEntry *entry), void *context,
                   Error *error)
{
    const SqlValue values[] = {WHO_VALUES(who), sql_integer(is_loose)};
    EntryVisitor visitor = {visit, context};
    return sql_each_row(sql, FIND("visits", "address", "iif(address IS NULL, 0, rowid)"), values,
                        read_entry, &visitor, error) &&
           sql_each_row(sql, FIND("chat", "NULL", "rowid"), values, read_entry, &visitor, error);
}
