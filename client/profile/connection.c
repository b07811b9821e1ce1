#include "client/profile/connection.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/mode.h"
#include "netcode/client/desync.h"
#include "proto/transport/enet.h"

static bool on_trust(void *context, const Fingerprint *server, Error *error)
{
    Connection *connection = context;
    const ConnectionDef *def = &connection->def;
    KeyQuestion question = {&def->options->invite, def->server.host, *server,
                            def->options->trust_new_key ||
                                strcmp(server->text, def->approved.text) == 0};
    connection->offered = *server;
    connection->verdict = trust_judge(def->profile, &question, error);
    return connection->verdict == KEY_TRUSTED;
}

static Input on_decide(void *context, const View *view)
{
    const ClientObserver *player = &((Connection *)context)->def.player;
    return player->decide(player->context, view);
}

static void on_confirmed(void *context, Tick tick, uint64_t hash, const Events *events)
{
    const ClientObserver *player = &((Connection *)context)->def.player;
    if (player->confirmed != NULL) {
        player->confirmed(player->context, tick, hash, events);
    }
}

static void on_verified(void *context, const World *before, const TickInputs *inputs, uint64_t hash)
{
    const Connection *connection = context;
    recording_add(connection->def.recording, client_status(connection->client), before, inputs,
                  hash);
}

static void on_saved(void *context, const char *match_id)
{
    const ClientObserver *player = &((Connection *)context)->def.player;
    log_info("the result is saved, as match %s", match_id);
    if (player->saved != NULL) {
        player->saved(player->context, match_id);
    }
}

static void on_chat(void *context, const Chat *chat)
{
    const ClientObserver *player = &((Connection *)context)->def.player;
    if (chat->name[0] == '\0') {
        log_info("the server says: %s", chat->text);
    }
    if (player->chat != NULL) {
        player->chat(player->context, chat);
    }
}

static void on_listed(void *context, const PublicRoom *room)
{
    const ClientObserver *player = &((Connection *)context)->def.player;
    if (player->listed != NULL) {
        player->listed(player->context, room);
    }
}

static void on_desynced(void *context, const DesyncReport *report)
{
    Connection *connection = context;
    char text[4096];
    char name[64];
    Path path;
    Error error;
    desync_report_text(report, text, sizeof text);
    text_format(name, sizeof name, "%s-%u-%08x.txt", client_status(connection->client)->room.room,
                report->tick, report->own_hash);
    bool is_kept = profile_write_report(connection->def.profile, name, text, &path, &error);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        log_warning("%s", line);
    }
    log_info("repaired; %s%s", is_kept ? "the report is in " : "",
             is_kept ? path.text : error.text);
}

static bool open_sockets(Connection *connection, Address *server, Error *error)
{
    const ConnectionDef *def = &connection->def;
    if (def->options->link != NULL) {
        connection->relay = relay_open(*server, &def->options->weather, def->seed, error);
        if (connection->relay == NULL) {
            return false;
        }
        *server = relay_address(connection->relay);
    }
    connection->link = enet_link_open(
        &(EnetLinkDef){.bind = enet_link_client_address(*server), .max_peers = CLIENT_PEERS},
        error);
    return connection->link != NULL;
}

Connection *connection_open(const ConnectionDef *def, int64_t now_us, Error *error)
{
    Connection *connection = must_allocate(1, sizeof *connection);
    connection->def = *def;
    const Invite *invite = &def->options->invite;
    text_format(connection->label, sizeof connection->label, "%s:%u", invite->host, invite->port);
    ClientConfig config = {
        .catalog = def->catalog,
        .server = def->server,
        .server_label = connection->label,
        .key = def->key,
        .join = def->options->join,
        .observer = {connection, on_trust, on_decide, on_confirmed,
                     def->recording != NULL ? on_verified : NULL, on_saved, on_chat, on_listed,
                     on_desynced},
    };
    if (!open_sockets(connection, &config.server, error)) {
        connection_free(connection);
        return NULL;
    }
    config.link = connection->link;
    text_clean(config.join.name, sizeof config.join.name, def->name, MAX_NAME_CHARACTERS);
    connection->client = client_create(&config, now_us);
    return connection;
}

void connection_free(Connection *connection)
{
    if (connection != NULL) {
        client_free(connection->client);
        link_free(connection->link);
        relay_free(connection->relay);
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

static void log_phase(Connection *connection, ClientPhase before)
{
    const ClientStatus *status = client_status(connection->client);
    if (status->phase == CLIENT_RESUMING) {
        log_warning(status->awaits_restart
                        ? "the server is shutting down; waiting for it to come back"
                        : "lost touch with the server; trying to get back");
    } else if (status->phase == CLIENT_RUNNING && before == CLIENT_CONNECTING) {
        connection->has_arrived = true;
        log_arrival(connection);
    } else if (status->phase == CLIENT_RUNNING && status->lost_place) {
        log_warning("back as a newcomer: the server no longer held your place");
        log_arrival(connection);
    } else if (status->phase == CLIENT_RUNNING) {
        log_info("back in room %s", status->room.room);
    }
}

/* The relay keeps real time, as ENet does, even when the game's time stands still. */
void connection_update(Connection *connection, int64_t now_us)
{
    if (connection->relay != NULL) {
        relay_pump(connection->relay, clock_now_us());
    }
    ClientPhase before = client_status(connection->client)->phase;
    client_update(connection->client, now_us);
    if (connection->relay != NULL) {
        relay_pump(connection->relay, clock_now_us());
    }
    if (client_status(connection->client)->phase != before) {
        log_phase(connection, before);
    }
}

bool connection_is_over(const Connection *connection)
{
    const ClientStatus *status = client_status(connection->client);
    return status->phase == CLIENT_ENDED &&
           (status->failure != FAILURE_NONE || !link_is_closing(connection->link));
}
