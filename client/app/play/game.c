#include "client/app/play/game.h"

#include "base/log.h"
#include "base/memory.h"
#include "client/profile/recent.h"
#include "client/profile/summary.h"

#include <sodium.h>

#define DISCONNECT_TIMEOUT_US (500 * MS_US)

Camera game_camera(const Game *game)
{
    const ClientStatus *status = game_status(game);
    return camera_for_match(status->table, status->seat, game->def.canvas, false);
}

static Input decide(void *context, const View *view)
{
    LocalPlayer *player = context;
    const Game *game = player->game;
    const ClientStatus *status = connector_status(&player->connector);
    player->next_tick = view->tick + 1;
    if (player < game->players + 2) {
        input_log_tick(game->def.input_log, player == game->players, status->table, status->seat,
                       view);
    }
    if (game->def.autoplay || (game->is_previewing && status->roster.phase == ROOM_LOBBY)) {
        return autopilot_decide(&player->pilot, status->table, status->seat, view);
    }
    Camera camera = game_camera(game);
    input_log_aim(game->def.input_log, &camera, game->def.canvas->pixel_scale, status->seat, view);
    return controls_decide(&player->controls, &camera, status->table, status->seat, view);
}

static void on_confirmed(void *context, Tick tick, uint64_t hash, const Events *events)
{
    (void)hash;
    input_log_events(((LocalPlayer *)context)->game->def.input_log, tick, events);
}

static void on_chat(void *context, const Chat *chat)
{
    chat_log_add(&((LocalPlayer *)context)->game->chat, chat, clock_now_us());
}

/* A server at this machine has stored the score itself. */
static void on_result(void *context, const MatchResult *result)
{
    const Game *game = ((LocalPlayer *)context)->game;
    if (game->def.kind == GAME_ONLINE) {
        auto_save_add_high_score(&game->auto_save, result);
    }
}

static void on_refused(void *context, const Error *why)
{
    ((LocalPlayer *)context)->game->refusal = *why;
}

static void seat_player(Game *game, DeviceSet device_set)
{
    const GameDef *def = &game->def;
    LocalPlayer *player = &game->players[game->player_count++];
    player->game = game;
    player->controls = (Controls){def->bindings, def->pads, device_set, def->device};
    player->pilot = autopilot_start(randombytes_random());
    ConnectionDef connection = {def->catalog,
                                def->profile,
                                .key = def->key,
                                .offline_network = game->local_server.offline_network,
                                .offline_port = (uint16_t)game->player_count,
                                .controller = {player, decide}};
    if (game_is_offline(game)) {
        connection.server = (NetAddressList){{game->local_server.transport->address}, 1};
    }
    JoinOptions options = def->options;
    options.join.is_always_ready = def->autoplay;
    if (player != game->players) {
        connection.key = net_key_generate();
        text_format(options.join.name, sizeof options.join.name,
                    def->kind == GAME_IN_TURNS ? "Player %u" : "Guest", game->player_count);
        text_copy(options.join.room, sizeof options.join.room, game_status(game)->room.room);
    } else {
        connection.recording = &game->recording;
        connection.mispredictions = def->prints_json ? &game->mispredictions : NULL;
        connection.controller.confirmed = on_confirmed;
        connection.messages =
            (MessageListener){player, .chat = on_chat, .result = on_result, .refused = on_refused};
    }
    connector_start(&player->connector, &connection, &options);
}

Game *game_start(const GameDef *def, Error *error)
{
    Game *game = must_allocate(1, sizeof *game);
    game->def = *def;
    game->now_us = clock_now_us();
    game->auto_save = (AutoSave){def->profile, &game->recording};
    if (!recording_open(&game->recording, def->options.record, def->catalog, error)) {
        game_free(game, &(Error){0});
        return NULL;
    }
    if (game_is_offline(game)) {
        local_server_start_offline(&game->local_server, def->catalog, def->profile,
                                   &game->def.options, game->now_us);
    }
    seat_player(game, def->kind == GAME_SIDE_BY_SIDE ? DEVICES_FIRST_PLAYER : DEVICES_ALL);
    return game;
}

static void print_summary(const Game *game)
{
    const Connector *connector = &game->players[0].connector;
    const Connection *connection = connector->connection;
    summary_print_json(&(Summary){
        connector->options.join.name, connection, game->score, &game->mispredictions,
        connection != NULL                ? connection_error(connection)
        : connector_has_failed(connector) ? game_status(game)->error.text
                                          : "it was time to leave before the server was found"});
}

void game_leave(Game *game)
{
    game->left_us = game->now_us;
    game->is_paused = false;
    auto_save_flush(&game->auto_save);
    for (uint32_t i = 0; i < game->player_count; i++) {
        connector_leave(&game->players[i].connector);
    }
    if (game->def.prints_json) {
        print_summary(game);
    }
}

