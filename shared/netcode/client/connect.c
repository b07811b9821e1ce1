#include "netcode/client/connect.h"

#include "base/scalar.h"
#include "proto/common/failure.h"
#include "proto/transport/transport.h"

#include <inttypes.h>
#include <sodium.h>

/* A datagram is repeated before its answer can be back, so that a loss costs little. The gap then
 * doubles. A resume starts at the longest, since its link may be full. */
#define FIRST_GAP_US (50 * MS_US)
#define LONGEST_GAP_US (200 * MS_US)
/* Both are short of a player's patience. */
#define QUERY_TIMEOUT_US (3500 * MS_US)
#define CONNECT_TIMEOUT_US (4 * SECOND_US)

static void start_sending(ConnectAttempt *attempt)
{
    attempt->next_send_us = attempt->context->now_us;
    attempt->send_gap_us = attempt->is_resume ? LONGEST_GAP_US : FIRST_GAP_US;
}

void connect_start(ConnectAttempt *attempt, ClientContext *context, bool is_resume)
{
    *attempt = (ConnectAttempt){.context = context,
                                .is_resume = is_resume,
                                .stage = CONNECT_QUERY,
                                .deadline_us = context->now_us + QUERY_TIMEOUT_US,
                                .first_echo = randombytes_random(),
                                .query_started_us = context->now_us,
                                .peer = NET_NO_PEER};
    start_sending(attempt);
}

void connect_cancel(ConnectAttempt *attempt)
{
    if (attempt->peer != NET_NO_PEER) {
        transport_close(attempt->context->def.transport, attempt->peer);
    }
    attempt->peer = NET_NO_PEER;
    attempt->stage = CONNECT_IDLE;
}

/* A resume will be tried again, and its address may have changed once more, so it waits less. */
static void enter_stage(ConnectAttempt *attempt, ConnectStage stage)
{
    attempt->stage = stage;
    attempt->stage_started_us = attempt->context->now_us;
    attempt->deadline_us = attempt->stage_started_us + 2 * attempt->rtt_us +
                           (attempt->is_resume ? RESUME_AFTER_US : CONNECT_TIMEOUT_US);
}

static void time_out(ConnectAttempt *attempt)
{
    const char *label = attempt->context->server_label;
    if (attempt->stage == CONNECT_QUERY) {
        failure_set(&attempt->failure, NET_ERROR_UNREACHABLE,
                    "no answer from %s: check the address, that the server is running, and that "
                    "its UDP port is open",
                    label);
    } else if (attempt->server.members >= attempt->server.max_members) {
        /* A server with not even a spare peer cannot say so itself. */
        failure_set(&attempt->failure, NET_ERROR_FULL,
                    "the server is full: its limit is %u players", attempt->server.max_members);
    } else {
        failure_set(&attempt->failure, NET_ERROR_UNREACHABLE,
                    "%s answers but did not take the connection; it may have too many from your "
                    "address",
                    label);
    }
    attempt->stage = CONNECT_FAILED;
}

static void send_queries(const ConnectAttempt *attempt)
{
    const ClientContext *context = attempt->context;
    uint32_t age_ms = (uint32_t)((context->now_us - attempt->query_started_us) / MS_US);
    for (uint32_t i = 0; i < context->addresses.count; i++) {
        net_query_send(context->def.transport, context->addresses.items[i],
                       attempt->first_echo + age_ms);
    }
}

static bool is_waiting(const ConnectAttempt *attempt)
{
    return attempt->stage > CONNECT_IDLE && attempt->stage < CONNECT_DONE;
}

void connect_update(ConnectAttempt *attempt)
{
    const ClientContext *context = attempt->context;
    if (is_waiting(attempt) && context->now_us >= attempt->deadline_us) {
        time_out(attempt);
    }
    if (!is_waiting(attempt) || attempt->has_reply || context->now_us < attempt->next_send_us) {
        return;
    }
    if (attempt->stage == CONNECT_QUERY) {
        send_queries(attempt);
    } else {
        hello_send(context->def.transport, attempt->address, &attempt->hello);
    }
    attempt->next_send_us = context->now_us + attempt->send_gap_us;
    attempt->send_gap_us = min_int(2 * attempt->send_gap_us, LONGEST_GAP_US);
}

static bool check_version(ConnectAttempt *attempt)
{
    const NetGame *game = &attempt->context->game.def;
    const NetServerInfo *server = &attempt->server;
    return (server->protocol == NET_PROTOCOL_VERSION && server->game_id == game->id) ||
           failure_set(&attempt->failure, NET_ERROR_VERSION,
                       "version mismatch: the server runs %s %s (protocol %u, simulation "
                       "%016" PRIx64 ") and you run %s (protocol %d, simulation %016" PRIx64
                       "); install the same one",
                       game->name, server->version, server->protocol, server->game_id,
                       game->version, NET_PROTOCOL_VERSION, game->id);
}

