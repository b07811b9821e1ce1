#include "tests/fuzz/mock_server.h"

#include "netcode/server/connection.h"
#include "proto/compress.h"
#include "proto/hello.h"
#include "proto/query.h"
#include "proto/transport/transport.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_SCRIPT_STEPS = 64, MAX_TICKS = 400 };

typedef struct MockServer {
    NetSim *network;
    NetTransport *transport;
    NetKeyPair key;
    NetPeer peer;
    Handshake handshake;
    ServerConnection connection; /* only its channel is used */
    bool is_open;
    ByteReader unsent; /* of the snapshot */
    NetTransport *client_transport;
    Client *client;
    Frame frame;
    bool has_frame;
    int64_t now_us;
} MockServer;

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    MockServer *server = context;
    NetServerInfo info = {.protocol = NET_PROTOCOL_VERSION, .game_id = fuzz_game.def.id};
    Hello hello;
    HelloReply reply = {0};
    if (query_read_request((Bytes){data, size}, &info.echo)) {
        query_send_reply(server->transport, from, &info);
    } else if (hello_read((Bytes){data, size}, &hello) &&
               hello_answer(&server->handshake, &server->key, &hello, &reply)) {
        hello_send_reply(server->transport, from, &reply);
    }
}

static bool on_admit(void *context, NetAddress from, uint32_t cookie)
{
    (void)context;
    (void)from;
    (void)cookie;
    return true;
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)address;
    MockServer *server = context;
    server->peer = peer;
    server->is_open = false;
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)channel;
    MockServer *server = context;
    uint8_t ignored[NET_MAX_PACKET_SIZE];
    Bytes message = hello_read_finish((Bytes){data, size}, &(uint32_t){0});
    if (peer == server->peer && !server->is_open &&
        noise_read(&server->handshake, message, &BYTE_WRITER(ignored))) {
        server->is_open = true;
        server->connection.channel =
            secure_channel_open(&server->handshake, server->transport, peer);
    }
}

static void on_disconnected(void *context, NetPeer peer)
{
    MockServer *server = context;
    server->is_open &= peer != server->peer;
}

static void advance(MockServer *server, uint64_t ticks)
{
    const NetTransportHandler handler = {server,       on_datagram, on_admit,
                                         on_connected, on_packet,   on_disconnected};
    for (; ticks > 0; ticks--) {
        server->now_us += TICK_US;
        net_sim_set_time(server->network, server->now_us);
        client_update(server->client, server->now_us);
        server->has_frame = client_frame(server->client, server->now_us, &server->frame);
        transport_poll(server->transport, server->now_us, &handler);
    }
}

static void send_block(MockServer *server)
{
    static uint8_t buffer[2 * SNAPSHOT_BLOCK_SIZE];
    ByteWriter packed = BYTE_WRITER(buffer);
    size_t size = (size_t)min_int((int64_t)server->unsent.rest.size, SNAPSHOT_BLOCK_SIZE);
    compress_block(read_span(&server->unsent, size), &packed);
    server_connection_send_long(&server->connection, WIRE_BLOCK, written_bytes(&packed));
}

/* Fills in the header's sizes too. The result lasts until the next call. */
static Bytes assemble_snapshot(ByteReader part, WireSnapshot *header)
{
    static const uint8_t zeros[UINT16_MAX];
    static uint8_t buffer[2 * UINT16_MAX];
    Bytes inputs = read_part(&part);
    Bytes level = read_part(&part);
    size_t zero_count = read_uint(&part, 2);
    header->inputs_bytes = (uint32_t)inputs.size;
    header->level_bytes = (uint32_t)(level.size + zero_count);
    header->state_bytes = (uint32_t)part.rest.size;
    ByteWriter plain = BYTE_WRITER(buffer);
    write_bytes(&plain, inputs.data, inputs.size);
    write_bytes(&plain, level.data, level.size);
    write_bytes(&plain, zeros, zero_count);
    write_bytes(&plain, part.rest.data, part.rest.size);
    return written_bytes(&plain);
}

