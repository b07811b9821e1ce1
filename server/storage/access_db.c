#include "server/storage/access_db.h"

#define STATEMENTS(table)                                                                          \
    {                                                                                              \
        table,                                                                                     \
            "INSERT OR REPLACE INTO " table " VALUES (?, ?, ?, ?, nullif(?, 0), nullif(?, ''))",   \
            "DELETE FROM " table " WHERE target = ?", "SELECT * FROM " table " ORDER BY 4"         \
    }

static const struct {
    const char *table, *put, *remove, *list;
} statements[ACCESS_KINDS] = {STATEMENTS("bans"), STATEMENTS("mutes"), STATEMENTS("allowed")};

bool access_db_put(Sql *sql, AccessKind kind, const AccessRule *rule, Error *error)
{
    return sql_run(sql, statements[kind].put,
                   SQL_VALUES(sql_text(rule->target), sql_text(rule->name), sql_text(rule->reason),
                              sql_integer(rule->made_at), sql_integer(rule->expires_at),
                              sql_text(rule->author.text)),
                   error);
}

bool access_db_remove(Sql *sql, AccessKind kind, const char *target, Error *error)
{
    return sql_run(sql, statements[kind].remove, SQL_VALUES(sql_text(target)), error);
}

typedef struct RuleVisitor {
    void (*visit)(void *context, const AccessRule *rule);
    void *context;
} RuleVisitor;

static void read_rule(void *context, sqlite3_stmt *row)
{
    const RuleVisitor *visitor = context;
    AccessRule rule = {.made_at = sqlite3_column_int64(row, 3),
                       .expires_at = sqlite3_column_int64(row, 4)};
    sql_column_text(row, 0, rule.target, sizeof rule.target);
    sql_column_text(row, 1, rule.name, sizeof rule.name);
    sql_column_text(row, 2, rule.reason, sizeof rule.reason);
    if (sqlite3_column_count(row) > 5) {
        sql_column_text(row, 5, rule.author.text, sizeof rule.author.text);
    }
    visitor->visit(visitor->context, &rule);
}

bool access_db_each(Sql *sql, AccessKind kind, void (*visit)(void *context, const AccessRule *rule),
                    void *context, Error *error)
{
    return !database_has_table(sql->database, statements[kind].table) ||
           sql_each_row(sql, statements[kind].list, NULL, read_rule, &(RuleVisitor){visit, context},
                        error);
}
