#include "server/fleet/fleet_quick_match.h"

#include "game/mode.h"
#include "server/lobby/quick_match.h"

#include <stdlib.h>

/* The best vacancy so far. */
typedef struct Search {
    const MatchRequest *wanted;
    Vacancy best;
    int32_t distance;
    uint32_t players;
} Search;

static bool has_space(const GameServer *server, int64_t now_us)
{
    return game_server_takes_players(server, now_us) &&
           server->census.member_count < server->state.max_players;
}

static bool suits(const MatchRequest *wanted, const char *code, const Table *table)
{
    return table != NULL && strcmp(code, wanted->join->turned_from) != 0 &&
           quick_match_wants(wanted->catalog, table, wanted->join);
}

static int32_t distance_to(const MatchRequest *wanted, const Table *table, int32_t rating)
{
    int32_t own = rating_source_get(wanted->ratings, table->spec.mode->name, wanted->key->text);
    return abs(rating - own) / RATING_STEP;
}

static void consider(Search *search, Vacancy vacancy, int32_t distance, uint32_t players)
{
    if (distance < search->distance ||
        (distance == search->distance && players > search->players)) {
        *search = (Search){search->wanted, vacancy, distance, players};
    }
}

static void search_server(Search *search, GameServer *server, const Bookings *bookings)
{
    const Census *census = &server->census;
    for (uint32_t i = 0; i < census->vacant_count; i++) {
        CensusRoom *room = &census->rooms[census->vacant[i]];
        if (!suits(search->wanted, room->report.code, room->table)) {
            continue;
        }
        int32_t distance = distance_to(search->wanted, room->table, room->rating);
        const Booking *booking =
            distance <= search->distance ? bookings_find(bookings, room->report.code) : NULL;
        uint32_t claims = booking != NULL ? booking->claim_count : 0;
        if (claims < room->report.vacancies) {
            consider(search, (Vacancy){{server, room}}, distance, room->players + claims);
        }
    }
}

static void search_bookings(Search *search, const Bookings *bookings)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        Booking *booking = &bookings->items[i];
        const Table *table = booking->public_table;
        if (booking->state != BOOKING_OPEN && booking->claim_count > 0 && table != NULL &&
            booking->claim_count < table->spec.seat_count &&
            suits(search->wanted, booking->code, table)) {
            consider(search, (Vacancy){.booking = booking},
                     distance_to(search->wanted, table, booking->claims[0].rating),
                     booking->claim_count);
        }
    }
}

Vacancy fleet_quick_match_find(const Directory *directory, const Bookings *bookings,
                               const MatchRequest *wanted, bool must_be_open)
{
    Search search = {wanted, .distance = INT32_MAX};
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        if (has_space(server, wanted->now_us)) {
            search_server(&search, server, bookings);
        }
    }
    if (!must_be_open) {
        search_bookings(&search, bookings);
    }
    return search.best;
}

Location fleet_quick_match_busiest(const Directory *directory, const MatchRequest *wanted)
{
    Location best = {0};
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        bool takes_players = game_server_takes_players(server, wanted->now_us);
        for (uint32_t i = 0; takes_players && i < server->census.room_count; i++) {
            CensusRoom *room = &server->census.rooms[i];
            if (room->connected > 0 && (best.room == NULL || room->players > best.room->players) &&
                suits(wanted, room->report.code, room->table)) {
                best = (Location){server, room};
            }
        }
    }
    return best;
}

static void vacate(Location lone)
{
    FleetOrder order = {.which_kind = FleetOrder_vacate_tag};
    text_copy(order.kind.vacate, sizeof order.kind.vacate, lone.room->report.code);
    game_server_order(lone.server, &order);
    lone.room->report.is_lone = false;
    lone.room->report.vacancies = 0;
}

/* `unpaired` has at most one room for each table. */
static void pair_up(Location lone, Location *unpaired, uint32_t *count)
{
    Location *other = unpaired;
    while (other < unpaired + *count && other->room->table != lone.room->table) {
        other++;
    }
    if (other == unpaired + *count) {
        *count += *count < MAX_CATALOG_TABLES;
        unpaired[*count - 1] = lone;
    } else if (other->server != lone.server) {
        bool is_emptier = lone.server->census.member_count <= other->server->census.member_count;
        vacate(is_emptier ? lone : *other);
        *other = unpaired[--*count];
    }
}

void fleet_quick_match_gather(Directory *directory, const Bookings *bookings, int64_t now_us)
{
    Location unpaired[MAX_CATALOG_TABLES];
    uint32_t count = 0;
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        bool is_settled = has_space(server, now_us) && server->order_count == 0;
        for (uint32_t i = 0; is_settled && i < server->census.vacant_count; i++) {
            CensusRoom *room = &server->census.rooms[server->census.vacant[i]];
            if (room->report.is_lone && bookings_find(bookings, room->report.code) == NULL) {
                pair_up((Location){server, room}, unpaired, &count);
            }
        }
    }
}
