/* One headless client, played by the autopilot. */
#pragma once

#include "client/profile/connection.h"
#include "game/autopilot.h"

#include <jansson.h>
#include <stdio.h>

typedef struct Bot {
    char name[NAME_SIZE];
    Connection *connection;
    Autopilot pilot;
    MispredictionStats mispredictions;
    int64_t next_frame_us;
    uint32_t score;        /* in the latest frame */
    json_t *saved_results; /* owned: an array of match ids, or NULL */
    FILE *hash_log;        /* borrowed, or NULL */
    int64_t corrupt_at_us; /* INT64_MAX for never, or once done */
    const char *own_error; /* a failure that the client's status does not report, or NULL */
} Bot;

/* Starts to connect. The caller leaves the `name`, `player`, `messages` and `mispredictions` of
 * `def` unset. */
bool bot_start(Bot *bot, ConnectionDef def, int64_t now_us, Error *error);
void bot_update(Bot *bot, int64_t now_us);
void bot_leave(Bot *bot);
void bot_close(Bot *bot);

/* Why the bot failed, or NULL if it has not. */
const char *bot_error(const Bot *bot);
