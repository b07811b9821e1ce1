#include "server/storage/reservation_db.h"

#include "game/world.h"

enum { PLAYERS_TEXT_SIZE = MAX_SEATS * sizeof(NetFingerprint) };

bool reservation_db_put(Sql *sql, const Reservation *reservation, Error *error)
{
    const Setup *setup = &reservation->setup;
    char players[PLAYERS_TEXT_SIZE] = "";
    for (uint32_t i = 0; i < reservation->players.count; i++) {
        text_append(players, sizeof players, "%s%s", i > 0 ? "," : "",
                    reservation->players.keys[i].text);
    }
    return sql_run(sql, "INSERT OR REPLACE INTO reservations VALUES (?, ?, ?, ?, ?, nullif(?, 0))",
                   SQL_VALUES(sql_text(reservation->code), sql_text(setup->mode),
                              sql_text(setup->table), sql_integer(setup->score_limit),
                              sql_text(players), sql_integer(reservation->expires_at)),
                   error);
}

bool reservation_db_remove(Sql *sql, const char *code, Error *error)
{
    return sql_run(sql, "DELETE FROM reservations WHERE code = ?", SQL_VALUES(sql_text(code)),
                   error);
}

static void read_reservation(void *context, sqlite3_stmt *row)
{
    Reservation read = {.expires_at = sqlite3_column_int64(row, 5)};
    char players[PLAYERS_TEXT_SIZE];
    char *rest = NULL;
    sql_column_text(row, 0, read.code, sizeof read.code);
    sql_column_text(row, 1, read.setup.mode, sizeof read.setup.mode);
    sql_column_text(row, 2, read.setup.table, sizeof read.setup.table);
    read.setup.score_limit = (uint32_t)min_int(sql_column_count(row, 3), MAX_SCORE_LIMIT);
    sql_column_text(row, 4, players, sizeof players);
    for (const char *key = strtok_r(players, ",", &rest);
         key != NULL && read.players.count < MAX_SEATS; key = strtok_r(NULL, ",", &rest)) {
        text_copy(read.players.keys[read.players.count++].text, sizeof(NetFingerprint), key);
    }
    server_reserve(context, &read);
}

bool reservation_db_load(Sql *sql, Server *server, Error *error)
{
    return !database_has_table(sql->database, "reservations") ||
           sql_each_row(sql, "SELECT * FROM reservations ORDER BY rowid", NULL, read_reservation,
                        server, error);
}
