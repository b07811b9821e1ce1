#include "server/fleet/front.h"

#include "base/log.h"
#include "game/mode.h"
#include "proto/carom/invite.h"
#include "server/fleet/fleet_moderation.h"
#include "server/fleet/fleet_quick_match.h"
#include "server/fleet/upgrade.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/quick_match.h"

#include <stdlib.h>
#include <strings.h>

#define TICKET_LIFE_US (20 * SECOND_US)
/* How long a seat is kept for someone who has been referred, and for someone who is waiting. */
#define ARRIVAL_US (5 * SECOND_US)
#define WAITING_US SECOND_US

/* A join, while it is being decided. */
typedef struct Visit {
    Front *front;
    NetJoin *join;
    const Join *request;
    NetFingerprint key;
    int64_t now_us;
    Whereabouts own; /* the place that the key has */
} Visit;

/* Each holds one of the front's connections, which must never all be taken by those who wait. The
 * netcode asks about all of them in one update. */
static void keep_waiting(const Visit *visit, FindingState state, uint32_t place)
{
    Front *front = visit->front;
    bool is_new = visit->join->waited_us == 0;
    if (is_new ? visit->now_us - front->round_us >= WAITING_US : visit->now_us != front->round_us) {
        front->round_us = visit->now_us;
        front->waiting = 0;
    }
    if (is_new && front->waiting >= front->max_waiting) {
        net_join_refuse(visit->join, NET_ERROR_FULL, "too many are waiting for a room already");
        return;
    }
    front->waiting++;
    join_send(visit->join, &(ToClient){ToClient_finding_tag, .kind.finding = {state, place}});
}

static Seeker seeker_of(const Visit *visit)
{
    return (Seeker){visit->request, &visit->key, visit->front->catalog, &visit->front->ratings,
                    visit->now_us};
}

static void claim(const Visit *visit, Booking *booking, const Table *table, int64_t for_us)
{
    const RatingSource *ratings = &visit->front->ratings;
    int32_t rating =
        table != NULL ? rating_source_get(ratings, table->spec.mode->name, visit->key.text) : 0;
    booking_claim(booking, &(Claim){visit->key, census_host_hash(visit->join->address), rating,
                                    visit->now_us + for_us});
}

/* As on a single server, a key has one place. */
static void end_other_place(const Visit *visit, const GameServer *server)
{
    if (visit->own.server != NULL && visit->own.server != server) {
        fleet_remove(visit->own, NET_ERROR_REPLACED, "you connected again from somewhere else");
    }
}

/* The ticket's expiry is given by the front's clock. */
static void refer(const Visit *visit, const GameServer *server, Ticket ticket)
{
    const ServerListing *listing = &server->listing;
    ToClient message = {ToClient_referral_tag, .kind.referral.port = listing->address.port};
    Referral *referral = &message.kind.referral;
    text_copy(referral->host, sizeof referral->host, net_address_host_text(listing->address).text);
    text_copy(referral->key, sizeof referral->key, listing->key.text);
    text_copy(referral->certificate, sizeof referral->certificate, server->state.certificate);
    ticket.expires_us += server->state.clock_us - server->heard_us;
    ticket_issue(&ticket, &server->keys.tickets, &visit->join->key, referral);
    join_send(visit->join, &message);
    net_join_refuse(visit->join, NET_OK, "");
    end_other_place(visit, server);
    visit->front->referrals++;
    log_event(&(LogEvent){"referral",
                          {{"key", visit->key.text},
                           {"address", net_address_host_text(visit->join->address).text},
                           {"room", ticket.room},
                           {"server", listing->name}}},
              "%s (%s) is sent to room %s on %s", net_address_text(visit->join->address).text,
              visit->key.text, ticket.room, listing->name);
}

/* Whether the server is silent, or has turned this player from the room since its last census. */
static bool is_in_doubt(const Visit *visit, const GameServer *server, const char *code)
{
    return !game_server_is_in_touch(server, visit->now_us) ||
           (strcmp(code, visit->request->turned_from) == 0 &&
            server->census_us <= visit->now_us - visit->join->waited_us);
}

/* Returns false if it has refused the join. */
static bool check_address(const Visit *visit)
{
    const Front *front = visit->front;
    if (visit->own.member != NULL || bookings_find_claim(&front->bookings, &visit->key) != NULL) {
        return true;
    }
    uint32_t host = census_host_hash(visit->join->address);
    uint32_t count = bookings_count_host(&front->bookings, host);
    for (const GameServer *each = front->directory.servers; each != NULL; each = each->next) {
        count += census_count_host(&each->census, host);
    }
    if (count >= front->max_per_address) {
        Error why;
        fail(&why, "the server is full for your address: its limit is %u players from one",
             front->max_per_address);
        net_join_refuse(visit->join, NET_ERROR_FULL, why.text);
    }
    return count < front->max_per_address;
}

