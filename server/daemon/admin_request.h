/* An operator's request while the admin thread handles it. */
#pragma once

#include "server/daemon/fleet_policy.h"
#include "server/daemon/result_poster.h"

#include <jansson.h>

/* What the admin thread has to carry requests out with. */
typedef struct Admin {
    Daemon *daemon;
    Sql sql;            /* with no database on a server that stores nothing */
    Settings *reloaded; /* owned: those of the last reload, or NULL */
    ResultPoster *poster;
    MessageList fleet_policy; /* owned; empty except on a front */
} Admin;

/* Texts that were not given are empty. */
typedef struct AdminRequest {
    Admin *admin;
    Daemon *daemon;
    const char *operand, *by, *mode, *table, *players;
    char room[ROOM_CODE_SIZE];
    char reason[CHAT_SIZE];
    int64_t seconds; /* negative if not given */
    int limit, score_limit;
    json_t *answer; /* for the handler to add to; a list sets `rows` */
    Error outcome;  /* the error, or else what was done */
} AdminRequest;

/* Gives the answer its rows, which it takes over. False if they are NULL. */
static inline bool admin_answer_rows(AdminRequest *request, json_t *rows)
{
    return json_object_set_new(request->answer, "rows", rows) == 0;
}

/* Says what was done, and returns true. */
#define admin_done(request, ...)                                                                   \
    (text_format((request)->outcome.text, sizeof(request)->outcome.text, __VA_ARGS__), true)

static inline const char *text_or_null(const char *text)
{
    return text[0] != '\0' ? text : NULL;
}