bool game_is_over(Game *game)
{
    bool has_left = game_is_offline(game) || connector_is_over(&game->players[0].connector) ||
                    game->now_us - game->left_us >= DISCONNECT_TIMEOUT_US;
    return has_left && (game->def.host == NULL || game->def.host->shut_down(game->def.host));
}

bool game_free(Game *game, Error *error)
{
    for (uint32_t i = 0; i < game->player_count; i++) {
        connector_close(&game->players[i].connector);
    }
    local_server_stop(&game->local_server);
    if (game->def.host != NULL) {
        game->def.host->free(game->def.host);
    }
    bool is_recorded = recording_close(&game->recording, error);
    free(game);
    return is_recorded;
}

/* Returns whether the event was a press by this player. */
static bool handle_event(const Game *game, Controls *controls, const UserEvent *event)
{
    if (event->device != DEVICE_TOUCH) {
        return controls_handle(controls, event);
    }
    if (game_status(game)->table == NULL) {
        return false;
    }
    Camera camera = game_camera(game);
    return controls_handle_touch(controls, event, &camera, game->def.canvas);
}

void game_handle(Game *game, const UserEvent *event)
{
    for (LocalPlayer *player = game->players; player < game->players + game->player_count;
         player++) {
        if (handle_event(game, &player->controls, event)) {
            input_log_press(game->def.input_log, player->next_tick);
        }
    }
}

void game_release_controls(Game *game)
{
    for (uint32_t i = 0; i < game->player_count; i++) {
        controls_release(&game->players[i].controls);
    }
}

void game_set_away(Game *game, bool is_away)
{
    if (game_client(game) != NULL && !game_is_offline(game)) {
        client_set_away(game_client(game), is_away);
    }
}

void game_set_input_delay(Game *game, uint32_t ticks)
{
    if (game_client(game) != NULL && !game_is_offline(game)) {
        client_set_input_delay(game_client(game), ticks);
    }
}

bool game_command(Game *game, const ToServer *command)
{
    bool is_sent = true;
    for (uint32_t i = 0; i < game->player_count; i++) {
        const Connection *connection = game->players[i].connector.connection;
        is_sent &= connection != NULL && client_command(connection->client, command);
    }
    return is_sent || fail(&game->refusal, "there is no connection just now");
}

void game_set_typing(Game *game, bool is_typing)
{
    if (game_status(game)->phase != NET_PHASE_RUNNING) {
        game->is_typing = false; /* as the server will assume */
    } else if (is_typing != game->is_typing && game_command(game, COMMAND(typing, is_typing))) {
        game->is_typing = is_typing;
    }
}

static void on_joined(Game *game)
{
    Error error;
    while (game->def.kind == GAME_IN_TURNS && game->player_count < game->def.turn_takers) {
        seat_player(game, DEVICES_ALL);
    }
    if (game->def.kind == GAME_SIDE_BY_SIDE && game->player_count == 1) {
        seat_player(game, DEVICES_SECOND_PLAYER);
    } else if (game->def.kind == GAME_ONLINE &&
               !recent_add(game->def.profile, &game->def.options.invite,
                           game_status(game)->server_name, &error)) {
        log_warning("%s", error.text);
    }
}

void game_update(Game *game, int64_t elapsed_us)
{
    /* Offline, a long gap between updates counts as a pause, so that a suspended program does not
     * time out. */
    if (game_is_offline(game)) {
        elapsed_us = game->is_paused ? 0 : min_int(elapsed_us, 100 * MS_US);
    }
    game->now_us += elapsed_us;
    if (game_is_offline(game)) {
        local_server_update(&game->local_server, game->now_us);
    }
    bool was_connecting = game_status(game)->phase == NET_PHASE_CONNECTING;
    for (uint32_t i = 0; i < game->player_count; i++) {
        LocalPlayer *player = &game->players[i];
        touch_pass_time(&player->controls.touch, elapsed_us);
        connector_update(&player->connector, game->now_us);
    }
    if (was_connecting && game_status(game)->phase == NET_PHASE_RUNNING) {
        on_joined(game);
    }
    if (game->left_us == 0) {
        auto_save_update(&game->auto_save, game_status(game), game->now_us);
    }
    net_history_update(&game->net, game_status(game), game->now_us);
    if (!game_is_offline(game)) {
        chat_notices_update(&game->notices, game_status(game), &game->chat, clock_now_us());
    }
}

Invite game_invite(const Game *game)
{
    const Connector *connector = &game->players[0].connector;
    Invite invite = connector->options.invite;
    if (game->def.host != NULL) {
        Reach reach = game->def.host->reach(game->def.host);
        invite_set_address(&invite, reach_address(&reach));
    }
    text_copy(invite.room, sizeof invite.room, game_status(game)->room.room);
    invite.fingerprint =
        connector->connection != NULL ? connector->connection->offered : invite.fingerprint;
    return invite;
}

bool game_has_room(const Game *game)
{
    return !game_is_offline(game) && game_status(game)->table != NULL;
}
