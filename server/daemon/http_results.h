/* The routes that read results: /results, /leaderboard and /high-scores. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/http.h>

typedef struct HttpAnswer {
    int status;
    char *json;  /* for the caller to free; NULL unless the status is 200 */
    Error error; /* for the caller, otherwise */
} HttpAnswer;

/* False if the path is none of these. `sql` has no database on a server that stores nothing. */
bool http_results_answer(const Daemon *daemon, Sql *sql, const struct evhttp_uri *uri,
                         HttpAnswer *answer);
