/* Where the games at this machine keep their high scores: a database on the desktop, and a list in
 * the browser. */
#pragma once

#include "client/profile/profile.h"
#include "proto/carom/high_score.h"
#include "server/lobby/server.h"

typedef struct ScoreStore ScoreStore;

/* The pointers are borrowed. NULL on failure. */
ScoreStore *score_store_open(const Catalog *catalog, const Profile *profile, Error *error);

/* Creates a server whose scores go to this store. */
Server *score_store_create_server(ScoreStore *store, ServerConfig *config, int64_t now_us);

/* Updates that server, as server_update does. */
int64_t score_store_update_server(ScoreStore *store, Server *server, int64_t now_us);

/* NULL is allowed. Free its server first. */
void score_store_close(ScoreStore *store);

/* Reads a table's scores, with those of score_list.h, the best first. It needs no open store. */
bool score_store_read(const Profile *profile, const char *table_name, HighScores *scores,
                      Error *error);
