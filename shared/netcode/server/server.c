/* The server's life and its main loop: receive, play the ticks that are due, send. */
#include "base/scalar.h"
#include "netcode/server/disconnect.h"
#include "netcode/server/join.h"
#include "netcode/server/prefetch.h"
#include "netcode/server/receive.h"
#include "netcode/server/stream.h"
#include "netcode/server/tick.h"
#include "proto/common/failure.h"
#include "proto/secure/keys.h"
#include "proto/transport/transport.h"

#include <sodium.h>

#define STALL_US (250 * MS_US)
#define TIMEOUTS_INTERVAL_US (250 * MS_US)

enum { MIN_PACKETS_PER_SECOND = 240, PACKETS_PER_TICK = 4 };

/* How many handshakes an address may have pending beyond its limit on members, to allow for
 * abandoned attempts. */
enum { SPARE_HANDSHAKES = 64 };

NetServerDef net_server_def(const NetGame *game, NetTransport *transport)
{
    return (NetServerDef){
        .game = game,
        .transports = {transport},
        .key = net_key_generate(),
        .max_members = 64,
        .max_members_per_address = 32,
        .hold_us = 60 * SECOND_US,
    };
}

/* What is wrong with the transports, or NULL. */
static const char *check_transports(const NetServerDef *def)
{
    uint32_t count = 0;
    for (int i = 0; i < NET_MAX_TRANSPORTS; i++) {
        const NetTransport *transport = def->transports[i];
        if (transport != NULL && !transport_is_whole(transport)) {
            return "one of NetServerDef.transports lacks a function";
        }
        for (int other = 0; transport != NULL && other < i; other++) {
            if (def->transports[other] == transport) {
                return "NetServerDef.transports has one transport twice";
            }
        }
        count += transport != NULL;
    }
    return count == 0 ? "NetServerDef has no transport" : NULL;
}

/* What is wrong with the limits and the texts, or NULL. */
static const char *check_settings(const NetServerDef *def)
{
    if (def->max_members == 0 || def->max_members_per_address == 0) {
        return "NetServerDef.max_members and max_members_per_address must be at least 1; start "
               "from net_server_def";
    }
    if (def->hold_us < 0 || def->hold_us > MAX_HOLD_US) {
        return "NetServerDef.hold_us is out of range";
    }
    if (def->name != NULL && strlen(def->name) >= NET_NAME_SIZE) {
        return "NetServerDef.name is longer than NET_NAME_SIZE allows";
    }
    if (def->password != NULL && strlen(def->password) >= NET_PASSWORD_SIZE) {
        return "NetServerDef.password is longer than NET_PASSWORD_SIZE allows";
    }
    return check_transports(def);
}

static bool allocate_parts(NetServer *server)
{
    const NetAllocator *allocator = &server->def.allocator;
    for (int i = 0; i < NET_MAX_TRANSPORTS; i++) {
        NetTransport *transport = server->def.transports[i];
        if (transport == NULL) {
            continue;
        }
        PeerEntry **peers = allocator_take(allocator, transport->max_peers, sizeof(PeerEntry *));
        if (peers == NULL) {
            return false;
        }
        server->listeners[server->listener_count++] = (Listener){server, transport, peers};
    }
    return event_sink_init(&server->events, &server->game, allocator) &&
           input_ring_init(&server->received_inputs, allocator, &server->game, 1,
                           server->game.max_packet_ticks + 1);
}

static void configure(NetServer *server, const NetServerDef *def, const GameSpec *game,
                      int64_t now_us)
{
    int64_t packets =
        max_int(MIN_PACKETS_PER_SECOND, (int64_t)PACKETS_PER_TICK * game->def.ticks_per_second);
    server->def = *def;
    server->def.game = NULL;
    server->def.name = server->def.password = NULL;
    server->game = *game;
    string_copy(server->name, sizeof server->name, def->name);
    string_copy(server->password, sizeof server->password, def->password);
    server->cookie_key = cookie_key_generate();
    server->handshakes = (PendingHandshakes){
        &server->def.allocator,
        (uint32_t)min_int((int64_t)def->max_members_per_address + SPARE_HANDSHAKES, UINT32_MAX)};
    server->packet_rate = (Rate){SECOND_US / packets, packets};
    server->now_us = server->next_timeouts_us = now_us;
    server->next_tick_us = now_us + game->tick_us;
}

NetServer *net_server_create(const NetServerDef *def, int64_t now_us, NetFailure *failure)
{
    GameSpec game;
    const char *problem = check_settings(def);
    if (problem != NULL) {
        failure_set(failure, NET_ERROR_BAD_DEFINITION, "%s", problem);
        return NULL;
    }
    if (!game_spec_init(&game, def->game, failure) || !allocator_check(&def->allocator, failure) ||
        !key_check(&def->key, failure)) {
        return NULL;
    }
    NetServer *server = allocator_take(&def->allocator, 1, sizeof *server);
    if (server != NULL) {
        configure(server, def, &game, now_us);
    }
    if (server == NULL || !allocate_parts(server)) {
        net_server_destroy(server);
        failure_no_memory(failure);
        return NULL;
    }
    return server;
}

static void free_garbage(NetServer *server)
{
    while (server->garbage != NULL) {
        Garbage *garbage = server->garbage;
        server->garbage = garbage->next;
        allocator_release(&server->def.allocator, garbage);
    }
}

