#include "client/profile/connection.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "game/mode.h"

#define LOOKUP_INTERVAL_US (2 * SECOND_US)

static bool on_trust(void *context, const NetFingerprint *server, Error *error)
{
    Connection *connection = context;
    const ConnectionDef *def = &connection->def;
    KeyQuestion question = {&def->options->invite, address_farthest(&def->server), *server,
                            def->options->trust_new_key ||
                                strcmp(server->text, def->approved.text) == 0};
    connection->offered = *server;
    connection->verdict = trust_judge(def->profile, &question, error);
    return connection->verdict == KEY_TRUSTED;
}

static void on_verified(void *context, const World *before, const TickInputs *inputs, uint64_t hash)
{
    const Connection *connection = context;
    recording_add(connection->def.recording, client_status(connection->client), before, inputs,
                  hash);
}

static void on_saved(void *context, const char *match_id)
{
    const Connection *connection = context;
    const MessageListener *next = &connection->def.messages;
    log_info("the result is saved, as match %s", match_id);
    json_array_append_new(connection->saved_results, json_string(match_id));
    if (next->saved != NULL) {
        next->saved(next->context, match_id);
    }
}

static void on_chat(void *context, const Chat *chat)
{
    const MessageListener *next = &((Connection *)context)->def.messages;
    if (chat->name[0] == '\0') {
        log_info("the server says: %s", chat->text);
    }
    if (next->chat != NULL) {
        next->chat(next->context, chat);
    }
}

static void on_listed(void *context, const PublicRoom *room)
{
    const MessageListener *next = &((Connection *)context)->def.messages;
    if (next->listed != NULL) {
        next->listed(next->context, room);
    }
}

/* A match that was cut short was not seen to end. */
static void on_result(void *context, const MatchResult *result)
{
    const Connection *connection = context;
    const MessageListener *next = &connection->def.messages;
    if (result->outcome != OUTCOME_ABANDONED) {
        json_array_append_new(connection->matches,
                              json_pack("{ss ss sb}", "mode", result->mode, "table", result->table,
                                        "won", result_is_won(result)));
    }
    if (next->result != NULL) {
        next->result(next->context, result);
    }
}

static void on_refused(void *context, const Error *why)
{
    const MessageListener *next = &((Connection *)context)->def.messages;
    if (next->refused != NULL) {
        next->refused(next->context, why);
    }
}

static void on_desynced(void *context, const NetDesync *report)
{
    Connection *connection = context;
    char text[4096];
    char name[64];
    Path path;
    Error error;
    net_desync_text(report, text, sizeof text);
    text_format(name, sizeof name, "%s-%u-%08x.txt", client_status(connection->client)->room.room,
                report->tick, report->actual_hash);
    bool is_kept = profile_write_report(connection->def.profile, name, text, &path, &error);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        log_warning("%s", line);
    }
    log_info("repaired; %s%s", is_kept ? "the report is in " : "",
             is_kept ? path.text : error.text);
}

static const NetConditions *link_conditions(const ConnectionDef *def)
{
    return def->options->link != NULL ? &def->options->conditions : NULL;
}

static Route *find_referred(Connection *connection, const NetTransport *transport)
{
    Route *route = connection->referred;
    while (route->transport != transport) {
        route++;
    }
    return route;
}

static NetTransport *open_referred(void *context, const Referral *referral, NetAddress *address,
                                   Error *error)
{
    Connection *connection = context;
    Route *route = find_referred(connection, NULL);
    if (!route_open_referred(route, referral, link_conditions(&connection->def),
                             connection->def.seed, error)) {
        route_close(route);
        *route = (Route){0};
    }
    *address = route->server.items[0];
    return route->transport;
}

static void close_referred(void *context, NetTransport *transport)
{
    Route *route = find_referred(context, transport);
    route_close(route);
    *route = (Route){0};
}

static void update_routes(Connection *connection)
{
    route_update(&connection->route);
    for (size_t i = 0; i < MAX_ROUTES; i++) {
        route_update(&connection->referred[i]);
    }
}

static bool open_route(Connection *connection, Error *error)
{
    const ConnectionDef *def = &connection->def;
    const NetConditions *conditions = &def->options->conditions;
    if (def->offline_network == NULL) {
        return route_open(&connection->route, &def->server, link_conditions(def), def->seed, error);
    }
    NetTransport *transport = must_have(net_sim_transport_create(
        def->offline_network, net_address_ipv4(HOST_LOOPBACK, def->offline_port),
        NET_CLIENT_PEERS));
    net_sim_set_conditions(transport, conditions, conditions);
    connection->route = (Route){transport, def->server, .is_fixed = true};
    return true;
}

Connection *connection_open(const ConnectionDef *def, int64_t now_us, Error *error)
{
    Connection *connection = must_allocate(1, sizeof *connection);
    connection->def = *def;
    connection->saved_results = must_have(json_array());
    connection->matches = must_have(json_array());
    if (!open_route(connection, error)) {
        connection_free(connection);
        return NULL;
    }
    char label[INVITE_SIZE];
    text_format(label, sizeof label, "%s:%u", def->options->invite.host, def->options->invite.port);
    ClientConfig config = {
        .catalog = def->catalog,
        .transport = connection->route.transport,
        .server = connection->route.server.items[0],
        .server_label = label,
        .key = def->key,
        .password = def->options->password.text,
        .join = def->options->join,
        .trust = {connection, on_trust},
        .routes = {connection, open_referred, close_referred},
        .controller = def->controller,
        .messages = {connection, on_saved, on_chat, on_listed, on_result, on_refused},
        .hashes = {connection, def->recording != NULL ? on_verified : NULL, on_desynced},
        .mispredictions = def->mispredictions,
    };
    text_clean(config.join.name, sizeof config.join.name, def->name, MAX_NAME_CHARACTERS);
    connection->client = client_create(&config, now_us);
    client_set_addresses(connection->client, &connection->route.server);
    return connection;
}

