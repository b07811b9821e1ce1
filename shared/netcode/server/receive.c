#include "netcode/server/receive.h"

#include "netcode/server/disconnect.h"
#include "netcode/server/handshake.h"
#include "netcode/server/prefetch.h"
#include "netcode/server/stream.h"
#include "proto/common/failure.h"
#include "proto/transport/transport.h"

enum { BATCH_PACKETS = 16, MAX_BATCHED_SIZE = 128 };

/* One poll of a transport. Small tick packets wait in a batch, so that what they touch can be
 * fetched from memory for all at once. Any other packet, and a disconnection, end the batch first.
 */
typedef struct Poll {
    Listener *listener;
    uint32_t count;
    ServerConnection *connections[BATCH_PACKETS];
    size_t sizes[BATCH_PACKETS];
    uint8_t packets[BATCH_PACKETS][MAX_BATCHED_SIZE];
} Poll;

static void report_desync(NetServer *server, NetMember *member, NetTick tick)
{
    const NetServerHooks *hooks = &server->def.hooks;
    server->stats.desyncs++;
    if (hooks->desynced != NULL) {
        hooks->desynced(hooks->context, member, tick);
    } else {
        logger_write(&server->def.logger, NET_LOG_WARNING, "%s desynced at tick %u",
                     net_address_text(member->address).text, tick);
    }
}

static void receive_from_member(NetServer *server, NetMember *member, const WireToServer *message)
{
    const NetServerHooks *hooks = &server->def.hooks;
    if (message->which_kind == WireToServer_reception_tag) {
        stats_count_reception(&member->stats, message->kind.reception);
    } else if (message->which_kind == WireToServer_progress_tag) {
        stream_note_progress(member, &message->kind.progress);
    } else if (message->which_kind == WireToServer_game_tag && hooks->message != NULL) {
        hooks->message(hooks->context, member, message->kind.game.bytes, message->kind.game.size);
    } else if (message->which_kind == WireToServer_repair_tag &&
               stream_request_repair(member, &message->kind.repair)) {
        report_desync(server, member, message->kind.repair.tick);
    }
}

/* A reliable message cannot be dropped in silence, so one too many ends the connection. */
static void refuse_flood(NetServer *server, ServerConnection *connection)
{
    NetFailure refusal;
    failure_set(&refusal, NET_ERROR_RATE, "too many messages: the limit is %d a second",
                (int)server->packet_rate.burst);
    server->stats.drops.over_rate++;
    if (connection->member != NULL) {
        net_member_remove(connection->member, refusal.error, refusal.text);
    } else {
        disconnect_with_reason(server, connection, refusal.error, refusal.text);
    }
}

static void receive_reliable(NetServer *server, ServerConnection *connection, Bytes plain)
{
    WireToServer message;
    if (!token_bucket_take(&connection->messages, server->packet_rate, server->now_us)) {
        refuse_flood(server, connection);
    } else if (!protobuf_decode(WireToServer_fields, plain, &message)) {
        server->stats.drops.malformed++;
    } else if (message.which_kind == WireToServer_leave_tag) {
        disconnect_on_leave(server, connection);
    } else if (connection->member != NULL) {
        receive_from_member(server, connection->member, &message);
    }
}

static void receive_packet(NetServer *server, ServerConnection *connection, NetChannel channel,
                           Bytes sealed)
{
    if (connection->phase == CONNECTION_HANDSHAKE) {
        handshake_receive(server, connection, channel, sealed);
        return;
    }
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter plain = BYTE_WRITER(buffer);
    if (!secure_channel_unseal(&connection->channel, channel, sealed, &plain,
                               &server->stats.drops)) {
        return;
    }
    /* Only authentic packets count, or a forger could use up a player's rate. */
    if (channel != NET_CHANNEL_RELIABLE &&
        !token_bucket_take(&connection->packets, server->packet_rate, server->now_us)) {
        server->stats.drops.over_rate++;
        return;
    }
    connection->heard_us = server->now_us;
    if (channel == NET_CHANNEL_RELIABLE) {
        receive_reliable(server, connection, written_bytes(&plain));
    } else if (connection->member != NULL) {
        stream_receive(connection->member, written_bytes(&plain));
    }
}

/* A tick packet calls no hook and closes nothing, so none of the batch's connections can end. */
static void end_batch(Poll *poll)
{
    prefetch_for_packets(poll->connections, poll->count);
    for (uint32_t i = 0; i < poll->count; i++) {
        receive_packet(poll->listener->server, poll->connections[i], NET_CHANNEL_UNRELIABLE,
                       (Bytes){poll->packets[i], poll->sizes[i]});
    }
    poll->count = 0;
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    Poll *poll = context;
    ServerConnection *connection = &poll->listener->peers[peer]->connection;
    bool may_wait = channel == NET_CHANNEL_UNRELIABLE && size > 0 && size <= MAX_BATCHED_SIZE;
    if (!may_wait || poll->count == BATCH_PACKETS) {
        end_batch(poll);
    }
    if (may_wait) {
        poll->connections[poll->count] = connection;
        poll->sizes[poll->count] = size;
        memcpy(poll->packets[poll->count++], data, size);
    } else {
        receive_packet(poll->listener->server, connection, channel, (Bytes){data, size});
    }
}

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    handshake_answer_datagram(((Poll *)context)->listener, from, (Bytes){data, size});
}

static bool on_admit(void *context, NetAddress from, uint32_t cookie)
{
    return handshake_check_cookie(((Poll *)context)->listener->server, from, cookie);
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    handshake_start(((Poll *)context)->listener, peer, address);
}

static void on_disconnected(void *context, NetPeer peer)
{
    Poll *poll = context;
    end_batch(poll);
    disconnect_on_loss(poll->listener->server, &poll->listener->peers[peer]->connection);
}

void listener_poll(Listener *listener)
{
    Poll poll;
    poll.listener = listener;
    poll.count = 0;
    const NetTransportHandler handler = {&poll,        on_datagram, on_admit,
                                         on_connected, on_packet,   on_disconnected};
    transport_poll(listener->transport, listener->server->now_us, &handler);
    end_batch(&poll);
}