static void send_to_open_room(const Visit *visit, Whereabouts place)
{
    const GameServer *server = place.server;
    const char *code = place.room->report.code;
    if (is_in_doubt(visit, server, code) || server->listing.address.port == 0) {
        keep_waiting(visit, FINDING_ROOM, 0);
        return;
    }
    if (!server->is_compatible || (game_server_is_draining(server) && place.member == NULL)) {
        keep_waiting(visit, FINDING_MOVE, 0);
        return;
    }
    if (place.room->table != NULL && place.member == NULL && !visit->request->spectate) {
        Booking *booking = bookings_find(&visit->front->bookings, code);
        booking = booking != NULL ? booking : bookings_add(&visit->front->bookings, code);
        booking->state = BOOKING_OPEN;
        booking->server = server->listing.key;
        claim(visit, booking, place.room->table, ARRIVAL_US);
    }
    Ticket ticket = {.expires_us = visit->now_us + TICKET_LIFE_US};
    text_copy(ticket.room, sizeof ticket.room, code);
    refer(visit, server, ticket);
}

/* Whether a player who is referred now would find the room still allowed, and its reservation. */
static bool is_ready_to_open(const Visit *visit, const Booking *booking, const GameServer *server)
{
    const Front *front = visit->front;
    return game_server_takes_players(server, visit->now_us) &&
           !is_in_doubt(visit, server, booking->code) &&
           booking->ends_us - visit->now_us >= min_int(2 * SECOND_US, server->state.claim_us / 4) &&
           (server->state.policy == front->directory.policy ||
            server_find_reservation(front->server, booking->code) == NULL);
}

static void send_to_booked_room(const Visit *visit, Booking *booking, bool may_open)
{
    Front *front = visit->front;
    const GameServer *server = booking->state == BOOKING_ALLOCATED
                                   ? directory_find_key(&front->directory, &booking->server)
                                   : NULL;
    bool is_ready = server != NULL && is_ready_to_open(visit, booking, server);
    if (may_open) {
        claim(visit, booking, booking->public_table, is_ready ? ARRIVAL_US : WAITING_US);
    }
    if (booking->state < BOOKING_ALLOCATED && may_open) {
        booking->ends_us = visit->now_us + WAITING_US;
    }
    if (is_ready) {
        Ticket ticket = {.expires_us = min_int(visit->now_us + TICKET_LIFE_US, booking->ends_us),
                         .is_booked = true,
                         .may_open = may_open};
        text_copy(ticket.room, sizeof ticket.room, booking->code);
        text_copy(ticket.public_table, sizeof ticket.public_table,
                  booking->public_table != NULL ? booking->public_table->spec.name : "");
        refer(visit, server, ticket);
    } else if (front->is_full && booking->state < BOOKING_ALLOCATED) {
        keep_waiting(visit, FINDING_SERVER, bookings_waiting(&front->bookings, booking));
    } else {
        keep_waiting(visit, FINDING_ROOM, 0);
    }
}

/* `booking` is NULL, or is left over from a room of this code that has closed, and is used again.
 */
static void book_room(const Visit *visit, const char *code, bool is_public, Booking *booking)
{
    Front *front = visit->front;
    const Reservation *reserved = server_find_reservation(front->server, code);
    Error error;
    const Table *table =
        reserved != NULL
            ? server_find_table(front->server, reserved->setup.mode, reserved->setup.table, &error)
            : server_find_table(front->server, visit->request->mode, visit->request->table, &error);
    if (table == NULL) {
        net_join_refuse(visit->join, NET_ERROR_NO_LEVEL, error.text);
    } else {
        booking = booking != NULL ? booking : bookings_add(&front->bookings, code);
        booking->state = BOOKING_WANTED;
        booking->public_table = is_public ? table : NULL;
        booking->opener_host = census_host_hash(visit->join->address);
        send_to_booked_room(visit, booking, true);
    }
}

/* Someone who may not open a room has been sent to wait for it, and nobody has opened it. */
static bool has_waited_in_vain(const Visit *visit, const Booking *booking)
{
    return booking->state == BOOKING_ALLOCATED && booking->claim_count == 0 &&
           strcmp(booking->code, visit->request->turned_from) == 0;
}

static void place_by_code(const Visit *visit)
{
    const Front *front = visit->front;
    char code[ROOM_CODE_SIZE];
    Error error;
    if (!room_code_parse(visit->request->room, code, &error)) {
        net_join_refuse(visit->join, NET_ERROR_BAD_REQUEST, error.text);
        return;
    }
    Whereabouts open = directory_find_room(&front->directory, code);
    Booking *booking = bookings_find(&front->bookings, code);
    bool may_open = matchmaking_may_open(visit->request, code, &error) ||
                    server_find_reservation(front->server, code) != NULL;
    if (open.room != NULL) {
        send_to_open_room(visit, open);
    } else if (booking != NULL && booking->state != BOOKING_OPEN &&
               (may_open || !has_waited_in_vain(visit, booking))) {
        send_to_booked_room(visit, booking, may_open);
    } else if (may_open) {
        book_room(visit, code, false, booking);
    } else {
        net_join_refuse(visit->join, NET_ERROR_NO_ROOM, error.text);
    }
}

