#include "client/app/game.h"

#include "base/log.h"

#include <sodium.h>
#include <stdlib.h>

#define GOODBYE_US (500 * MS_US)

static Input decide(void *context, const View *view)
{
    Game *game = context;
    const ClientStatus *status = client_status(game->connection->client);
    game->next_tick = view->tick + 1;
    if (game->input_log != NULL) {
        PhysVec paddle = view->movers[status->seat].position;
        fprintf(game->input_log, "tick %u paddle %.2f %.2f\n", view->tick, (double)paddle.x,
                (double)paddle.y);
    }
    if (game->autoplay) {
        return autopilot_decide(&game->pilot, status->table, status->seat, view);
    }
    Camera camera = camera_for(status->table, status->seat, game->window_size);
    return controls_decide(&game->controls, &camera, status->table, status->seat, view);
}

static void hear(void *context, const Chat *chat)
{
    Game *game = context;
    if (chat->name[0] == '\0') {
        game->notice = *chat;
        game->notices++;
    }
}

void game_connect(Game *game, bool approves_key)
{
    Fingerprint approved = approves_key ? game->connection->offered : (Fingerprint){0};
    connection_free(game->connection);
    game->connection = NULL;
    ConnectionDef def = {
        .catalog = &game->catalog,
        .profile = &game->profile,
        .wishes = &game->wishes,
        .server.port = game->wishes.invite.port,
        .key = game->key,
        .approved = approved,
        .name = game->wishes.join.name,
        .seed = randombytes_random(),
        .recording = &game->recording,
        .player = {.context = game, .decide = decide, .chat = hear},
    };
    if (host_resolve(game->wishes.invite.host, &def.server.host, &game->error)) {
        game->connection = connection_open(&def, game->now_us, &game->error);
    }
    if (game->connection == NULL) {
        log_error("%s", game->error.text);
    }
}

bool game_start(Game *game, Error *error)
{
    Wishes *wishes = &game->wishes;
    catalog_open(&game->catalog);
    game->now_us = clock_now_us();
    game->key = key_generate(); /* offline, any will do */
    game->pilot = autopilot_start(randombytes_random());
    if (!profile_open(&game->profile, wishes->profile, error) ||
        !recording_open(&game->recording, wishes->record, &game->catalog, error)) {
        return false;
    }
    bool is_ready = wishes->address != NULL
                        ? profile_claim_key(&game->profile, &game->key, error)
                        : embedded_start(&game->embedded, &game->catalog, &game->profile, wishes,
                                         game->now_us, error);
    if (is_ready) {
        game_connect(game, false);
    }
    return is_ready;
}

bool game_stop(Game *game)
{
    if (game->connection != NULL && !game_is_offline(game)) {
        client_leave(game->connection->client);
        for (int64_t waited_us = 0; waited_us < GOODBYE_US && !connection_is_over(game->connection);
             waited_us += MS_US) {
            clock_sleep_us(MS_US);
            game_update(game, MS_US);
        }
    }
    connection_free(game->connection);
    embedded_stop(&game->embedded);
    profile_close(&game->profile);
    catalog_close(&game->catalog);
    Error error;
    bool is_recorded = recording_close(&game->recording, &error);
    if (!is_recorded) {
        log_error("%s", error.text);
    }
    return is_recorded;
}

void game_handle(Game *game, const SDL_Event *event, float pixel_scale)
{
    if (controls_handle(&game->controls, event, pixel_scale) && game->input_log != NULL) {
        fprintf(game->input_log, "key before tick %u\n", game->next_tick);
    }
}

void game_update(Game *game, int64_t elapsed_us)
{
    /* Offline, a frozen or suspended program is a pause and no reason to time out. */
    if (game_is_offline(game)) {
        elapsed_us = game->is_paused ? 0 : min_int(elapsed_us, 100 * MS_US);
    }
    game->now_us += elapsed_us;
    if (game_is_offline(game)) {
        embedded_update(&game->embedded, game->now_us);
    }
    if (game->connection != NULL) {
        bool had_failed = game_failure(game) != NULL;
        connection_update(game->connection, game->now_us);
        if (!had_failed && game_failure(game) != NULL) {
            log_error("%s", game_failure(game));
        }
    }
}

const char *game_failure(const Game *game)
{
    if (game->connection == NULL) {
        return game->error.text;
    }
    const ClientStatus *status = client_status(game->connection->client);
    return status->failure != FAILURE_NONE ? status->error.text : NULL;
}
