#include "server/fleet/upgrade.h"

#include "base/log.h"

/* The rest of a server's limit is left for those who join its rooms. */
enum { NEW_ROOMS_BELOW_PERCENT = 90, SPARE_BELOW_PERCENT = 50 };

static bool has_room(const GameServer *server, uint32_t percent, int64_t now_us)
{
    return game_server_takes_players(server, now_us) && server->listing.takes_rooms &&
           100 * server->census.member_count < percent * server->state.max_players;
}

static bool has_current_server(const Directory *directory, uint32_t percent, int64_t now_us)
{
    const GameServer *server = directory->servers;
    while (server != NULL && (server->listing.is_outdated || !has_room(server, percent, now_us))) {
        server = server->next;
    }
    return server != NULL;
}

uint32_t upgrade_each_candidate(const Directory *directory, int64_t now_us,
                                void (*visit)(void *context, const GameServer *server),
                                void *context)
{
    bool wants_current = has_current_server(directory, NEW_ROOMS_BELOW_PERCENT, now_us);
    uint32_t count = 0;
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        if (has_room(server, NEW_ROOMS_BELOW_PERCENT, now_us) &&
            !(wants_current && server->listing.is_outdated)) {
            count++;
            if (visit != NULL) {
                visit(context, server);
            }
        }
    }
    return count;
}

/* One that is only ready is Agones' to replace. */
static bool is_to_be_drained(const GameServer *server)
{
    return server->listing.is_allocated && server->census_us != 0 &&
           (server->listing.is_outdated || !server->is_compatible) &&
           !game_server_is_draining(server);
}

bool upgrade_drain_next(Directory *directory, int64_t now_us)
{
    GameServer *old = directory->servers;
    while (old != NULL && !is_to_be_drained(old)) {
        old = old->next;
    }
    if (old == NULL || !has_current_server(directory, SPARE_BELOW_PERCENT, now_us)) {
        return false;
    }
    old->must_drain = true;
    log_event(&(LogEvent){"drain", {{"server", old->listing.name}}},
              "the game server %s is outdated, and is told to drain", old->listing.name);
    return true;
}
