#include "server/core/door.h"

#include "base/log.h"
#include "proto/invite.h"
#include "proto/mismatch.h"
#include "server/core/departure.h"

#include <sodium.h>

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

/* Through hashes, so that the time taken tells nothing of the password or its length. */
static bool is_password(const Password *password, const char *tried)
{
    uint8_t a[crypto_hash_sha256_BYTES];
    uint8_t b[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(a, (const uint8_t *)password->text, strlen(password->text));
    crypto_hash_sha256(b, (const uint8_t *)tried, strlen(tried));
    return sodium_memcmp(a, b, sizeof a) == 0;
}

/* REASON_UNKNOWN if there is nothing against the request itself. */
static Reason check_join(const Server *server, const Join *join, Guest *guest, Error *error)
{
    const ServerConfig *config = &server->config;
    if (!builds_match((Build){join->version, join->protocol, join->simulation_id},
                      (Build){CAROM_VERSION, PROTOCOL_VERSION, config->catalog->simulation_id},
                      error)) {
        return REASON_VERSION;
    }
    if (config->password.text[0] != '\0' && !is_password(&config->password, join->password)) {
        fail(error, join->password[0] != '\0' ? "wrong password" : "the server needs a password");
        return REASON_PASSWORD;
    }
    return name_parse(join->name, guest->name, error) ? REASON_UNKNOWN : REASON_BAD_REQUEST;
}

/* `old` is a guest that would leave if this one were admitted, or NULL. */
static bool has_space_for(const Server *server, const Guest *guest, const Guest *old, Error *error)
{
    const ServerConfig *config = &server->config;
    if (server->stats.players + server->stats.held_places - (old != NULL) >= config->max_players) {
        return fail(error, "the server is full: its limit is %u players", config->max_players);
    }
    uint32_t neighbours = 0;
    for (const Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        for (const Guest *other = room->guests; other != NULL; other = other->next_in_room) {
            neighbours += other != old && other->address.host == guest->address.host;
        }
    }
    return neighbours < config->max_per_address ||
           fail(error, "the server is full for your address: its limit is %u players from one",
                config->max_per_address);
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
    server->stats.refusals++;
    log_info("%s refused: %s", address_text(guest->address).text, error->text);
    departure_dismiss(server, guest, reason, error->text);
}

/* Returns whether the guest got a place; if not, it has been refused and freed. */
static bool place_newcomer(Server *server, Guest *guest, const Guest *old, const Join *join)
{
    Placement placement = {.reason = REASON_FULL};
    bool is_watching_on =
        join->spectate && lobby_find_room(&server->lobby, join->resume_room) != NULL;
    if (server->is_draining && !is_watching_on) {
        placement.reason = REASON_SHUTDOWN;
        fail(&placement.refusal, "the server is about to stop, and starts no new match");
    } else if (has_space_for(server, guest, old, &placement.refusal)) {
        placement = lobby_place(&server->lobby, join);
    }
    if (placement.room == NULL) {
        refuse(server, guest, placement.reason, &placement.refusal);
        return false;
    }
    randombytes_buf(&guest->place_id, sizeof guest->place_id);
    welcome(server, guest, join, &placement);
    room_add(placement.room, guest);
    return true;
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
    static const char replaced[] = "you connected again from somewhere else";
    Join join;
    Error error = {"the request to join is malformed"};
    Reason reason = control_decode(Join_fields, payload, &join)
                        ? check_join(server, &join, guest, &error)
                        : REASON_BAD_REQUEST;
    if (reason != REASON_UNKNOWN) {
        refuse(server, guest, reason, &error);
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
    } else if (!place_newcomer(server, guest, old, &join)) {
        return;
    }
    if (old != NULL) {
        departure_dismiss(server, old, REASON_REPLACED, replaced);
    }
}

void door_handshake(Server *server, Guest *guest, Lane lane, Bytes message)
{
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter payload = BYTE_WRITER(buffer);
    /* Each message costs a key agreement before it can be judged. */
    static const Rate handshake_rate = {.interval_us = SECOND_US, .burst = 4};
    if (!allowance_take(&guest->packets, handshake_rate, server->now_us)) {
        server->stats.drops.over_rate++;
        return;
    }
    if (lane != LANE_CONTROL || !noise_read(&guest->handshake, message, &payload)) {
        server->stats.drops.forged++;
        return;
    }
    if (guest->handshake.messages_done == NOISE_MESSAGES) {
        guest->channel = channel_open(&guest->handshake);
        guest->packets = (Allowance){0};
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