void connection_free(Connection *connection)
{
    if (connection != NULL) {
        client_free(connection->client);
        lookup_free(connection->lookup);
        route_close(&connection->route);
        json_decref(connection->saved_results);
        json_decref(connection->matches);
        free(connection);
    }
}

static void log_arrival(const Connection *connection)
{
    const ClientStatus *status = client_status(connection->client);
    const Welcome *room = &status->room;
    if (room->opened && room->is_private) {
        Invite invite = connection->def.options->invite;
        text_copy(invite.room, sizeof invite.room, room->room);
        log_info("opened the private room %s; others join with %s", room->room,
                 invite_text(&invite).text);
    } else {
        log_info("%s %s in room %s%s", status->seat != NO_SEAT ? "playing" : "watching",
                 status->table->spec.mode->name, room->room, room->resumed ? " again" : "");
    }
}

static void log_phase(Connection *connection, NetPhase before)
{
    const ClientStatus *status = client_status(connection->client);
    if (status->phase == NET_PHASE_RUNNING && status->moves != connection->moves) {
        connection->moves = status->moves;
        log_warning("%s", status->move_reason.text);
        log_arrival(connection);
    } else if (status->phase == NET_PHASE_RESUMING && status->is_finding) {
        log_info("finding a new room");
    } else if (status->phase == NET_PHASE_RESUMING) {
        log_warning(status->awaits_restart
                        ? "the server is shutting down; waiting for it to come back"
                        : "lost touch with the server; trying to get back");
    } else if (status->phase == NET_PHASE_RUNNING && before == NET_PHASE_CONNECTING) {
        connection->has_arrived = true;
        log_arrival(connection);
    } else if (status->phase == NET_PHASE_RUNNING && status->lost_place) {
        log_warning("back as a newcomer: the server no longer held your place");
        log_arrival(connection);
    } else if (status->phase == NET_PHASE_RUNNING) {
        log_info("back in room %s", status->room.room);
    }
}

static void log_wait(Connection *connection)
{
    FindingState state = client_status(connection->client)->finding.state;
    if (state != connection->finding && state != FINDING_ROOM) {
        log_info(state == FINDING_SERVER ? "every server is full; waiting for one to be ready"
                                         : "the room is moving to a new server after its match");
    }
    connection->finding = state;
}

static void log_new_table(Connection *connection)
{
    const Table *table = client_status(connection->client)->table;
    if (table != NULL && table->hash != connection->table_hash) {
        if (connection->table_hash != 0) {
            log_info("the room has changed to %s on %s", table->spec.mode->name, table->spec.name);
        }
        connection->table_hash = table->hash;
    }
}

/* A server may come back at another address, as one at home does with a new lease. */
static void follow_name(Connection *connection, int64_t now_us)
{
    const Invite *invite = &connection->def.options->invite;
    if (connection->lookup != NULL) {
        NetAddressList found;
        LookupState state = lookup_poll(connection->lookup, &found, &(Error){0});
        if (state == LOOKUP_FOUND) {
            client_set_addresses(connection->client, &found);
        }
        if (state != LOOKUP_WAITING) {
            lookup_free(connection->lookup);
            connection->lookup = NULL;
            connection->next_lookup_us = now_us + LOOKUP_INTERVAL_US;
        }
    } else if (client_status(connection->client)->phase == NET_PHASE_RESUMING &&
               now_us >= connection->next_lookup_us && !connection->route.is_fixed &&
               !net_address_parse(invite->host, 0, &(NetAddress){0})) {
        connection->lookup = lookup_start(invite->host, invite->port);
    }
}

void connection_update(Connection *connection, int64_t now_us)
{
    follow_name(connection, now_us);
    NetPhase before = client_status(connection->client)->phase;
    update_routes(connection);
    client_update(connection->client, now_us);
    update_routes(connection);
    log_wait(connection);
    if (client_status(connection->client)->phase != before) {
        log_phase(connection, before);
    }
    log_new_table(connection);
}

void connection_leave(Connection *connection)
{
    const ClientStatus *status = client_status(connection->client);
    if (status->finding.state == FINDING_SERVER) {
        connection->left_too_soon = "every server was still full when it was time to leave";
    } else if (status->phase == NET_PHASE_CONNECTING) {
        connection->left_too_soon = "it was time to leave before the server had let it in";
    } else if (status->phase == NET_PHASE_RESUMING) {
        connection->left_too_soon =
            status->awaits_restart
                ? "the server is shutting down"
                : "the connection was lost, and had not come back when it was time to leave";
    }
    client_leave(connection->client);
}

const char *connection_error(const Connection *connection)
{
    const ClientStatus *status = client_status(connection->client);
    return connection->left_too_soon != NULL ? connection->left_too_soon
           : status->failure != NET_OK       ? status->error.text
                                             : NULL;
}

bool connection_is_over(const Connection *connection)
{
    const ClientStatus *status = client_status(connection->client);
    return status->phase == NET_PHASE_ENDED &&
           (status->failure != NET_OK ||
            !net_transport_is_closing(client_transport(connection->client)));
}
