#include "base/log.h"
#include "base/memory.h"
#include "netcode/server/disconnect.h"
#include "netcode/server/handshake.h"
#include "netcode/server/stream.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/restart.h"
#include "server/lobby/rotation.h"

#include <sodium.h>

#define STALL_US (250 * MS_US)
#define TIMEOUTS_INTERVAL_US (250 * MS_US)

static const Rate packet_rate = {.interval_us = SECOND_US / 240, .burst = 240};

ServerConfig server_config(Link *link, const Catalog *catalog)
{
    return (ServerConfig){
        .link = link,
        .catalog = catalog,
        .key = key_generate(),
        .name = "Carom",
        .goodbye = "the server is shutting down",
        .max_players = 1000,
        .max_rooms = 1000,
        .max_per_address = 32,
        .idle_seconds = 30,
    };
}

Server *server_create(const ServerConfig *config, int64_t now_us)
{
    Server *server = must_allocate(1, sizeof *server);
    server->config = *config;
    server->run = randombytes_random();
    server->cookie_key = cookie_key_generate();
    server->lobby =
        (Lobby){.config = &server->config, .stats = &server->stats, .random = config->seed};
    server->guests = must_allocate(config->link->max_peers, sizeof(Guest *));
    server->stats.round_trips.first_us = 5 * MS_US;
    server->now_us = now_us;
    server->next_tick_us = now_us + TICK_US;
    return server;
}

void server_free(Server *server)
{
    if (server != NULL) {
        server_shut_down(server);
        free(server->guests);
        free(server);
    }
}

const ServerStats *server_stats(const Server *server)
{
    return &server->stats;
}

void server_tell_saved(Server *server, uint64_t room_id, uint32_t match_number)
{
    ToClient message = {.which_kind = ToClient_saved_tag, .kind.saved.match_number = match_number};
    text_copy(message.kind.saved.match_id, sizeof message.kind.saved.match_id,
              match_id_of(room_id, match_number).text);
    for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        if (room->id == room_id) {
            room_tell_all(room, &message);
        }
    }
}

static void receive_control(Server *server, Guest *guest, Bytes plain)
{
    ToServer message;
    if (!control_decode(ToServer_fields, plain, &message)) {
        server->stats.drops.malformed++;
    } else if (message.which_kind == ToServer_leave_tag) {
        departure_leave(server, guest);
    } else if (message.which_kind == ToServer_say_tag) {
        room_pass_on_chat(guest, message.kind.say.text, server->now_us);
    } else if (message.which_kind == ToServer_reception_tag) {
        link_gauge_count_reception(&guest->gauge, message.kind.reception);
    } else if (message.which_kind == ToServer_repair_tag &&
               stream_request_repair(guest, &message.kind.repair, server->now_us)) {
        server->stats.desyncs++;
        log_warning("%s in room %s desynced at tick %u", address_text(guest->address).text,
                    guest->room->code, message.kind.repair.tick);
    }
}

static void on_message(void *context, PeerId peer, Lane lane, Bytes sealed)
{
    Server *server = context;
    Guest *guest = server->guests[peer];
    Drops *drops = &server->stats.drops;
    if (!guest->is_admitted) {
        door_handshake(server, guest, lane, sealed);
        return;
    }
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter plain = BYTE_WRITER(buffer);
    if (!unseal_or_count(&guest->channel, lane, sealed, &plain, drops)) {
        return;
    }
    /* Only authentic packets count, or a forger could use up a player's allowance. */
    if (!token_bucket_take(&guest->packets, packet_rate, server->now_us)) {
        drops->over_rate++;
        return;
    }
    guest->heard_us = server->now_us;
    if (lane == LANE_TICK) {
        stream_receive(guest, written_bytes(&plain), server->now_us, server->next_tick_us, drops);
    } else {
        receive_control(server, guest, written_bytes(&plain));
    }
}

static void on_datagram(void *context, Address from, Bytes datagram)
{
    door_answer(context, from, datagram);
}

static bool on_admit(void *context, Address from, uint32_t cookie)
{
    return door_check_cookie(context, from, cookie);
}

static void on_connected(void *context, PeerId peer, Address address)
{
    Server *server = context;
    Guest *guest = must_allocate(1, sizeof *guest);
    guest->link = server->config.link;
    guest->peer = peer;
    guest->address = address;
    guest->number = server->connections++;
    guest->heard_us = server->now_us;
    guest->handshake = channel_start_handshake(false, &server->config.key);
    server->guests[peer] = guest;
}

static void on_disconnected(void *context, PeerId peer)
{
    Server *server = context;
    departure_drop(server, server->guests[peer], "the connection closed");
}

static void play_due_ticks(Server *server)
{
    for (; server->now_us >= server->next_tick_us; server->next_tick_us += TICK_US) {
        server->stats.ticks++;
        server->stats.late_ticks +=
            server->lobby.rooms != NULL && server->now_us - server->next_tick_us > TICK_US;
        for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
            restart_tend_room(server, room);
            room_step(room);
            rotation_tend(room, server->config.idle_seconds);
            room_publish(room, server->now_us);
        }
    }
}

/* The guests were not silent, and what they sent meanwhile is no flood. */
static void excuse_guests(Server *server, int64_t lost_us)
{
    for (PeerId peer = 0; peer < server->config.link->max_peers; peer++) {
        if (server->guests[peer] != NULL) {
            server->guests[peer]->heard_us += lost_us;
            token_bucket_credit(&server->guests[peer]->packets, packet_rate, lost_us);
        }
    }
    for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
            guest->heard_us += guest_is_connected(guest) ? 0 : lost_us;
        }
    }
}

/* Racing through lost time would play it unseen, so it is dropped, and play starts again with a
 * countdown. */
static void recover_from_stall(Server *server)
{
    int64_t lost_us = server->now_us - server->next_tick_us;
    server->next_tick_us = server->now_us;
    excuse_guests(server, lost_us);
    for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        room->will_interrupt = true;
    }
    if (server->lobby.rooms != NULL) {
        server->stats.stalls++;
        log_warning("the server stalled for %d ms", (int)(lost_us / MS_US));
    }
    /* Players hear of it before their queries are answered, and so keep their connections. */
    play_due_ticks(server);
    link_flush(server->config.link);
}

int64_t server_update(Server *server, int64_t now_us)
{
    const LinkHandler handler = {server,       on_datagram, on_admit,
                                 on_connected, on_message,  on_disconnected};
    server->now_us = now_us;
    if (now_us - server->next_tick_us > STALL_US) {
        recover_from_stall(server);
    }
    if (server->lobby.rooms == NULL) {
        play_due_ticks(server); /* those of an idle time, before a room can open and get them */
    }
    link_poll(server->config.link, now_us, &handler);
    play_due_ticks(server);
    if (now_us >= server->next_timeouts_us) {
        server->next_timeouts_us = now_us + TIMEOUTS_INTERVAL_US;
        door_retry_waiting(server);
        departure_check_silence(server);
    }
    link_flush(server->config.link);
    server->stats.rooms = server->lobby.room_count;
    return server->lobby.rooms != NULL ? server->next_tick_us : now_us + STALL_US / 2;
}