static void book_public_room(const Visit *visit)
{
    enum { LENGTH = 5 };
    const Front *front = visit->front;
    char code[ROOM_CODE_SIZE];
    do {
        room_code_generate(code);
        code[LENGTH] = '\0';
    } while (directory_find_room(&front->directory, code).room != NULL ||
             bookings_find(&front->bookings, code) != NULL ||
             server_find_reservation(front->server, code) != NULL);
    book_room(visit, code, true, NULL);
}

/* Someone who waits keeps their booking, but takes a seat in an open room if no server is free. */
static void place_by_quick_match(const Visit *visit)
{
    Front *front = visit->front;
    Seeker seeker = seeker_of(visit);
    Booking *own = bookings_find_claim(&front->bookings, &visit->key);
    bool keeps_own = own != NULL && own->state != BOOKING_OPEN && own->public_table != NULL &&
                     strcmp(own->code, visit->request->turned_from) != 0 &&
                     quick_match_wants(front->catalog, own->public_table, visit->request);
    if (own != NULL) {
        booking_unclaim(own, &visit->key);
    }
    Vacancy found = {0};
    if (!keeps_own || (front->is_full && own->state < BOOKING_ALLOCATED)) {
        found = fleet_quick_match_find(&front->directory, &front->bookings, &seeker, keeps_own);
    }
    if (found.open.room != NULL) {
        send_to_open_room(visit, found.open);
    } else if (keeps_own || found.booking != NULL) {
        send_to_booked_room(visit, keeps_own ? own : found.booking, true);
    } else {
        book_public_room(visit);
    }
}

static void place_spectator(const Visit *visit)
{
    Seeker seeker = seeker_of(visit);
    Whereabouts busiest = fleet_quick_match_busiest(&visit->front->directory, &seeker);
    if (busiest.room != NULL) {
        send_to_open_room(visit, busiest);
    } else {
        net_join_refuse(visit->join, NET_ERROR_NO_ROOM, "there is no public match to watch");
    }
}

/* Whether the key has a place that fits what it asks for. A room that has been opened again
 * elsewhere, while its server was lost, does not count. */
static bool has_own_place(const Visit *visit)
{
    const Join *request = visit->request;
    const CensusRoom *room = visit->own.room;
    if (room == NULL || visit->own.member->came_to_watch != request->spectate ||
        directory_find_room(&visit->front->directory, room->report.code).room != room) {
        return false;
    }
    return strcmp(request->resume_room, room->report.code) == 0 ||
           (request->room[0] != '\0'
                ? strcasecmp(request->room, room->report.code) == 0
                : room->table != NULL && visit->own.server->is_compatible &&
                      quick_match_wants(visit->front->catalog, room->table, request));
}

static void place_newcomer(const Visit *visit)
{
    const Join *request = visit->request;
    Whereabouts former = directory_find_room(&visit->front->directory, request->resume_room);
    if (former.room != NULL) {
        send_to_open_room(visit, former);
    } else if (request->room[0] != '\0') {
        place_by_code(visit);
    } else if (request->spectate) {
        place_spectator(visit);
    } else {
        place_by_quick_match(visit);
    }
}

static void on_join(void *context, NetJoin *join, const Join *request, int64_t now_us)
{
    Front *front = context;
    Visit visit = {front, join, request, net_key_fingerprint(&join->key), now_us};
    visit.own = directory_find_member(&front->directory, &visit.key);
    if (!front->directory.is_complete) {
        keep_waiting(&visit, FINDING_ROOM, 0);
    } else if (has_own_place(&visit)) {
        send_to_open_room(&visit, visit.own);
    } else if (check_address(&visit)) {
        place_newcomer(&visit);
    }
}

static void on_each_room(void *context, RoomVisit *visit, void *visit_context)
{
    fleet_each_room(&((Front *)context)->directory, visit, visit_context);
}

FrontHooks front_hooks(Front *front)
{
    return (FrontHooks){front, on_join, on_each_room};
}

void front_clear(Front *front)
{
    directory_clear(&front->directory);
    free(front->bookings.items);
    front->bookings = (Bookings){0};
}

static void publish_totals(const Front *front)
{
    FleetTotals totals = directory_totals(&front->directory);
    server_set_totals(front->server, totals.players, (uint32_t)max_int(totals.max_players, 1),
                      totals.rooms);
}

void front_take_report(Front *front, GameServer *server, const ServerState *state, Census *census,
                       int64_t now_us)
{
    directory_take_report(&front->directory, server, state, census, now_us);
    if (state->has_census) {
        bookings_take_census(&front->bookings, server);
        publish_totals(front);
    }
}

void front_sweep(Front *front, int64_t now_us)
{
    directory_sweep(&front->directory, now_us);
    upgrade_drain_next(&front->directory, now_us);
    bookings_sweep(&front->bookings, &front->directory, now_us);
    if (now_us >= front->next_gather_us) {
        front->next_gather_us = now_us + REPORT_INTERVAL_US;
        fleet_quick_match_gather(&front->directory, &front->bookings, now_us);
    }
    publish_totals(front);
}
