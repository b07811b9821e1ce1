#include "netcode/server/handshake.h"

#include "base/scalar.h"
#include "netcode/server/join.h"
#include "proto/common/failure.h"
#include "proto/query.h"
#include "proto/transport/transport.h"

/* Each handshake message costs a key agreement before it can be judged. */
static const Rate handshake_rate = {.interval_us = SECOND_US, .burst = 4};

static uint16_t saturate(uint32_t count)
{
    return (uint16_t)min_int(count, UINT16_MAX);
}

static void answer_query(const Listener *listener, NetAddress from, uint32_t echo)
{
    NetServer *server = listener->server;
    QueryTotals own = {server->stats.connected_members, server->def.max_members,
                       server->stats.rooms};
    QueryTotals totals = server->has_totals ? server->totals : own;
    NetServerInfo info = {
        .echo = echo,
        .protocol = NET_PROTOCOL_VERSION,
        .game_id = server->game.def.id,
        .members = saturate(totals.members),
        .max_members = saturate(totals.max_members),
        .rooms = saturate(totals.rooms),
        .ticks = (uint32_t)server->stats.ticks,
        .has_password = server->password[0] != '\0',
        .is_draining = server->is_draining,
    };
    /* A client would spend its time on a connect that this server will not take. */
    if (server->is_shut_down) {
        return;
    }
    info.cookie = cookie_make(&server->cookie_key, from, server->now_us);
    string_copy(info.version, sizeof info.version, server->game.def.version);
    string_copy(info.name, sizeof info.name, server->name);
    query_send_reply(listener->transport, from, &info);
}

bool handshake_check_cookie(NetServer *server, NetAddress from, uint32_t cookie)
{
    bool is_good = cookie_is_good(&server->cookie_key, from, server->now_us, cookie);
    server->stats.drops.bad_cookies += !is_good;
    return is_good && !server->is_shut_down;
}

static void answer_hello(const Listener *listener, NetAddress from, const Hello *hello)
{
    NetServer *server = listener->server;
    if (!handshake_check_cookie(server, from, hello->cookie)) {
        return;
    }
    HelloReply reply;
    HelloResult result = pending_handshakes_answer(&server->handshakes, &server->def.key, from,
                                                   hello, server->now_us, &reply);
    server->stats.drops.over_rate += result == HELLO_OVER_LIMIT;
    server->stats.drops.forged += result == HELLO_WEAK_KEY;
    if (result == HELLO_ANSWERED) {
        hello_send_reply(listener->transport, from, &reply);
    }
}

void handshake_answer_datagram(const Listener *listener, NetAddress from, Bytes datagram)
{
    uint32_t echo = 0;
    Hello hello;
    if (query_read_request(datagram, &echo)) {
        answer_query(listener, from, echo);
    } else if (hello_read(datagram, &hello)) {
        answer_hello(listener, from, &hello);
    } else {
        listener->server->stats.drops.junk++;
    }
}

void handshake_start(Listener *listener, NetPeer peer, NetAddress address)
{
    NetServer *server = listener->server;
    PeerEntry *entry =
        server->is_shut_down ? NULL : allocator_take(&server->def.allocator, 1, sizeof *entry);
    if (entry == NULL) {
        transport_close(listener->transport, peer);
        return;
    }
    entry->connection = (ServerConnection){
        .transport = listener->transport,
        .peer = peer,
        .heard_us = server->now_us,
        .address = address,
    };
    listener->peers[peer] = entry;
}

static void open_channel(NetServer *server, ServerConnection *connection, PendingHandshake *entry)
{
    connection->phase = CONNECTION_JOINING;
    connection->number = entry->number;
    connection->key = entry->handshake.remote_static;
    connection->channel =
        secure_channel_open(&entry->handshake, connection->transport, connection->peer);
    connection->packets = (TokenBucket){0};
    connection->rtt_us = server->now_us - entry->answered_us;
    pending_handshakes_remove(&server->handshakes, entry);
}

void handshake_receive(NetServer *server, ServerConnection *connection, NetChannel channel,
                       Bytes packet)
{
    if (!token_bucket_take(&connection->packets, handshake_rate, server->now_us)) {
        server->stats.drops.over_rate++;
        return;
    }
    uint32_t number = 0;
    Bytes message = hello_read_finish(packet, &number);
    PendingHandshake *entry =
        pending_handshakes_find(&server->handshakes, connection->address, number);
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter payload = BYTE_WRITER(buffer);
    if (channel != NET_CHANNEL_RELIABLE || entry == NULL ||
        !noise_read(&entry->handshake, message, &payload)) {
        server->stats.drops.forged++;
        return;
    }
    open_channel(server, connection, entry);
    join_receive(server, connection, written_bytes(&payload));
}
