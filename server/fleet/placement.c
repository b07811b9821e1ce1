#include "server/fleet/placement.h"

#include "base/log.h"
#include "game/mode.h"
#include "proto/carom/invite.h"
#include "server/fleet/fleet_moderation.h"
#include "server/fleet/fleet_quick_match.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/quick_match.h"

#include <strings.h>

#define TICKET_LIFE_US (20 * SECOND_US)
/* How long a seat is kept for someone who has been referred, and for someone who is waiting. */
#define ARRIVAL_US (5 * SECOND_US)
#define WAITING_US SECOND_US

/* A join, while it is being decided. */
typedef struct PendingJoin {
    Front *front;
    NetJoin *join;
    const Join *request;
    NetFingerprint key;
    int64_t now_us;
    Location own; /* the place that the key has */
} PendingJoin;

/* Each holds one of the front's connections, which must never all be taken by those who wait. The
 * netcode asks about all of them in one update. */
static void keep_waiting(const PendingJoin *pending, FindingState state, uint32_t place)
{
    Front *front = pending->front;
    bool is_new = pending->join->waited_us == 0;
    if (is_new ? pending->now_us - front->round_us >= WAITING_US
               : pending->now_us != front->round_us) {
        front->round_us = pending->now_us;
        front->waiting = 0;
    }
    if (is_new && front->waiting >= front->max_waiting) {
        net_join_refuse(pending->join, NET_ERROR_FULL, "too many are waiting for a room already");
        return;
    }
    front->waiting++;
    join_send(pending->join, &(ToClient){ToClient_finding_tag, .kind.finding = {state, place}});
}

static MatchRequest match_request_of(const PendingJoin *pending)
{
    return (MatchRequest){pending->request, &pending->key, pending->front->catalog,
                          &pending->front->ratings, pending->now_us};
}

static void claim(const PendingJoin *pending, Booking *booking, const Table *table, int64_t for_us)
{
    const RatingSource *ratings = &pending->front->ratings;
    int32_t rating =
        table != NULL ? rating_source_get(ratings, table->spec.mode->name, pending->key.text) : 0;
    booking_claim(booking, &(Claim){pending->key, census_host_hash(pending->join->address), rating,
                                    pending->now_us + for_us});
}

/* As on a single server, a key has one place. */
static void end_other_place(const PendingJoin *pending, const GameServer *server)
{
    if (pending->own.server != NULL && pending->own.server != server) {
        fleet_remove(pending->own, NET_ERROR_REPLACED, "you connected again from somewhere else");
    }
}

/* The ticket's expiry is given by the front's clock. */
static void refer(const PendingJoin *pending, const GameServer *server, Ticket ticket)
{
    const ServerListing *listing = &server->listing;
    ToClient message = {ToClient_referral_tag, .kind.referral.port = listing->address.port};
    Referral *referral = &message.kind.referral;
    text_copy(referral->host, sizeof referral->host, net_address_host_text(listing->address).text);
    text_copy(referral->key, sizeof referral->key, listing->key.text);
    text_copy(referral->certificate, sizeof referral->certificate, server->state.certificate);
    ticket.expires_us += server->state.clock_us - server->heard_us;
    ticket_issue(&ticket, &server->keys.tickets, &pending->join->key, referral);
    join_send(pending->join, &message);
    net_join_refuse(pending->join, NET_OK, "");
    end_other_place(pending, server);
    pending->front->referrals++;
    log_event(&(LogEvent){"referral",
                          {{"key", pending->key.text},
                           {"address", net_address_host_text(pending->join->address).text},
                           {"room", ticket.room},
                           {"server", listing->name}}},
              "%s (%s) is sent to room %s on %s", net_address_text(pending->join->address).text,
              pending->key.text, ticket.room, listing->name);
}

/* Whether the server is silent, or has turned this player from the room since its last census. */
static bool is_in_doubt(const PendingJoin *pending, const GameServer *server, const char *code)
{
    return !game_server_is_in_touch(server, pending->now_us) ||
           (strcmp(code, pending->request->turned_from) == 0 &&
            server->census_us <= pending->now_us - pending->join->waited_us);
}

/* Returns false if it has refused the join. */
static bool check_address(const PendingJoin *pending)
{
    const Front *front = pending->front;
    if (pending->own.member != NULL ||
        bookings_find_claim(&front->bookings, &pending->key) != NULL) {
        return true;
    }
    uint32_t host = census_host_hash(pending->join->address);
    uint32_t count = bookings_count_host(&front->bookings, host);
    for (const GameServer *each = front->directory.servers; each != NULL; each = each->next) {
        count += census_count_host(&each->census, host);
    }
    if (count >= front->max_per_address) {
        Error why;
        fail(&why, "the server is full for your address: its limit is %u players from one",
             front->max_per_address);
        net_join_refuse(pending->join, NET_ERROR_FULL, why.text);
    }
    return count < front->max_per_address;
}

