/* Two PipeTransports, joined by a pipe that delivers when it is told to. */
#include "proto/transport/pipe.h"

#include "base/text.h"
#include "base/time_units.h"
#include "tests/unit/check.h"

typedef struct End {
    PipeTransport pipes;
    Pipe pipe;
    NetTransportHandler handler;
    uint8_t sent[4096]; /* messages, each after a byte of length */
    ByteWriter outbox;
    char heard[128];
    bool has_closed;
} End;

static End client, server;
static NetTransportOps ops;
static const NetAddress address = {NET_FAMILY_IPV4, {192, 0, 2, 1}, 7};

static bool carry(void *context, NetPeer pipe, NetChannel channel, Bytes message)
{
    (void)pipe;
    (void)channel;
    write_uint(&((End *)context)->outbox, message.size, 1);
    write_bytes(&((End *)context)->outbox, message.data, message.size);
    return true;
}

static void close_pipe(void *context, NetPeer pipe)
{
    (void)pipe;
    ((End *)context)->has_closed = true;
}

static bool admit(void *context, NetAddress from, uint32_t cookie)
{
    (void)context;
    (void)from;
    return cookie == 42;
}

static void on_connected(void *context, NetPeer peer, NetAddress from)
{
    (void)peer;
    (void)from;
    text_append(((End *)context)->heard, sizeof client.heard, "connected ");
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)peer;
    text_append(((End *)context)->heard, sizeof client.heard, "%d:%.*s ", channel, (int)size,
                (const char *)data);
}

static void on_disconnected(void *context, NetPeer peer)
{
    (void)peer;
    text_append(((End *)context)->heard, sizeof client.heard, "disconnected ");
}

static void open_ends(void)
{
    ops = pipe_transport_ops("test");
    End *ends[] = {&client, &server};
    for (size_t i = 0; i < 2; i++) {
        End *end = ends[i];
        end->pipes = (PipeTransport){{&ops, 1}, {end, carry, close_pipe}, &end->pipe};
        end->handler =
            (NetTransportHandler){end, NULL, admit, on_connected, on_packet, on_disconnected};
        end->outbox = BYTE_WRITER(end->sent);
        pipe_on_opened(&end->pipes, 0, address);
    }
}

static void deliver(End *from, End *to)
{
    for (ByteReader reader = {.rest = written_bytes(&from->outbox)}; reader.rest.size > 0;) {
        pipe_on_message(&to->pipes, 0, read_span(&reader, read_uint(&reader, 1)), &to->handler);
    }
    from->outbox.size = 0;
}

static void connect_with(uint32_t cookie)
{
    cr_assert_eq(ops.connect(&client.pipes.transport, address, cookie), 0);
    deliver(&client, &server);
    deliver(&server, &client);
}

TestSuite(pipes, .init = open_ends);

Test(pipes, what_was_sent_before_a_goodbye_arrives_and_then_the_receiver_ends_the_pipe)
{
    connect_with(42);
    ops.send(&server.pipes.transport, 0, NET_CHANNEL_UNRELIABLE, "a", 1);
    ops.send(&server.pipes.transport, 0, NET_CHANNEL_RELIABLE, "b", 1);
    ops.close(&server.pipes.transport, 0);
    cr_assert(ops.is_closing(&server.pipes.transport) && !server.has_closed);
    deliver(&server, &client);
    cr_assert_str_eq(client.heard, "connected 1:a 0:b disconnected ");
    cr_assert(client.has_closed);
    pipe_on_closed(&server.pipes, 0, &server.handler);
    cr_assert_str_eq(server.heard, "connected ");
    cr_assert_not(ops.is_closing(&server.pipes.transport));
}

Test(pipes, a_connect_with_a_wrong_cookie_ends_the_pipe)
{
    connect_with(41);
    cr_assert(server.has_closed && server.heard[0] == '\0' && client.heard[0] == '\0');
}

Test(pipes, an_unknown_frame_is_counted_and_disconnects)
{
    connect_with(42);
    pipe_on_message(&server.pipes, 0, (Bytes){(const uint8_t *)"\x63", 1}, &server.handler);
    cr_assert(server.has_closed && server.pipes.bad_frames == 1);
    cr_assert_str_eq(server.heard, "connected disconnected ");
}

Test(pipes, one_that_never_connects_is_ended_after_ten_seconds)
{
    pipe_transport_update(&server.pipes, 9 * SECOND_US, &server.handler);
    cr_assert_not(server.has_closed);
    pipe_transport_update(&server.pipes, 10 * SECOND_US, &server.handler);
    cr_assert(server.has_closed && server.pipes.abandoned == 1);
}

Test(pipes, pings_measure_the_round_trip)
{
    connect_with(42);
    pipe_transport_update(&client.pipes, SECOND_US, &client.handler);
    deliver(&client, &server);
    pipe_transport_update(&client.pipes, SECOND_US + 80 * MS_US, &client.handler);
    deliver(&server, &client);
    cr_assert_eq(ops.rtt_ms(&client.pipes.transport, 0), 80);
}
