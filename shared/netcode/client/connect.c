#include "netcode/client/connect.h"

#include "proto/mismatch.h"

/* Short of a player's patience. */
#define CONNECT_TIMEOUT_US (4 * SECOND_US)

void dial_start(Dial *dial, const ClientConfig *config, const char *resume_room, int64_t now_us)
{
    *dial = (Dial){.config = config,
                   .stage = DIAL_QUERY,
                   .query = query_start(config->server, now_us),
                   .peer = NO_PEER};
    text_copy(dial->resume_room, sizeof dial->resume_room, resume_room);
}

void dial_cancel(Dial *dial)
{
    if (dial->peer != NO_PEER) {
        link_close(dial->config->link, dial->peer);
    }
    dial->peer = NO_PEER;
    dial->stage = DIAL_IDLE;
}

/* A resume will be tried again, and its address may have changed once more, so it waits less. */
static void enter_stage(Dial *dial, DialStage stage, int64_t now_us)
{
    dial->stage = stage;
    dial->entered_us = now_us;
    dial->deadline_us = now_us + 2 * dial->rtt_us +
                        (dial->resume_room[0] != '\0' ? RESUME_AFTER_US : CONNECT_TIMEOUT_US);
}

static void give_up(Dial *dial, Failure failure)
{
    dial->stage = DIAL_FAILED;
    dial->failure = failure;
}

void dial_update(Dial *dial, int64_t now_us)
{
    const ClientConfig *config = dial->config;
    if (dial->stage == DIAL_QUERY && !query_update(&dial->query, config->link, now_us)) {
        fail(&dial->error,
             "no answer from %s: check the address, that the server is running, and that its "
             "UDP port is open",
             config->server_label);
        give_up(dial, FAILURE_UNREACHABLE);
    } else if ((dial->stage == DIAL_CONNECT || dial->stage == DIAL_HANDSHAKE) &&
               now_us >= dial->deadline_us) {
        /* A server with not even a spare slot cannot say so itself. */
        bool is_full = dial->server.players >= dial->server.max_players;
        if (is_full) {
            fail(&dial->error, "the server is full: its limit is %u players",
                 dial->server.max_players);
        } else {
            fail(&dial->error,
                 "%s answers but did not take the connection; it may have too many from your "
                 "address",
                 config->server_label);
        }
        give_up(dial, is_full ? FAILURE_FULL : FAILURE_UNREACHABLE);
    }
}

static Build own_build(const Dial *dial)
{
    return (Build){CAROM_VERSION, PROTOCOL_VERSION, dial->config->catalog->simulation_id};
}

bool dial_on_datagram(Dial *dial, Address from, Bytes datagram, int64_t now_us)
{
    ServerInfo info;
    int64_t rtt_us = 0;
    if (!query_accept(&dial->query, from, datagram, now_us, &info, &rtt_us)) {
        return false;
    }
    if (dial->stage != DIAL_QUERY) {
        return true; /* the answer to a repeat */
    }
    dial->server = info;
    dial->rtt_us = min_int(rtt_us, SECOND_US); /* it may have lain unread, at either end */
    if (builds_match(own_build(dial), (Build){info.version, info.protocol, info.simulation_id},
                     &dial->error)) {
        dial->peer = link_connect(dial->config->link, from, info.cookie);
        enter_stage(dial, DIAL_CONNECT, now_us);
    } else {
        give_up(dial, FAILURE_VERSION);
    }
    return true;
}

static void send_handshake(Dial *dial, Bytes payload)
{
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter message = BYTE_WRITER(buffer);
    if (noise_write(&dial->handshake, payload, &message)) {
        link_send(dial->config->link, dial->peer, LANE_CONTROL, written_bytes(&message));
    }
}

void dial_on_connected(Dial *dial, int64_t now_us)
{
    dial->rtt_us = min_int(dial->rtt_us, now_us - dial->entered_us);
    enter_stage(dial, DIAL_HANDSHAKE, now_us);
    dial->handshake = channel_start_handshake(true, &dial->config->key);
    send_handshake(dial, (Bytes){0});
}

void dial_on_disconnected(Dial *dial)
{
    dial->peer = NO_PEER;
    fail(&dial->error, "the connection to the server was lost");
    give_up(dial, FAILURE_LOST);
}

static void send_join(Dial *dial)
{
    const Catalog *catalog = dial->config->catalog;
    Join join = dial->config->join;
    Build build = own_build(dial);
    join.protocol = build.protocol;
    join.simulation_id = build.simulation_id;
    text_copy(join.version, sizeof join.version, build.version);
    text_copy(join.resume_room, sizeof join.resume_room, dial->resume_room);
    join.known_tables_count = (pb_size_t)min_int(catalog->count, COUNT_OF(join.known_tables));
    for (pb_size_t i = 0; i < join.known_tables_count; i++) {
        join.known_tables[i] = catalog->tables[i]->hash;
    }
    uint8_t buffer[Join_size];
    ByteWriter payload = BYTE_WRITER(buffer);
    control_encode(Join_fields, &join, &payload);
    send_handshake(dial, written_bytes(&payload));
}

bool dial_on_message(Dial *dial, Lane lane, Bytes message)
{
    uint8_t ignored[MAX_MESSAGE_BYTES];
    if (dial->stage != DIAL_HANDSHAKE || lane != LANE_CONTROL ||
        !noise_read(&dial->handshake, message, &BYTE_WRITER(ignored))) {
        return false;
    }
    const ClientObserver *observer = &dial->config->observer;
    Fingerprint fingerprint = key_fingerprint(&dial->handshake.remote_static);
    fail(&dial->error, "the server's key is not trusted");
    if (observer->trust == NULL ||
        !observer->trust(observer->context, &fingerprint, &dial->error)) {
        give_up(dial, FAILURE_KEY);
        return true;
    }
    send_join(dial);
    dial->channel = channel_open(&dial->handshake);
    dial->stage = DIAL_DONE;
    return true;
}