static void start_snapshot(MockServer *server, ByteReader part)
{
    WireToClient message = {WireToClient_snapshot_tag, {.snapshot = {0}}};
    Bytes overrides = read_part(&part);
    server->unsent = (ByteReader){assemble_snapshot(part, &message.kind.snapshot)};
    pb_istream_t stream = pb_istream_from_buffer(overrides.data, overrides.size);
    pb_decode_ex(&stream, WireSnapshot_fields, &message.kind.snapshot, PB_DECODE_NOINIT);
    server_connection_send(&server->connection, &message);
    send_block(server);
}

static void send_long_message(MockServer *server, ByteReader part)
{
    WireContent content = (WireContent)read_uint(&part, 1);
    server_connection_send_long(&server->connection, content, part.rest);
}

static void run_step(MockServer *server, MockStepKind kind, Bytes part)
{
    if (kind == MOCK_WAIT || !server->is_open) {
        advance(server, read_uint(&(ByteReader){part}, 1));
    } else if (kind == MOCK_LONG_MESSAGE) {
        send_long_message(server, (ByteReader){part});
    } else if (kind == MOCK_SNAPSHOT) {
        start_snapshot(server, (ByteReader){part});
    } else if (kind == MOCK_NEXT_BLOCK) {
        send_block(server);
    } else if (kind == MOCK_DISCONNECT) {
        transport_close(server->transport, server->peer);
        server->is_open = false;
    } else if (part.size <= MAX_UNRELIABLE_SIZE) {
        secure_channel_send(&server->connection.channel,
                            kind == MOCK_RELIABLE ? NET_CHANNEL_RELIABLE : NET_CHANNEL_UNRELIABLE,
                            part);
    }
    advance(server, 1);
}

static Input decide(void *context, const View *view)
{
    (void)context;
    return (Input){(uint16_t)(view->tick * 7 % AXIS_MAX)};
}

static bool trust(void *context, const NetFingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

static void on_verified(void *context, const World *before, const TickInputs *inputs, uint64_t hash)
{
    (void)context;
    (void)inputs;
    (void)hash;
    view_of_world(before, &(View){0});
}

static void on_desynced(void *context, const NetDesync *desync)
{
    (void)context;
    char text[1024];
    net_desync_text(desync, text, sizeof text);
}

static void set_up(MockServer *server)
{
    *server = (MockServer){net_sim_create(1, NULL), .key = net_key_generate()};
    server->transport = net_sim_transport_create(server->network, net_address_ipv4(1, 1), 16);
    server->client_transport =
        net_sim_transport_create(server->network, net_address_ipv4(2, 1), NET_CLIENT_PEERS);
    const ClientConfig config = {
        .transport = server->client_transport,
        .catalog = &fuzz_catalog,
        .server = server->transport->address,
        .key = server->key,
        .trust.trusts = trust,
        .controller.decide = decide,
        .hashes = {.verified = on_verified, .desynced = on_desynced},
    };
    server->client = client_create(&config, 0);
    advance(server, 4);
    assert(server->is_open);
}

static void tear_down(MockServer *server)
{
    client_free(server->client);
    net_transport_destroy(server->client_transport);
    net_transport_destroy(server->transport);
    net_sim_destroy(server->network);
}

ClientStatus mock_server_run(ByteReader steps)
{
    MockServer server;
    set_up(&server);
    for (int step = 0; step < MAX_SCRIPT_STEPS && steps.rest.size > 0 && !steps.failed &&
                       server.now_us < MAX_TICKS * (int64_t)TICK_US;
         step++) {
        MockStepKind kind = read_uint(&steps, 1) % MOCK_STEP_KIND_COUNT;
        run_step(&server, kind, read_part(&steps));
    }
    ClientStatus status = *client_status(server.client);
    if (server.has_frame) {
        exercise_frame(status.table, &server.frame, status.seat, &status.roster, status.qualities);
    }
    exercise_room_words(&status);
    tear_down(&server);
    status.table = NULL;
    return status;
}
