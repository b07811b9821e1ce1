/* The server's life, and the hooks by which the netcode library calls it. */
#include "server/lobby/server.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/time_units.h"
#include "server/lobby/activity.h"
#include "server/lobby/audit.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/chat.h"
#include "server/lobby/forfeit_waiver.h"
#include "server/lobby/join.h"
#include "server/lobby/match_flow.h"
#include "server/lobby/pause.h"
#include "server/lobby/policy.h"
#include "server/lobby/prefetch.h"
#include "server/lobby/quick_match.h"
#include "server/lobby/restart.h"
#include "server/lobby/results.h"
#include "server/lobby/room_commands.h"
#include "server/lobby/room_recorder.h"
#include "server/lobby/vote_out.h"

#include <assert.h>
#include <sodium.h>

ServerConfig server_config(NetTransport *transport, const Catalog *catalog)
{
    return (ServerConfig){
        .transport = transport,
        .catalog = catalog,
        .key = net_key_generate(),
        .goodbye = "the server is shutting down",
        .max_players = 1000,
        .max_per_address = 32,
        .rates_matches = true,
        .live = {.name = "Carom", .max_rooms = 1000, .idle_seconds = 30},
    };
}

static bool is_banned(void *context, const NetPublicKey *key, NetAddress address, char *text,
                      size_t size)
{
    const AccessPolicy *access = &((Server *)context)->config.access;
    NetFingerprint fingerprint = net_key_fingerprint(key);
    Error why;
    if (access->admits == NULL || access->admits(access->context, &fingerprint, address, &why)) {
        return false;
    }
    text_copy(text, size, why.text);
    return true;
}

static void on_admit(void *context, NetJoin *join)
{
    join_decide(context, join);
}

static void on_message(void *context, NetMember *member, const void *data, size_t size)
{
    Server *server = context;
    ToServer message;
    if (!protobuf_decode(ToServer_fields, (Bytes){data, size}, &message)) {
        server->malformed_messages++;
    } else if (message.which_kind == ToServer_say_tag) {
        chat_say(server, net_member_user(member), message.kind.say.text);
    } else {
        room_command_run(server, net_member_user(member), &message);
    }
}

static void on_refused(void *context, const NetPublicKey *key, NetAddress address,
                       const NetFailure *why)
{
    (void)context;
    NetAddressText shown = net_address_text(address);
    NetFingerprint fingerprint = net_key_fingerprint(key);
    log_event(&(LogEvent){"refusal",
                          {{"key", fingerprint.text},
                           {"address", net_address_host_text(address).text},
                           {"reason", why->text}},
                          .can_flood = true},
              "%s refused: %s", shown.text, why->text);
}

static void on_dropped(void *context, NetMember *net, const char *why)
{
    (void)context;
    const Member *member = net_member_user(net);
    member->room->roster_changed = true;
    audit_log(member, "drop", (LogField){"reason", why},
              "dropped out of room %s, and its place is held", member->room->code);
}

static void on_left(void *context, NetMember *net, uint32_t slot, const char *why)
{
    (void)slot;
    Member *member = net_member_user(net);
    Room *room = member->room;
    audit_leave(context, member, why);
    results_note_leaver(member);
    room_remove(member);
    server_close_room_if_empty(context, room);
}

static void before_tick(void *context, NetRoom *net)
{
    Room *room = net_room_user(net);
    room_prefetch_after(room, ((Server *)context)->net);
    room->server_ticks++;
    restart_before_tick(context, room);
    match_flow_before_tick(context, room);
    if (!room_is_suspended(room)) {
        pause_before_tick(room);
    }
    if (!room_is_paused(room)) {
        room_recorder_before_step(room);
    }
}

static void after_tick(void *context, NetRoom *net, const NetStep *step, NetEventList list)
{
    const Server *server = context;
    Room *room = net_room_user(net);
    if (step != NULL) {
        TickInputs inputs = netcode_inputs(step);
        Events events = netcode_events(list);
        activity_after_step(room, &inputs);
        room_recorder_after_step(room, &inputs);
        results_after_step(room, &inputs, &events);
    }
    if (chat_expire(server, room)) {
        room_recorder_save_now(room);
    }
    room_recorder_after_tick(room);
    room_send_roster(room, &server->config);
}

static void on_measured(void *context, NetMember *member, NetQuality quality)
{
    (void)member;
    histogram_add(&((Server *)context)->round_trips, quality.rtt_ms * MS_US);
}

static void on_desynced(void *context, NetMember *net, NetTick tick)
{
    (void)context;
    const Member *member = net_member_user(net);
    const char *room = member->room->code;
    NetAddress address = net_member_info(net).address;
    log_event(&(LogEvent){"desync",
                          {{"name", member->name},
                           {"key", member->fingerprint.text},
                           {"address", net_address_host_text(address).text},
                           {"room", room}},
                          LOG_WARNING,
                          .can_flood = true},
              "%s in room %s desynced at tick %u", net_address_text(address).text, room, tick);
}

static void write_log(void *context, NetLogLevel level, const char *kind, const char *line)
{
    (void)context;
    static const LogLevel levels[] = {
        [NET_LOG_INFO] = LOG_INFO, [NET_LOG_WARNING] = LOG_WARNING, [NET_LOG_ERROR] = LOG_ERROR};
    log_line(levels[level], kind, line);
}