static void send_to_open_room(const PendingJoin *pending, Location place)
{
    const GameServer *server = place.server;
    const char *code = place.room->report.code;
    if (is_in_doubt(pending, server, code) || server->listing.address.port == 0) {
        keep_waiting(pending, FINDING_ROOM, 0);
        return;
    }
    if (!server->is_compatible || (game_server_is_draining(server) && place.member == NULL)) {
        keep_waiting(pending, FINDING_MOVE, 0);
        return;
    }
    if (place.room->table != NULL && place.member == NULL && !pending->request->spectate) {
        Booking *booking = bookings_find(&pending->front->bookings, code);
        booking = booking != NULL ? booking : bookings_add(&pending->front->bookings, code);
        booking->state = BOOKING_OPEN;
        booking->server = server->listing.key;
        claim(pending, booking, place.room->table, ARRIVAL_US);
    }
    Ticket ticket = {.expires_us = pending->now_us + TICKET_LIFE_US};
    text_copy(ticket.room, sizeof ticket.room, code);
    refer(pending, server, ticket);
}

/* Whether a player who is referred now would find the room still allowed, and its reservation. */
static bool is_ready_to_open(const PendingJoin *pending, const Booking *booking,
                             const GameServer *server)
{
    const Front *front = pending->front;
    return game_server_takes_players(server, pending->now_us) &&
           !is_in_doubt(pending, server, booking->code) &&
           booking->ends_us - pending->now_us >=
               min_int(2 * SECOND_US, server->state.claim_us / 4) &&
           (server->state.policy == front->directory.policy ||
            server_find_reservation(front->server, booking->code) == NULL);
}

static void send_to_booked_room(const PendingJoin *pending, Booking *booking, bool may_open)
{
    Front *front = pending->front;
    const GameServer *server = booking->state == BOOKING_ALLOCATED
                                   ? directory_find_key(&front->directory, &booking->server)
                                   : NULL;
    bool is_ready = server != NULL && is_ready_to_open(pending, booking, server);
    if (may_open) {
        claim(pending, booking, booking->public_table, is_ready ? ARRIVAL_US : WAITING_US);
    }
    if (booking->state < BOOKING_ALLOCATED && may_open) {
        booking->ends_us = pending->now_us + WAITING_US;
    }
    if (is_ready) {
        Ticket ticket = {.expires_us = min_int(pending->now_us + TICKET_LIFE_US, booking->ends_us),
                         .is_booked = true,
                         .may_open = may_open};
        text_copy(ticket.room, sizeof ticket.room, booking->code);
        text_copy(ticket.public_table, sizeof ticket.public_table,
                  booking->public_table != NULL ? booking->public_table->spec.name : "");
        refer(pending, server, ticket);
    } else if (front->is_full && booking->state < BOOKING_ALLOCATED) {
        keep_waiting(pending, FINDING_SERVER, bookings_waiting(&front->bookings, booking));
    } else {
        keep_waiting(pending, FINDING_ROOM, 0);
    }
}

/* `booking` is NULL, or is left over from a room of this code that has closed, and is used again.
 */
static void book_room(const PendingJoin *pending, const char *code, bool is_public,
                      Booking *booking)
{
    Front *front = pending->front;
    const Reservation *reserved = server_find_reservation(front->server, code);
    Error error;
    const Table *table = reserved != NULL ? server_find_table(front->server, reserved->setup.mode,
                                                              reserved->setup.table, &error)
                                          : server_find_table(front->server, pending->request->mode,
                                                              pending->request->table, &error);
    if (table == NULL) {
        net_join_refuse(pending->join, NET_ERROR_NO_LEVEL, error.text);
    } else {
        booking = booking != NULL ? booking : bookings_add(&front->bookings, code);
        booking->state = BOOKING_WANTED;
        booking->public_table = is_public ? table : NULL;
        booking->opener_host = census_host_hash(pending->join->address);
        send_to_booked_room(pending, booking, true);
    }
}

/* Someone who may not open a room has been sent to wait for it, and nobody has opened it. */
static bool has_timed_out(const PendingJoin *pending, const Booking *booking)
{
    return booking->state == BOOKING_ALLOCATED && booking->claim_count == 0 &&
           strcmp(booking->code, pending->request->turned_from) == 0;
}

