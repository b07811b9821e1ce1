/* Keeps the page's /info.json up to date: what its public page shows. A server with a password or
 * an allow-list shows only its name and its message. It runs on the admin thread. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/storage/sql.h"

#include <jansson.h>

/* Zeros are a page that has not been published yet. */
typedef struct LandingPage {
    json_t *records;  /* owned: the boards and the replays, as they were last read */
    uint64_t results; /* how many had been stored by then */
    int64_t read_us;
} LandingPage;

/* Call it about once a second. */
void landing_page_publish(LandingPage *page, Daemon *daemon, Sql *sql);

void landing_page_clear(LandingPage *page);
