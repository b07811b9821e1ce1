#include "server/fleet/upgrade.h"

#include "base/log.h"

/* The rest of a server's limit is left for those who join its rooms. */
enum { NEW_ROOMS_BELOW_PERCENT = 90 };

static uint32_t free_rooms(const GameServer *server, int64_t now_us)
{
    bool takes_rooms =
        game_server_takes_players(server, now_us) && server->listing.takes_rooms &&
        100 * server->census.member_count < NEW_ROOMS_BELOW_PERCENT * server->state.max_players;
    return takes_rooms ? server->listing.free_rooms : 0;
}

static uint32_t free_rooms_on_new_servers(const Directory *directory, int64_t now_us)
{
    uint32_t count = 0;
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        count += server->listing.is_outdated ? 0 : free_rooms(server, now_us);
    }
    return count;
}

uint32_t upgrade_each_candidate(const Directory *directory, int64_t now_us,
                                void (*visit)(void *context, const GameServer *server),
                                void *context)
{
    bool wants_new = free_rooms_on_new_servers(directory, now_us) > 0;
    uint32_t count = 0;
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        if (free_rooms(server, now_us) > 0 && !(wants_new && server->listing.is_outdated)) {
            count++;
            if (visit != NULL) {
                visit(context, server);
            }
        }
    }
    return count;
}

/* Agones replaces a game server that is only ready. A game server that cannot play with the front's
 * clients takes nobody anyway, and so waits for no space. */
static bool is_to_be_drained(const GameServer *server, int64_t spare_rooms)
{
    return server->listing.is_allocated && server->census_us != 0 &&
           !game_server_is_draining(server) &&
           (!server->is_compatible ||
            (server->listing.is_outdated && max_int(server->census.room_count, 1) <= spare_rooms));
}

void upgrade_drain_next(Directory *directory, int64_t now_us)
{
    int64_t spare_rooms = free_rooms_on_new_servers(directory, now_us);
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        spare_rooms -= game_server_is_draining(server) ? server->census.room_count : 0;
    }
    GameServer *old = directory->servers;
    while (old != NULL && !is_to_be_drained(old, spare_rooms)) {
        old = old->next;
    }
    if (old != NULL) {
        old->must_drain = true;
        log_event(&(LogEvent){"drain", {{"server", old->listing.name}}},
                  "the game server %s is outdated, and is told to drain", old->listing.name);
    }
}
