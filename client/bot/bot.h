/* One headless client, played by the autopilot. */
#pragma once

#include "client/bot/playlist.h"
#include "client/profile/summary.h"
#include "game/autopilot.h"

#include <stdio.h>

typedef struct Bot {
    char name[NAME_SIZE];
    Connection *connection; /* for the caller to leave and free */
    Autopilot pilot;
    double still_fraction;    /* where it holds its paddle instead; negative to play */
    const Playlist *playlist; /* borrowed; may be empty */
    const char *unsaid;       /* a line for the chat, or NULL */
    int64_t next_command_us;
    Error playlist_error; /* or empty */
    MispredictionStats mispredictions;
    int64_t next_frame_us;
    uint32_t score;          /* in the latest frame */
    FILE *hash_log;          /* borrowed, or NULL */
    int64_t corrupt_at_us;   /* INT64_MAX for never, or once done */
    const char *start_error; /* why the bots could not be started, or NULL */
} Bot;

/* Starts to connect. The caller leaves the `name`, `controller` and `mispredictions` of
 * `def` unset. */
bool bot_start(Bot *bot, ConnectionDef def, int64_t now_us, Error *error);
void bot_update(Bot *bot, int64_t now_us);

Summary bot_summary(const Bot *bot);