static void place_by_code(const PendingJoin *pending)
{
    const Front *front = pending->front;
    char code[ROOM_CODE_SIZE];
    Error error;
    if (!room_code_parse(pending->request->room, code, &error)) {
        net_join_refuse(pending->join, NET_ERROR_BAD_REQUEST, error.text);
        return;
    }
    Location open = directory_find_room(&front->directory, code);
    Booking *booking = bookings_find(&front->bookings, code);
    bool may_open = matchmaking_may_open(pending->request, code, &error) ||
                    server_find_reservation(front->server, code) != NULL;
    if (open.room != NULL) {
        send_to_open_room(pending, open);
    } else if (booking != NULL && booking->state != BOOKING_OPEN &&
               (may_open || !has_timed_out(pending, booking))) {
        send_to_booked_room(pending, booking, may_open);
    } else if (may_open) {
        book_room(pending, code, false, booking);
    } else {
        net_join_refuse(pending->join, NET_ERROR_NO_ROOM, error.text);
    }
}

static void book_public_room(const PendingJoin *pending)
{
    enum { LENGTH = 5 };
    const Front *front = pending->front;
    char code[ROOM_CODE_SIZE];
    do {
        room_code_generate(code);
        code[LENGTH] = '\0';
    } while (directory_find_room(&front->directory, code).room != NULL ||
             bookings_find(&front->bookings, code) != NULL ||
             server_find_reservation(front->server, code) != NULL);
    book_room(pending, code, true, NULL);
}

/* Someone who waits keeps their booking, but takes a seat in an open room if no server is free. */
static void place_by_quick_match(const PendingJoin *pending)
{
    Front *front = pending->front;
    MatchRequest wanted = match_request_of(pending);
    Booking *own = bookings_find_claim(&front->bookings, &pending->key);
    bool keeps_own = own != NULL && own->state != BOOKING_OPEN && own->public_table != NULL &&
                     strcmp(own->code, pending->request->turned_from) != 0 &&
                     quick_match_wants(front->catalog, own->public_table, pending->request);
    if (own != NULL) {
        booking_unclaim(own, &pending->key);
    }
    Vacancy found = {0};
    if (!keeps_own || (front->is_full && own->state < BOOKING_ALLOCATED)) {
        found = fleet_quick_match_find(&front->directory, &front->bookings, &wanted, keeps_own);
    }
    if (found.open.room != NULL) {
        send_to_open_room(pending, found.open);
    } else if (keeps_own || found.booking != NULL) {
        send_to_booked_room(pending, keeps_own ? own : found.booking, true);
    } else {
        book_public_room(pending);
    }
}

static void place_spectator(const PendingJoin *pending)
{
    MatchRequest wanted = match_request_of(pending);
    Location busiest = fleet_quick_match_busiest(&pending->front->directory, &wanted);
    if (busiest.room != NULL) {
        send_to_open_room(pending, busiest);
    } else {
        net_join_refuse(pending->join, NET_ERROR_NO_ROOM, "there is no public match to watch");
    }
}

/* Whether the key has a place that fits what it asks for. A room that has been opened again
 * elsewhere, while its server was lost, does not count. */
static bool has_own_place(const PendingJoin *pending)
{
    const Join *request = pending->request;
    const CensusRoom *room = pending->own.room;
    if (room == NULL || pending->own.member->came_to_watch != request->spectate ||
        directory_find_room(&pending->front->directory, room->report.code).room != room) {
        return false;
    }
    return strcmp(request->resume_room, room->report.code) == 0 ||
           (request->room[0] != '\0'
                ? strcasecmp(request->room, room->report.code) == 0
                : room->table != NULL && pending->own.server->is_compatible &&
                      quick_match_wants(pending->front->catalog, room->table, request));
}

static void place_newcomer(const PendingJoin *pending)
{
    const Join *request = pending->request;
    Location former = directory_find_room(&pending->front->directory, request->resume_room);
    if (former.room != NULL) {
        send_to_open_room(pending, former);
    } else if (request->room[0] != '\0') {
        place_by_code(pending);
    } else if (request->spectate) {
        place_spectator(pending);
    } else {
        place_by_quick_match(pending);
    }
}

static void on_join(void *context, NetJoin *join, const Join *request, int64_t now_us)
{
    Front *front = context;
    PendingJoin pending = {front, join, request, net_key_fingerprint(&join->key), now_us};
    pending.own = directory_find_member(&front->directory, &pending.key);
    if (!front->directory.is_complete) {
        keep_waiting(&pending, FINDING_ROOM, 0);
    } else if (has_own_place(&pending)) {
        send_to_open_room(&pending, pending.own);
    } else if (check_address(&pending)) {
        place_newcomer(&pending);
    }
}

static void on_each_room(void *context, RoomVisit *visit, void *visit_context)
{
    fleet_each_room(&((Front *)context)->directory, visit, visit_context);
}

FrontHooks placement_hooks(Front *front)
{
    return (FrontHooks){front, on_join, on_each_room};
}
