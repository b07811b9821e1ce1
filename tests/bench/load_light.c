#include "tests/bench/load_light.h"

#include "base/clock.h"
#include "base/memory.h"
#include "game/netcode.h"
#include "netcode/client/connect.h"
#include "netcode/client/input_history.h"
#include "proto/carom/messages.h"
#include "proto/transport/transport.h"
#include "server/hosting/udp_batch.h"
#include "tests/bench/load_process.h"
#include "tests/bench/load_socket.h"

/* Of its inputs over the server's tick. */
enum { MIN_LEAD_TICKS = 3, MAX_LEAD_TICKS = 8 };

typedef struct LightClient {
    ClientContext context;
    ConnectAttempt attempt;
    InputHistory history; /* from the first snapshot on */
    uint8_t stream;
    uint32_t random;
    float hand, hand_speed, target;
} LightClient;

struct LightClients {
    NetTransport *transport;
    UdpBatch *batch;
    Traffic *traffic;
    uint32_t count;
    LightClient clients[MAX_SHARING];
    LightClient *by_peer[MAX_SHARING];
};

static void send_message(LightClients *group, LightClient *client, const WireToServer *message)
{
    size_t size = 0;
    pb_get_encoded_size(&size, WireToServer_fields, message);
    flow_add(&group->traffic->up[NET_CHANNEL_RELIABLE], size + NOISE_TAG_BYTES);
    wire_send(&client->attempt.channel, WireToServer_fields, message);
}

static void start_stream(LightClient *client, const WireSnapshot *header)
{
    static const Input unknown[MAX_SEATS];
    input_history_release(&client->history);
    if (header->slot == NET_NO_SLOT ||
        !input_history_init(&client->history, &client->context.game, &client->context.def.allocator,
                            header->slot_count)) {
        load_fail("a light client had no seat");
    }
    input_history_start(&client->history, header->slot, header->tick, unknown);
    client->stream = (uint8_t)header->stream;
}

static void receive_message(LightClients *group, LightClient *client, Bytes plain)
{
    WireToClient message;
    if (!protobuf_decode(WireToClient_fields, plain, &message) ||
        message.which_kind == WireToClient_disconnect_tag) {
        load_fail("the server sent a light client away");
    }
    if (message.which_kind == WireToClient_snapshot_tag) {
        start_stream(client, &message.kind.snapshot);
    } else if (message.which_kind == WireToClient_qualities_tag) {
        send_message(group, client,
                     &(WireToServer){WireToServer_reception_tag,
                                     .kind.reception = wire_reception(&client->attempt.channel)});
    }
}

static void receive_ticks(LightClient *client, Bytes plain)
{
    ConfirmPacket packet;
    if (client->history.game != NULL && tick_packet_stream(plain) == client->stream &&
        input_history_read(&client->history, plain, &packet)) {
        input_history_confirm(&client->history, &packet);
    }
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    LightClients *group = context;
    LightClient *client = group->by_peer[peer];
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter plain = BYTE_WRITER(buffer);
    if (!secure_channel_unseal(&client->attempt.channel, channel, (Bytes){data, size}, &plain,
                               &(NetDrops){0})) {
        load_fail("a light client could not unseal a packet");
    }
    flow_add(&group->traffic->down[channel], size);
    if (channel == NET_CHANNEL_RELIABLE) {
        receive_message(group, client, written_bytes(&plain));
    } else {
        receive_ticks(client, written_bytes(&plain));
    }
}

/* Each client takes only the replies to its own datagrams. */
static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    LightClients *group = context;
    for (LightClient *client = group->clients; client < group->clients + group->count; client++) {
        connect_on_datagram(&client->attempt, from, (Bytes){data, size});
        if (client->attempt.peer != NET_NO_PEER) {
            group->by_peer[client->attempt.peer] = client;
        }
    }
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)address;
    connect_on_connected(&((LightClients *)context)->by_peer[peer]->attempt);
}

