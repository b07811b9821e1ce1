/* Only the admin thread changes the directory's servers and censuses, so it reads those without the
 * lock. */
#include "server/daemon/admin_fleet.h"

#include "base/memory.h"

static bool is_front(AdminRequest *request)
{
    return request->daemon->settings.front ||
           fail(&request->outcome, "this server is not the front of a fleet");
}

bool admin_list_servers(AdminRequest *request)
{
    if (!is_front(request)) {
        return false;
    }
    json_t *rows = must_have(json_array());
    for (const GameServer *server = request->daemon->front.directory.servers; server != NULL;
         server = server->next) {
        const ServerListing *listing = &server->listing;
        NetAddressText address = net_address_text(listing->address);
        json_array_append_new(
            rows, json_pack("{ss ss ss? si si si ss? ss}", "name", listing->name, "state",
                            game_server_condition(server), "address",
                            listing->address.port != 0 ? address.text : NULL, "rooms",
                            server->census.room_count, "players", server->census.connected,
                            "max_players", server->state.max_players, "version",
                            text_or_null(server->state.release), "key", listing->key.text));
    }
    return admin_answer_rows(request, rows);
}

bool admin_drain_servers(AdminRequest *request)
{
    Daemon *daemon = request->daemon;
    const char *name = request->operand;
    if (!is_front(request)) {
        return false;
    }
    if (request->seconds >= 0) {
        return fail(&request->outcome,
                    "on a front, a drain lasts each game server's drain-seconds");
    }
    uint32_t count = 0;
    daemon_lock(daemon);
    for (GameServer *server = daemon->front.directory.servers; server != NULL;
         server = server->next) {
        bool is_meant = name[0] != '\0' ? strcmp(name, server->listing.name) == 0
                                        : server->listing.is_allocated;
        server->must_drain |= is_meant;
        count += is_meant;
    }
    daemon_unlock(daemon);
    if (count == 0 && name[0] != '\0') {
        return fail(&request->outcome, "no game server is called \"%s\"; see `admin servers`",
                    name);
    }
    log_event(&(LogEvent){"drain", {{"server", text_or_null(name)}}},
              "admin: told %u game servers to drain", count);
    return admin_done(request, "game servers told to drain: %u", count);
}
