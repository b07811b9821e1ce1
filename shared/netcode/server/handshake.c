#include "netcode/server/handshake.h"

#include "base/log.h"
#include "base/memory.h"
#include "netcode/server/admission.h"
#include "netcode/server/disconnect.h"
#include "server/lobby/listing.h"

#include <sodium.h>

/* Short of the silence after which either end gives up. */
#define AWAIT_WARDEN_US (3 * SECOND_US)

static const char replaced[] = "you connected again from somewhere else";

void door_answer(Server *server, Address from, Bytes datagram)
{
    const ServerConfig *config = &server->config;
    ServerInfo info = {
        .protocol = PROTOCOL_VERSION,
        .simulation_id = config->catalog->simulation_id,
        .players = (uint16_t)server->stats.players,
        .max_players = (uint16_t)config->max_players,
        .rooms = (uint16_t)server->lobby.room_count,
        .ticks = (uint32_t)server->stats.ticks,
        .has_password = config->password.text[0] != '\0',
        .version = CAROM_VERSION,
    };
    if (!query_read_request(datagram, &info.echo)) {
        server->stats.drops.junk++;
        return;
    }
    /* A client would spend its time on a connect that this server will not take. */
    if (server->is_shutting_down) {
        return;
    }
    info.cookie = cookie_make(&server->cookie_key, from, server->now_us);
    text_copy(info.name, sizeof info.name, config->name);
    uint8_t buffer[QUERY_BYTES];
    ByteWriter reply = BYTE_WRITER(buffer);
    query_write_reply(&info, &reply);
    link_send_datagram(config->link, from, written_bytes(&reply));
}

bool door_check_cookie(Server *server, Address from, uint32_t cookie)
{
    bool is_good = cookie_is_good(&server->cookie_key, from, server->now_us, cookie);
    server->stats.drops.bad_cookies += !is_good;
    return is_good && !server->is_shutting_down;
}

/* Comes before the room's snapshot. */
static void welcome(Server *server, Guest *guest, const Join *join, const Placement *placement)
{
    const Room *room = placement->room;
    ToClient message = {.which_kind = ToClient_welcome_tag};
    Welcome *greeting = &message.kind.welcome;
    text_copy(greeting->room, sizeof greeting->room, room->code);
    greeting->opened = placement->opened;
    greeting->server_run = server->run;
    greeting->place = guest->place_id;
    greeting->resumed = placement->resumed;
    greeting->is_private = room->is_private;
    greeting->table_hash = room_table(room)->hash;
    guest_tell(guest, &message);

    for (pb_size_t i = 0; i < join->known_tables_count; i++) {
        guest->stream.has_table |= join->known_tables[i] == greeting->table_hash;
    }
    if (guest->name[0] == '\0') {
        text_copy(guest->name, sizeof guest->name, "Player");
    }
    guest->wants_seat = !join->spectate;
    guest->run = join->run;
    guest->heard_us = server->now_us;
    guest->is_admitted = true;
    server->stats.players++;
    server->stats.resumes += placement->resumed;
    log_info("%s %s room %s as %s", address_text(guest->address).text,
             placement->resumed ? "is back in" : "joined", room->code, guest->name);
}

static void refuse(Server *server, Guest *guest, Reason reason, const Error *error)
{
    server->stats.refusals[reason]++;
    log_info("%s refused: %s", address_text(guest->address).text, error->text);
    departure_dismiss(server, guest, reason, error->text);
}