Server *server_create(const ServerConfig *config, int64_t now_us)
{
    Server *server = must_allocate(1, sizeof *server);
    *server = (Server){.config = *config,
                       .policy_version = 1,
                       .chat_version = 1,
                       .motd_version = 1,
                       .random = config->seed,
                       .round_trips.first_us = 5 * MS_US,
                       .now_us = now_us};
    randombytes_buf(&server->ticket_key, sizeof server->ticket_key);
    NetGame game = netcode_game(config->catalog->simulation_id);
    NetServerDef def = net_server_def(&game, config->transport);
    memcpy(def.transports + 1, config->web_transports, sizeof config->web_transports);
    def.key = config->key;
    def.name = config->live.name;
    def.password = config->live.password.text;
    def.max_members = config->max_players;
    def.max_members_per_address = config->max_per_address;
    def.hold_us = HOLD_PLACE_US;
    def.hooks = (NetServerHooks){server,  is_banned,   on_admit,   on_message,  on_dropped,
                                 on_left, before_tick, after_tick, on_measured, on_desynced};
    def.hooks.refused = on_refused;
    def.logger.write = write_log;
    NetFailure failure = {0};
    server->net = net_server_create(&def, now_us, &failure);
    assert(failure.error != NET_ERROR_BAD_DEFINITION);
    must_have(server->net);
    return server;
}

void server_free(Server *server)
{
    if (server != NULL) {
        server_shut_down(server);
        net_server_destroy(server->net);
        inquiries_expire(&server->inquiries, INT64_MAX);
        free(server->reservations);
        free(server);
    }
}

int64_t server_update(Server *server, int64_t now_us)
{
    forfeit_waiver_note_stall(server, now_us);
    server->now_us = now_us;
    int64_t next_us = net_server_update(server->net, now_us);
    policy_catch_up(server);
    if (now_us >= server->next_upkeep_us) {
        server->next_upkeep_us = now_us + SECOND_US;
        quick_match_gather(server);
        inquiries_expire(&server->inquiries, now_us);
        for (Room *room = server->rooms, *next; room != NULL; room = next) {
            next = room->next;
            if (server->config.needs_tickets && room->state == ROOM_DRAINED) {
                server_empty_room(room, NET_ERROR_SHUTDOWN, server->config.goodbye);
            } else {
                forfeit_waiver_update(room, now_us);
                vote_out_update(room, now_us);
            }
        }
    }
    return next_us;
}

void server_reconfigure(Server *server, const LiveConfig *config, bool has_new_tables)
{
    policy_change(server, config, has_new_tables);
    net_server_set_name(server->net, config->name);
    net_server_set_password(server->net, config->password.text);
}

void server_set_ticket_key(Server *server, const TicketKey *key)
{
    server->ticket_key = *key;
}

void server_set_page_url(Server *server, const char *page_url)
{
    text_copy(server->config.page_url, sizeof server->config.page_url, page_url);
}

void server_excuse_absent(Server *server)
{
    forfeit_waiver_grant(server, false, server->now_us);
}

void server_set_totals(Server *server, uint32_t players, uint32_t max_players, uint32_t rooms)
{
    net_server_set_totals(server->net, players, max_players, rooms);
}

bool server_restore_room(Server *server, const SavedRoom *saved, Error *error)
{
    return restart_restore_room(server, saved, error);
}

void server_answer(Server *server, const StorageAnswer *answer)
{
    inquiries_take_answer(&server->inquiries, answer);
}

void server_tell_saved(Server *server, uint64_t room_id, const Saved *saved)
{
    ToClient message = {.which_kind = ToClient_saved_tag, .kind.saved = *saved};
    text_copy(message.kind.saved.match_id, sizeof message.kind.saved.match_id,
              match_id_of(room_id, saved->match_number).text);
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        if (room->id == room_id) {
            room_send_to_all(room, &message);
        }
    }
}

void server_drain(Server *server)
{
    server->is_draining = true;
    net_server_set_draining(server->net, true);
}

bool server_is_drained(const Server *server)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        if (!room_is_suspended(room) && room_player_count(room) > 0 &&
            room_has_anyone_connected(room)) {
            return false;
        }
    }
    return true;
}

void server_shut_down(Server *server)
{
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        if (!server->config.storage.restores_rooms) {
            results_abandon(room);
        }
        room_recorder_suspend(room);
        /* The stored match goes on after the restart, so dropping its players must not end it. */
        room->is_under_way = false;
    }
    net_server_shut_down(
        server->net, server->config.storage.restores_rooms ? NET_ERROR_RESTART : NET_ERROR_SHUTDOWN,
        server->config.goodbye);
}

void server_wait(const Server *server, int64_t timeout_us)
{
    const NetTransport *web = server->config.web_transports[0];
    net_transport_wait(web != NULL ? web : server->config.transport, timeout_us);
}

bool server_is_closing(const Server *server)
{
    NetTransport *const *web = server->config.web_transports;
    return net_transport_is_closing(server->config.transport) ||
           (web[0] != NULL &&
            (net_transport_is_closing(web[0]) || net_transport_is_closing(web[1])));
}

const NetServerStats *server_stats(const Server *server)
{
    return net_server_stats(server->net);
}

uint64_t server_malformed_messages(const Server *server)
{
    return server->malformed_messages;
}

const Histogram *server_round_trips(const Server *server)
{
    return &server->round_trips;
}
