/* Posts each stored result to --results-url: signed, in order, and at least once. The database is
 * its queue, so nothing waits in memory and a restart loses nothing. It runs on the admin thread.
 */
#pragma once

#include "server/daemon/daemon.h"
#include "server/storage/sql.h"

#include <event2/event.h>

typedef struct ResultPoster ResultPoster;

/* It does nothing until it is configured. */
ResultPoster *result_poster_create(struct event_base *base, Daemon *daemon, Sql *sql);

/* NULL is allowed. */
void result_poster_free(ResultPoster *poster);

/* The settings are borrowed until the next call. A failed post is tried again at once. */
void result_poster_configure(ResultPoster *poster, const Settings *settings);

typedef struct DerivedSecret {
    char text[65];
} DerivedSecret;

/* What results are signed with when no secret is set. It follows from the server's key. */
DerivedSecret result_poster_default_secret(const NetKeyPair *key);