/* The guest is admitted, left to wait, or refused and freed. */
static void place_newcomer(Server *server, Guest *guest, const Join *join)
{
    Guest *old = lobby_find_guest(&server->lobby, guest_key(guest));
    Placement placement = {0};
    placement.reason = vet_newcomer(server, guest, old, join, &placement.refusal);
    if (placement.reason == REASON_NONE && guest->waiting_join == NULL) {
        guest->heard_us = server->now_us;
        placement.reason = vet_join_rate(server, guest, &placement.refusal);
    }
    if (placement.reason == REASON_NONE) {
        placement = lobby_place(&server->lobby, join);
    }
    if (placement.room != NULL) {
        randombytes_buf(&guest->place_id, sizeof guest->place_id);
        welcome(server, guest, join, &placement);
        room_add(placement.room, guest);
        if (old != NULL) {
            departure_dismiss(server, old, REASON_REPLACED, replaced);
        }
    } else if (!placement.may_change || server->now_us - guest->heard_us >= AWAIT_WARDEN_US) {
        refuse(server, guest, placement.reason, &placement.refusal);
    } else if (guest->waiting_join == NULL) {
        guest->waiting_join = memcpy(must_allocate(1, sizeof *join), join, sizeof *join);
    }
}

void door_retry_waiting(Server *server)
{
    for (PeerId peer = 0;
         server->config.access.allows_room != NULL && peer < server->config.link->max_peers;
         peer++) {
        Guest *guest = server->guests[peer];
        if (guest != NULL && !guest->is_admitted && guest->waiting_join != NULL) {
            place_newcomer(server, guest, guest->waiting_join);
        }
    }
}

/* A try that was slower than its client's next, or the return of a client whose player has since
 * gone on from another. */
static bool is_outdated(const Guest *guest, const Join *join, const Guest *old)
{
    bool is_automatic = join->resume_room[0] != '\0';
    return old->number > guest->number ||
           (is_automatic && guest_is_connected(old) && old->run != join->run);
}

static void admit(Server *server, Guest *guest, Bytes payload)
{
    Join join;
    Error error = {"the request to join is malformed"};
    Reason reason = control_decode(Join_fields, payload, &join)
                        ? vet_join(server, guest, &join, &error)
                        : REASON_BAD_REQUEST;
    if (reason == REASON_NONE && join.list_rooms) {
        reason = vet_join_rate(server, guest, &error);
    }
    if (reason != REASON_NONE) {
        refuse(server, guest, reason, &error);
        return;
    }
    if (join.list_rooms) {
        listing_send(server, guest);
        departure_dismiss(server, guest, REASON_LISTED, "");
        return;
    }
    /* A place belongs to a key, not to an address. */
    Guest *old = lobby_find_guest(&server->lobby, guest_key(guest));
    if (old != NULL && is_outdated(guest, &join, old)) {
        departure_dismiss(server, guest, REASON_REPLACED, replaced);
        return;
    }
    if (old != NULL && lobby_room_suits(&server->lobby, old->room, &join) &&
        old->wants_seat != join.spectate) {
        guest->place_id = old->place_id;
        guest->is_restored = old->is_restored;
        welcome(server, guest, &join, &(Placement){.room = old->room, .resumed = true});
        room_replace(old->room, old, guest);
        departure_dismiss(server, old, REASON_REPLACED, replaced);
    } else {
        place_newcomer(server, guest, &join);
    }
}

void door_handshake(Server *server, Guest *guest, Lane lane, Bytes message)
{
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter payload = BYTE_WRITER(buffer);
    /* Each message costs a key agreement before it can be judged. */
    static const Rate handshake_rate = {.interval_us = SECOND_US, .burst = 4};
    if (!token_bucket_take(&guest->packets, handshake_rate, server->now_us)) {
        server->stats.drops.over_rate++;
        return;
    }
    if (guest->waiting_join != NULL) {
        return;
    }
    if (lane != LANE_CONTROL || !noise_read(&guest->handshake, message, &payload)) {
        server->stats.drops.forged++;
        return;
    }
    if (guest->handshake.messages_done == NOISE_MESSAGES) {
        guest->channel = channel_open(&guest->handshake);
        guest->packets = (TokenBucket){0};
        admit(server, guest, written_bytes(&payload));
        return;
    }
    ByteWriter reply = BYTE_WRITER(buffer);
    if (noise_write(&guest->handshake, (Bytes){0}, &reply)) {
        link_send(guest->link, guest->peer, LANE_CONTROL, written_bytes(&reply));
    } else {
        server->stats.drops.forged++;
    }
}
