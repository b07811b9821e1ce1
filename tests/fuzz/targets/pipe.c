/* The frames of a browser's pipe, at either end: the handler must see a connection open once before
 * its packets, and close once after them. */
#include "proto/transport/pipe.h"
#include "base/time_units.h"
#include "tests/fuzz/fuzz.h"

static bool is_connected, is_connecting;

static bool carry(void *context, NetPeer pipe, NetChannel channel, Bytes message)
{
    (void)context;
    assert(pipe == 0 && channel == pipe_message_channel(message));
    return message.size <= MAX_PIPE_MESSAGE_SIZE;
}

static void close_pipe(void *context, NetPeer pipe)
{
    (void)context;
    assert(pipe == 0);
}

static bool admit(void *context, NetAddress from, uint32_t cookie)
{
    (void)context;
    (void)from;
    return cookie % 2 == 0;
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)context;
    (void)address;
    assert(peer == 0 && !is_connected);
    is_connected = true;
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)context;
    (void)channel;
    assert(peer == 0 && is_connected && size <= NET_MAX_PACKET_SIZE);
    free(text_of((Bytes){data, size}));
}

static void on_disconnected(void *context, NetPeer peer)
{
    (void)context;
    assert(peer == 0 && (is_connected || is_connecting));
    is_connected = is_connecting = false;
}

void fuzz_run(Bytes input)
{
    static const NetTransportHandler handler = {NULL,         NULL,      admit,
                                                on_connected, on_packet, on_disconnected};
    NetTransportOps ops = pipe_transport_ops("fuzz");
    Pipe pipe = {0};
    PipeTransport self = {{&ops, 1}, {NULL, carry, close_pipe}, &pipe};
    is_connected = is_connecting = false;
    for (ByteReader reader = {.rest = input}; reader.rest.size > 0 && !reader.failed;) {
        uint64_t action = read_uint(&reader, 1);
        pipe_transport_update(&self, self.now_us + (int64_t)(action >> 2) * 100 * MS_US, &handler);
        if (pipe.state == PIPE_FREE) {
            pipe_on_opened(&self, 0, (NetAddress){0});
        }
        if (action % 4 == 1) {
            is_connecting |= ops.connect(&self.transport, (NetAddress){0}, 0) == 0;
        } else if (action % 4 == 2) {
            ops.close(&self.transport, 0);
            is_connected = is_connecting = false;
        } else {
            pipe_on_message(&self, 0, read_part(&reader), &handler);
        }
    }
}

void fuzz_write_seeds(void)
{
    static const uint8_t frames[][5] = {{1, 'q'}, {5}, {2, 9}, {3}, {4, 'r'}, {0, 'u'}, {7}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        write_uint(&seed, 4, 1);
        write_part(&seed, (Bytes){frames[i], sizeof frames[i]});
    }
    seed_keep();
}