static void flush(const NetServer *server)
{
    for (uint32_t i = 0; i < server->listener_count; i++) {
        transport_flush(server->listeners[i].transport);
    }
}

void net_server_shut_down(NetServer *server, NetError reason, const char *text)
{
    if (!server->is_shut_down) {
        server->is_shut_down = true;
        disconnect_everyone(server, reason, text);
        flush(server);
    }
}

void net_server_destroy(NetServer *server)
{
    if (server == NULL) {
        return;
    }
    const NetAllocator allocator = server->def.allocator;
    net_server_shut_down(server, NET_ERROR_SHUTDOWN, "the server is shutting down");
    while (server->rooms != NULL) {
        net_room_destroy(server->rooms);
    }
    free_garbage(server);
    pending_handshakes_expire(&server->handshakes, INT64_MAX);
    for (uint32_t i = 0; i < server->listener_count; i++) {
        allocator_release(&allocator, server->listeners[i].peers);
    }
    buffer_release(&server->saved_state, &allocator);
    buffer_release(&server->spilled_ticks, &allocator);
    input_ring_release(&server->received_inputs, &allocator);
    allocator_release(&allocator, server->events.items);
    sodium_memzero(&server->def.key, sizeof server->def.key);
    allocator_release(&allocator, server);
}

NetError net_server_set_password(NetServer *server, const char *password)
{
    if (password != NULL && strlen(password) >= NET_PASSWORD_SIZE) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    bool is_new = strcmp(server->password, password != NULL ? password : "") != 0;
    for (NetMember *member = server->members; is_new && member != NULL; member = member->next) {
        member->predates_password = member->address.family != NET_FAMILY_NONE;
    }
    string_copy(server->password, sizeof server->password, password);
    return NET_OK;
}

NetError net_server_set_name(NetServer *server, const char *name)
{
    if (name != NULL && strlen(name) >= NET_NAME_SIZE) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    string_copy(server->name, sizeof server->name, name);
    return NET_OK;
}

void net_server_set_draining(NetServer *server, bool is_draining)
{
    server->is_draining = is_draining;
}

void net_server_set_totals(NetServer *server, uint32_t members, uint32_t max_members,
                           uint32_t rooms)
{
    server->has_totals = true;
    server->totals = (QueryTotals){members, max_members, rooms};
}

const NetServerStats *net_server_stats(const NetServer *server)
{
    return &server->stats;
}

static void play_due_ticks(NetServer *server)
{
    int64_t tick_us = server->game.tick_us;
    for (; server->now_us >= server->next_tick_us; server->next_tick_us += tick_us) {
        server->stats.ticks++;
        server->stats.late_ticks +=
            server->rooms != NULL && server->now_us - server->next_tick_us > tick_us;
        for (NetRoom *room = server->rooms; room != NULL; room = room->next) {
            prefetch_rooms_after(room);
            if (!room->is_destroyed) {
                tick_room(room);
            }
        }
    }
}

/* The client was not silent while the server stalled, and what it sent meanwhile is no flood. */
static void discount_stall(NetServer *server, ServerConnection *connection, const void *argument)
{
    int64_t lost_us = *(const int64_t *)argument;
    connection->heard_us += lost_us;
    token_bucket_credit(&connection->packets, server->packet_rate, lost_us);
    token_bucket_credit(&connection->messages, server->packet_rate, lost_us);
    if (connection->member != NULL) {
        stream_ignore_delay(connection->member);
    }
}

/* Racing through lost time would play it unseen, so it is dropped and every room is interrupted. */
static void recover_from_stall(NetServer *server)
{
    int64_t lost_us = server->now_us - server->next_tick_us;
    server->next_tick_us = server->now_us;
    server_visit_connections(server, discount_stall, &lost_us);
    for (NetMember *member = server->members; member != NULL; member = member->next) {
        member->hold_until_us += lost_us;
    }
    for (NetRoom *room = server->rooms; room != NULL; room = room->next) {
        net_room_interrupt(room);
    }
    if (server->rooms != NULL) {
        server->stats.stalls++;
        logger_write(&server->def.logger, NET_LOG_WARNING, "the server stalled for %d ms",
                     (int)min_int(lost_us / MS_US, INT32_MAX));
    }
    /* Players hear of it before their queries are answered, and so keep their connections. */
    play_due_ticks(server);
    flush(server);
}

int64_t net_server_update(NetServer *server, int64_t now_us)
{
    if (now_us < server->now_us - MAX_CLOCK_SETBACK_US) {
        logger_write(&server->def.logger, NET_LOG_ERROR, CLOCK_SETBACK_TEXT);
    }
    server->now_us = now_us;
    if (now_us - server->next_tick_us > STALL_US) {
        recover_from_stall(server);
    }
    if (server->rooms == NULL) {
        play_due_ticks(server); /* those of an idle time, before a room can open and get them */
    }
    for (uint32_t i = 0; i < server->listener_count; i++) {
        listener_poll(&server->listeners[i]);
    }
    play_due_ticks(server);
    if (now_us >= server->next_timeouts_us) {
        server->next_timeouts_us = now_us + TIMEOUTS_INTERVAL_US;
        join_ask_again(server);
        disconnect_check_timeouts(server);
        pending_handshakes_expire(&server->handshakes, now_us - SILENCE_TIMEOUT_US);
    }
    flush(server);
    free_garbage(server);
    return server->rooms != NULL ? server->next_tick_us : now_us + STALL_US / 2;
}