/* Returns false for a reply to a query that this attempt never sent. */
static bool receive_query_reply(ConnectAttempt *attempt, NetAddress from, const NetServerInfo *info)
{
    const ClientContext *context = attempt->context;
    int64_t rtt_us =
        context->now_us - attempt->query_started_us - (info->echo - attempt->first_echo) * MS_US;
    if (rtt_us < 0 || attempt->stage != CONNECT_QUERY) {
        return rtt_us >= 0; /* the answer to a repeat is no junk */
    }
    attempt->server = *info;
    attempt->rtt_us = min_int(rtt_us, SECOND_US); /* it may have lain unread, at either end */
    if (!check_version(attempt)) {
        attempt->stage = CONNECT_FAILED;
        return true;
    }
    attempt->address = from;
    attempt->hello = hello_start(&attempt->handshake, &context->def.key, info->cookie);
    attempt->peer = transport_connect(context->def.transport, from, info->cookie);
    enter_stage(attempt, CONNECT_TRANSPORT);
    start_sending(attempt);
    return true;
}

void connect_on_disconnected(ConnectAttempt *attempt)
{
    attempt->peer = NET_NO_PEER;
    attempt->stage = CONNECT_FAILED;
    failure_set(&attempt->failure, NET_ERROR_LOST, "the connection to the server was lost");
}

static bool check_trust(ConnectAttempt *attempt)
{
    NetClientDef *def = &attempt->context->def;
    NetFingerprint found = net_key_fingerprint(&attempt->handshake.remote_static);
    NetFingerprint *expected = &def->server_fingerprint;
    if (expected->text[0] == '\0' && def->hooks.trust == NULL) {
        *expected = found;
    }
    if (expected->text[0] != '\0' && memcmp(expected, &found, NET_FINGERPRINT_LENGTH) != 0) {
        return failure_set(&attempt->failure, NET_ERROR_UNTRUSTED,
                           "the server's key is %s, and not the expected %.24s", found.text,
                           expected->text);
    }
    char text[sizeof attempt->failure.text] = "the server's key is not trusted";
    return def->hooks.trust == NULL ||
           def->hooks.trust(def->hooks.context, &found, text, sizeof text) ||
           failure_set(&attempt->failure, NET_ERROR_UNTRUSTED, "%s", text);
}

static void send_join(ConnectAttempt *attempt)
{
    ClientContext *context = attempt->context;
    uint8_t buffer[WireJoin_size];
    ByteWriter payload = BYTE_WRITER(buffer);
    context->join.is_automatic = attempt->is_resume;
    protobuf_encode(WireJoin_fields, &context->join, &payload);
    if (hello_finish(&attempt->handshake, attempt->handshake_number, written_bytes(&payload),
                     context->def.transport, attempt->peer)) {
        attempt->channel =
            secure_channel_open(&attempt->handshake, context->def.transport, attempt->peer);
        attempt->stage = CONNECT_DONE;
    } else {
        failure_no_memory(&attempt->failure);
        attempt->stage = CONNECT_FAILED;
    }
}

/* The connect's answer and the hello's reply come in either order. */
static void finish_if_ready(ConnectAttempt *attempt)
{
    if (attempt->stage != CONNECT_HANDSHAKE || !attempt->has_reply) {
        return;
    }
    if (!check_trust(attempt)) {
        attempt->stage = CONNECT_FAILED;
    } else if (attempt->stage == CONNECT_HANDSHAKE) { /* or else the hook has left */
        send_join(attempt);
    }
}

void connect_on_connected(ConnectAttempt *attempt)
{
    attempt->rtt_us =
        min_int(attempt->rtt_us, attempt->context->now_us - attempt->stage_started_us);
    enter_stage(attempt, CONNECT_HANDSHAKE);
    finish_if_ready(attempt);
}

/* Returns false for a reply that is not to this attempt's hello. */
static bool receive_hello_reply(ConnectAttempt *attempt, const HelloReply *reply)
{
    if (attempt->has_reply) {
        return reply->number == attempt->handshake_number; /* the answer to a repeat is no junk */
    }
    if ((attempt->stage != CONNECT_TRANSPORT && attempt->stage != CONNECT_HANDSHAKE) ||
        !hello_accept_reply(&attempt->handshake, reply)) {
        return false;
    }
    attempt->has_reply = true;
    attempt->handshake_number = reply->number;
    finish_if_ready(attempt);
    return true;
}

bool connect_on_datagram(ConnectAttempt *attempt, NetAddress from, Bytes datagram)
{
    const ClientContext *context = attempt->context;
    bool is_asked = false;
    for (uint32_t i = 0; i < context->addresses.count; i++) {
        is_asked |= net_address_equal(from, context->addresses.items[i]);
    }
    NetServerInfo info;
    HelloReply reply;
    if (is_asked && net_query_read(datagram.data, datagram.size, &info)) {
        return receive_query_reply(attempt, from, &info);
    }
    return is_asked && hello_read_reply(datagram, &reply) && receive_hello_reply(attempt, &reply);
}
