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

void handshake_answer_query(const Listener *listener, NetAddress from, Bytes datagram)
{
    NetServer *server = listener->server;
    NetServerInfo info = {
        .protocol = NET_PROTOCOL_VERSION,
        .game_id = server->game.def.id,
        .members = saturate(server->stats.connected_members),
        .max_members = saturate(server->def.max_members),
        .rooms = saturate(server->stats.rooms),
        .ticks = (uint32_t)server->stats.ticks,
        .has_password = server->password[0] != '\0',
        .is_draining = server->is_draining,
    };
    if (!query_read_request(datagram, &info.echo)) {
        server->stats.drops.junk++;
        return;
    }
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
        .number = server->connection_count++,
        .handshake = secure_handshake_start(false, &server->def.key),
    };
    listener->peers[peer] = entry;
}

void handshake_receive(NetServer *server, ServerConnection *connection, NetChannel channel,
                       Bytes message)
{
    Handshake *handshake = &connection->handshake;
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter payload = BYTE_WRITER(buffer);
    if (!token_bucket_take(&connection->packets, handshake_rate, server->now_us)) {
        server->stats.drops.over_rate++;
    } else if (channel != NET_CHANNEL_RELIABLE || !noise_read(handshake, message, &payload)) {
        server->stats.drops.forged++;
    } else if (handshake->messages_done < NOISE_MESSAGES) {
        connection->join_us = server->now_us; /* until the join, when the server last answered */
        server->stats.drops.forged +=
            !secure_handshake_send(handshake, connection->transport, connection->peer, (Bytes){0});
    } else {
        connection->phase = CONNECTION_JOINING;
        connection->channel =
            secure_channel_open(handshake, connection->transport, connection->peer);
        connection->packets = (TokenBucket){0};
        connection->rtt_us = server->now_us - connection->join_us;
        join_receive(server, connection, written_bytes(&payload));
    }
}