/* The hand goes from one random place to the next, as a damped spring would, with a tremor. */
static Input move_hand(LightClient *client)
{
    if (random_below(&client->random, TICKS_PER_SECOND) == 0) {
        client->target = random_between(&client->random, 0, AXIS_MAX);
    }
    client->hand_speed = client->hand_speed * 0.72f + (client->target - client->hand) * 0.03f +
                         random_between(&client->random, -1.5f, 1.5f);
    client->hand = clampf(client->hand + client->hand_speed, 0, AXIS_MAX);
    return (Input){(uint16_t)client->hand};
}

static void send_inputs(LightClients *group, LightClient *client)
{
    InputHistory *history = &client->history;
    uint32_t lead = history->own_until - history->confirmed_until;
    for (int64_t goal = clamp_int(lead + 1, MIN_LEAD_TICKS, MAX_LEAD_TICKS); lead < goal; lead++) {
        Input input = move_hand(client);
        input_history_add_own(history, &input);
    }
    uint8_t buffer[MAX_UNRELIABLE_SIZE];
    ByteWriter plain = BYTE_WRITER(buffer);
    input_history_write_packet(history, client->stream, &plain);
    secure_channel_send(&client->attempt.channel, NET_CHANNEL_UNRELIABLE, written_bytes(&plain));
    flow_add(&group->traffic->up[NET_CHANNEL_UNRELIABLE],
             plain.size + NET_MAX_PACKET_SIZE - MAX_UNRELIABLE_SIZE);
}

void light_clients_update(LightClients *group, int64_t now_us)
{
    for (uint32_t i = 0; i < group->count; i++) {
        group->clients[i].context.now_us = now_us;
    }
    udp_batch_begin(group->batch);
    transport_poll(group->transport, now_us,
                   &(NetTransportHandler){group, on_datagram, NULL, on_connected, on_packet});
    for (LightClient *client = group->clients; client < group->clients + group->count; client++) {
        connect_update(&client->attempt);
        if (client->attempt.stage == CONNECT_FAILED) {
            load_fail(client->attempt.failure.text);
        }
        if (client->history.game != NULL) {
            send_inputs(group, client);
        }
    }
    transport_flush(group->transport);
    udp_batch_end(group->batch);
}

LightClients *light_clients_create(uint32_t count, const Catalog *catalog, NetAddress server,
                                   Traffic *traffic)
{
    LightClients *group = must_allocate(1, sizeof *group);
    group->transport =
        must_have(net_enet_create(&(NetEnetDef){net_address_ipv4(HOST_LOOPBACK, 0), count}, NULL));
    group->batch = udp_batch_create(net_enet_socket(group->transport), LOAD_BATCH);
    group->traffic = traffic;
    group->count = count;
    uint8_t buffer[Join_size];
    ByteWriter request = BYTE_WRITER(buffer);
    protobuf_encode(Join_fields, &(Join){"light", .is_always_ready = true}, &request);
    NetGame game = netcode_game(catalog->simulation_id);
    for (LightClient *client = group->clients; client < group->clients + count; client++) {
        NetClientDef def = net_client_def(&game, group->transport, server);
        def.request = request.data;
        def.request_size = request.size;
        NetFailure failure;
        if (!client_context_init(&client->context, &def, &failure)) {
            load_fail(failure.text);
        }
        client->context.now_us = clock_now_us();
        client->random = client->context.join.run | 1;
        connect_start(&client->attempt, &client->context, false);
    }
    return group;
}

void light_clients_free(LightClients *group)
{
    for (LightClient *client = group->clients; client < group->clients + group->count; client++) {
        if (client->history.game == NULL) {
            load_fail("a light client never joined");
        }
        send_message(group, client, &(WireToServer){WireToServer_leave_tag});
        input_history_release(&client->history);
    }
    transport_flush(group->transport);
    udp_batch_free(group->batch);
    net_transport_destroy(group->transport);
    free(group);
}
