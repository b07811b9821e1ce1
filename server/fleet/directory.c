#include "server/fleet/directory.h"

#include "base/log.h"
#include "base/memory.h"

/* A server that has yet to report may first have to give up a call to the front's last run. */
#define FIRST_REPORT_US (2 * SECOND_US)
#define STALL_US SECOND_US

static void forget_rooms_and_orders(GameServer *server)
{
    census_clear(&server->census);
    server->census_us = 0;
    free(server->orders);
    server->orders = NULL;
    server->order_count = 0;
}

static void remove_at(GameServer **link)
{
    GameServer *server = *link;
    *link = server->next;
    log_event(&(LogEvent){"server_gone", {{"server", server->listing.name}}},
              "the game server %s is gone", server->listing.name);
    forget_rooms_and_orders(server);
    free(server);
}

void directory_clear(Directory *directory)
{
    for (GameServer *server = directory->servers, *next; server != NULL; server = next) {
        next = server->next;
        forget_rooms_and_orders(server);
        free(server);
    }
    directory->servers = NULL;
}

static GameServer **link_to(Directory *directory, const char *name)
{
    GameServer **link = &directory->servers;
    while (*link != NULL && strcmp((*link)->listing.name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

/* A container that is started again may have a new key, and is then another server. */
void directory_put(Directory *directory, const ServerListing *listing, int64_t now_us)
{
    GameServer **link = link_to(directory, listing->name);
    if (*link != NULL && strcmp((*link)->listing.key.text, listing->key.text) != 0) {
        remove_at(link);
        link = link_to(directory, listing->name);
    }
    if (*link == NULL) {
        *link = must_allocate(1, sizeof **link);
        (*link)->heard_us = now_us + FIRST_REPORT_US;
    }
    (*link)->listing = *listing;
    (*link)->is_listed = true;
}

void directory_remove(Directory *directory, const char *name)
{
    GameServer **link = link_to(directory, name);
    if (*link != NULL) {
        remove_at(link);
    }
}

void directory_begin_list(Directory *directory)
{
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        server->is_listed = false;
    }
}

void directory_end_list(Directory *directory)
{
    for (GameServer **link = &directory->servers; *link != NULL;) {
        if ((*link)->is_listed) {
            link = &(*link)->next;
        } else {
            remove_at(link);
        }
    }
    directory->has_list = true;
}

GameServer *directory_find_key(const Directory *directory, const NetFingerprint *key)
{
    GameServer *server = directory->servers;
    while (server != NULL && strcmp(server->listing.key.text, key->text) != 0) {
        server = server->next;
    }
    return server;
}

GameServer *directory_find_name(const Directory *directory, const char *name)
{
    return *link_to((Directory *)directory, name);
}

static void drop_orders_up_to(GameServer *server, uint64_t number)
{
    uint32_t done = 0;
    while (done < server->order_count && server->orders[done].number <= number) {
        done++;
    }
    if (done > 0) {
        server->order_count -= done;
        memmove(server->orders, server->orders + done, server->order_count * sizeof(FleetOrder));
    }
}

void directory_take_report(const Directory *directory, GameServer *server, const ServerState *state,
                           Census *census, int64_t now_us)
{
    server->is_compatible =
        state->protocol == NET_PROTOCOL_VERSION && state->simulation_id == directory->simulation_id;
    if (!server->has_reported || server->is_lost) {
        log_event(&(LogEvent){"server_contact", {{"server", server->listing.name}}},
                  "the game server %s is in touch, and runs %s%s", server->listing.name,
                  state->release,
                  server->is_compatible ? "" : ", which cannot play with this front's clients");
    }
    server->has_reported = true;
    server->is_lost = false;
    server->state = *state;
    server->heard_us = now_us;
    if (state->front_run == directory->run) {
        drop_orders_up_to(server, state->last_order);
    }
    if (state->has_census) {
        Census old = server->census;
        server->census = *census;
        *census = old;
        server->census_us = now_us;
    }
}

static void lose(GameServer *server)
{
    if (server->has_reported) {
        log_event(&(LogEvent){"server_loss", {{"server", server->listing.name}}, LOG_WARNING},
                  "the game server %s no longer reports, so its %u rooms count as closed",
                  server->listing.name, server->census.room_count);
    }
    server->is_lost = true;
    forget_rooms_and_orders(server);
}

void directory_sweep(Directory *directory, int64_t now_us)
{
    int64_t gap_us = directory->swept_us != 0 ? now_us - directory->swept_us : 0;
    bool is_complete = directory->has_list;
    directory->swept_us = now_us;
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        if (gap_us >= STALL_US) {
            server->heard_us = max_int(server->heard_us, now_us - QUIET_US);
        }
        if (!server->is_lost && now_us - server->heard_us >= LOST_US) {
            lose(server);
        }
        is_complete &= !server->listing.is_allocated || server->is_lost || server->census_us != 0;
    }
    directory->is_complete |= is_complete;
}

void game_server_order(GameServer *server, const FleetOrder *order)
{
    if (server->has_reported && !server->is_lost) {
        server->orders =
            must_have(realloc(server->orders, (server->order_count + 1) * sizeof *order));
        server->orders[server->order_count] = *order;
        server->orders[server->order_count++].number = ++server->last_order;
    }
}

bool game_server_is_in_touch(const GameServer *server, int64_t now_us)
{
    return server->census_us != 0 && now_us - server->heard_us < QUIET_US;
}

bool game_server_is_draining(const GameServer *server)
{
    return server->must_drain || server->state.is_draining;
}

bool game_server_takes_players(const GameServer *server, int64_t now_us)
{
    return game_server_is_in_touch(server, now_us) && !game_server_is_draining(server) &&
           server->is_compatible && server->listing.address.port != 0;
}

const char *game_server_condition(const GameServer *server)
{
    return server->is_lost                                         ? "lost"
           : !server->has_reported                                 ? "starting"
           : game_server_is_draining(server)                       ? "draining"
           : server->listing.is_outdated || !server->is_compatible ? "outdated"
           : server->listing.is_allocated                          ? "allocated"
                                                                   : "ready";
}

Location directory_find_room(const Directory *directory, const char *code)
{
    Location best = {0};
    for (GameServer *server = directory->servers; code[0] != '\0' && server != NULL;
         server = server->next) {
        CensusRoom *room = census_find_room(&server->census, code);
        if (room != NULL && (best.room == NULL || room->connected > best.room->connected)) {
            best = (Location){server, room};
        }
    }
    return best;
}

Location directory_find_member(const Directory *directory, const NetFingerprint *key)
{
    Location best = {0};
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        const MemberReport *member = census_find_member(&server->census, key);
        if (member != NULL && (best.member == NULL || member->transport[0] != '\0')) {
            best = (Location){server, census_room_of(&server->census, member), member};
        }
    }
    return best;
}

FleetTotals directory_totals(const Directory *directory)
{
    FleetTotals totals = {0};
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        totals.players += server->census.connected;
        totals.max_players += server->census_us != 0 ? server->state.max_players : 0;
        totals.rooms += server->census.room_count;
    }
    return totals;
}
