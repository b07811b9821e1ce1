#include "netcode/client/connection.h"

#include "proto/transport/transport.h"

/* Connecting costs little and takes three round trips, so it starts before the player is alarmed.
 */
#define RECONNECT_AFTER_US (RESUME_AFTER_US / 2)

#define GIVE_UP_AFTER_US (600 * SECOND_US)

void client_connection_open(ClientConnection *connection, ClientContext *context,
                            ConnectionHandler handler)
{
    *connection =
        (ClientConnection){.context = context, .handler = handler, .channel.peer = NET_NO_PEER};
    connect_start(&connection->attempt, context, false);
}

void client_connection_drop(ClientConnection *connection, int64_t wait_us)
{
    connection->retry_us = connection->context->now_us + wait_us;
    if (client_connection_has_channel(connection)) {
        transport_close(connection->channel.transport, connection->channel.peer);
    }
    connection->channel.peer = NET_NO_PEER;
}

void client_connection_close(ClientConnection *connection)
{
    client_connection_drop(connection, 0);
    connect_cancel(&connection->attempt);
    connection->is_closed = true;
}

void client_connection_send(ClientConnection *connection, const WireToServer *message)
{
    if (client_connection_has_channel(connection)) {
        wire_send(&connection->channel, WireToServer_fields, message);
    }
}

void client_connection_send_inputs(ClientConnection *connection, Bytes plain)
{
    if (client_connection_has_channel(connection)) {
        secure_channel_send(&connection->channel, NET_CHANNEL_UNRELIABLE, plain);
    }
}

static void take_over_if_done(ClientConnection *connection)
{
    ConnectAttempt *attempt = &connection->attempt;
    if (attempt->stage != CONNECT_DONE) {
        return;
    }
    client_connection_drop(connection, 0);
    connection->channel = attempt->channel;
    connection->rtt_us = attempt->rtt_us;
    connection->heard_us = connection->context->now_us;
    connection->context->status.server = attempt->server;
    attempt->peer = NET_NO_PEER;
    connect_cancel(attempt);
    connection->handler.opened(connection->handler.context);
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    ClientConnection *connection = context;
    NetDrops *drops = &connection->context->status.stats.drops;
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter plain = BYTE_WRITER(buffer);
    if (peer == connection->attempt.peer) {
        drops->forged++; /* a server sends no packet before the join */
    } else if (peer == connection->channel.peer &&
               secure_channel_unseal(&connection->channel, channel, (Bytes){data, size}, &plain,
                                     drops)) {
        connection->heard_us = connection->context->now_us;
        connection->is_lost = false;
        connect_cancel(&connection->attempt);
        connection->handler.packet(connection->handler.context, channel, written_bytes(&plain));
    }
}

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    ClientConnection *connection = context;
    connection->context->status.stats.drops.junk +=
        !connect_on_datagram(&connection->attempt, from, (Bytes){data, size});
    take_over_if_done(connection);
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)address;
    ClientConnection *connection = context;
    if (peer == connection->attempt.peer) {
        connect_on_connected(&connection->attempt);
        take_over_if_done(connection);
    }
}

static void on_disconnected(void *context, NetPeer peer)
{
    ClientConnection *connection = context;
    if (peer == connection->attempt.peer) {
        connect_on_disconnected(&connection->attempt);
    } else if (peer == connection->channel.peer) {
        connection->channel.peer = NET_NO_PEER;
    }
}

static void report_failure(const ClientConnection *connection, const NetFailure *failure)
{
    connection->handler.failed(connection->handler.context, failure);
}

static void watch_first_join(const ClientConnection *connection)
{
    static const NetFailure lost = {NET_ERROR_LOST, "the connection to the server was lost"};
    if (connection->attempt.stage == CONNECT_FAILED) {
        report_failure(connection, &connection->attempt.failure);
    } else if (connection->attempt.stage == CONNECT_IDLE &&
               !client_connection_has_channel(connection)) {
        report_failure(connection, &lost);
    }
}

static void resume(ClientConnection *connection)
{
    static const NetFailure gone = {
        NET_ERROR_LOST, "the connection was lost, and the server has not answered for 10 minutes"};
    ConnectAttempt *attempt = &connection->attempt;
    int64_t now_us = connection->context->now_us;
    connection->lost_us = connection->is_lost ? connection->lost_us : now_us;
    connection->is_lost |= !client_connection_has_channel(connection) ||
                           now_us - connection->heard_us >= RESUME_AFTER_US;
    bool has_failed = attempt->stage == CONNECT_FAILED;
    if (has_failed && (attempt->failure.error == NET_ERROR_VERSION ||
                       attempt->failure.error == NET_ERROR_UNTRUSTED)) {
        report_failure(connection, &attempt->failure);
    } else if (has_failed && now_us - connection->lost_us >= GIVE_UP_AFTER_US) {
        report_failure(connection, &gone);
    } else if (has_failed || (attempt->stage == CONNECT_IDLE && now_us >= connection->retry_us)) {
        connect_cancel(attempt);
        connect_start(attempt, connection->context, true);
        connect_update(attempt);
    }
}

void client_connection_update(ClientConnection *connection)
{
    const NetTransportHandler handler = {connection,   on_datagram, NULL,
                                         on_connected, on_packet,   on_disconnected};
    int64_t now_us = connection->context->now_us;
    transport_poll(connection->context->def.transport, now_us, &handler);
    if (connection->is_closed) {
        return;
    }
    connect_update(&connection->attempt);
    int64_t silence_us = now_us - connection->heard_us;
    if (client_connection_has_channel(connection) &&
        (silence_us >= SILENCE_TIMEOUT_US || connection->channel.is_broken)) {
        client_connection_drop(connection, 0);
    }
    if (!connection->can_resume) {
        watch_first_join(connection);
    } else if (!client_connection_has_channel(connection) || silence_us >= RECONNECT_AFTER_US) {
        resume(connection);
    }
}
