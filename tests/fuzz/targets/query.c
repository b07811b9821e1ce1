/* The query and its reply, which anyone can send. */
#include "proto/query.h"
#include "netcode/client/connect.h"
#include "proto/carom/network.h"
#include "tests/fuzz/fuzz.h"

/* A transport that appends its datagrams to a writer, and has no peer to connect with. */
typedef struct CaptureTransport {
    NetTransport base;
    ByteWriter *sent;
} CaptureTransport;

static void capture_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    (void)to;
    write_bytes(((CaptureTransport *)transport)->sent, data, size);
}

static NetPeer refuse_connect(NetTransport *transport, NetAddress to, uint32_t cookie)
{
    (void)transport;
    (void)to;
    (void)cookie;
    return NET_NO_PEER;
}

static const NetTransportOps capture_ops = {.send_datagram = capture_datagram,
                                            .connect = refuse_connect};

static void check_round_trip(const NetServerInfo *info)
{
    uint8_t buffer[QUERY_BYTES];
    CaptureTransport transport = {{&capture_ops}, &BYTE_WRITER(buffer)};
    query_send_reply(&transport.base, (NetAddress){0}, info);
    NetServerInfo again;
    assert(!transport.sent->failed && net_query_read(buffer, transport.sent->size, &again));
    assert(again.cookie == info->cookie && strpbrk(again.name, "\n\033") == NULL);
}

static void give_to_connecting_client(Bytes datagram)
{
    CaptureTransport transport = {{&capture_ops}};
    ClientContext context = {.def.transport = &transport.base,
                             .game = fuzz_game,
                             .now_us = SECOND_US,
                             .addresses.count = 1};
    ConnectAttempt attempt = {.context = &context, .stage = CONNECT_QUERY};
    connect_on_datagram(&attempt, context.def.server, datagram);
}

void fuzz_run(Bytes input)
{
    uint32_t echo = 0;
    NetServerInfo info;
    assert(!query_read_request(input, &echo) || input.size >= QUERY_BYTES);
    if (server_info_read(input.data, input.size, &info)) {
        check_round_trip(&info);
    }
    give_to_connecting_client(input);
}

void fuzz_write_seeds(void)
{
    CaptureTransport transport = {{&capture_ops}, &seed};
    net_query_send(&transport.base, (NetAddress){0}, 7);
    seed_keep();
    query_send_reply(&transport.base, (NetAddress){0},
                     &(NetServerInfo){7, 8, NET_PROTOCOL_VERSION, fuzz_game.def.id,
                                      .version = "1.0", .name = "Café Ж"});
    seed_keep();
}
