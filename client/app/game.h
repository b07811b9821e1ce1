/* The game behind the window: the connection, the player's controls, and the offline server. */
#pragma once

#include "client/app/controls.h"
#include "client/app/embedded.h"
#include "client/core/autopilot.h"
#include "client/setup/connection.h"

#include <stdio.h>

typedef struct Game {
    Wishes wishes;
    bool autoplay;
    FILE *input_log; /* or NULL */

    Catalog catalog;
    Profile profile;
    KeyPair key;
    Embedded embedded;
    Recording recording;
    Connection *connection; /* NULL if it could not be opened, for the reason in `error` */
    Error error;

    Chat notice; /* the server's latest */
    uint32_t notices;

    Controls controls;
    Autopilot pilot;
    PhysVec window_size;
    Tick next_tick; /* that the player will decide on */

    /* The game's own time, which stands still while offline play is paused. */
    int64_t now_us;
    bool is_paused;
} Game;

/* The first three members must be set. Stop it even if this fails. */
bool game_start(Game *game, Error *error);

/* Says goodbye to the server, which can take a moment. False if its recording failed, having said
 * why. */
bool game_stop(Game *game);

/* Drops the connection, if there is one, and makes another, perhaps accepting the changed key that
 * it met. */
void game_connect(Game *game, bool approves_key);

void game_handle(Game *game, const SDL_Event *event, float pixel_scale);
void game_update(Game *game, int64_t elapsed_us);

/* Why the game cannot go on, or NULL. */
const char *game_failure(const Game *game);

static inline bool game_is_offline(const Game *game)
{
    return game->embedded.server != NULL;
}

static inline bool game_may_trust_new_key(const Game *game)
{
    return game->connection != NULL && game->connection->verdict == KEY_CHANGED;
}
