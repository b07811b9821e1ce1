/* Several servers and clients in one process, on real sockets, beside the program's own ENet. */
#include "tests/netcode/synthetic.h"
#include "tests/unit/check.h"

#include <enet/enet.h>

enum { LOOPBACK = 0x7F000001, MAX_ROUNDS = 20000, ROUND_US = 2000 };

/* A server of a game of its own, and its one client. */
typedef struct Pair {
    SyntheticLevel level;
    NetGame game;
    NetTransport *server_transport, *client_transport;
    NetServer *server;
    NetRoom *room;
    NetClient *client;
    uint8_t input;
} Pair;

/* The program's own use of ENet: a host that is connected to another, and counts off to it. */
typedef struct OwnEnet {
    ENetHost *receiver, *sender;
    ENetPeer *peer;
    uint32_t sent, received;
} OwnEnet;

static void give_input(void *context, const void *state, NetTick tick, void *input)
{
    (void)state;
    (void)tick;
    *(uint8_t *)input = ((const Pair *)context)->input;
}

static void open_pair(Pair *pair, uint32_t ticks_per_second, uint8_t input)
{
    *pair = (Pair){{128U * input, input}, .input = input};
    pair->game = synthetic_game(ticks_per_second, pair->level);
    pair->game.id = input;
    NetEnetDef udp = net_enet_server_def(net_address_ipv4(LOOPBACK, 0));
    pair->server_transport = net_enet_create(&udp, NULL);
    NetServerDef server = net_server_def(&pair->game, pair->server_transport);
    pair->server = net_server_create(&server, 0, NULL);
    pair->room =
        net_room_create(pair->server, &(NetStart){{1, &pair->level, sizeof pair->level}}, NULL);

    udp = net_enet_client_def(pair->server_transport->address);
    pair->client_transport = net_enet_create(&udp, NULL);
    NetClientDef client =
        net_client_def(&pair->game, pair->client_transport, pair->server_transport->address);
    client.hooks = (NetClientHooks){pair, give_input};
    pair->client = net_client_create(&client, 0, NULL);
    cr_assert(pair->room != NULL && pair->client != NULL);
}

static void check_and_close_pair(const Pair *pair)
{
    const NetClientStatus *status = net_client_status(pair->client);
    const SyntheticState *state = net_room_state(pair->room);
    cr_assert(status->phase == NET_PHASE_RUNNING && status->stats.desyncs == 0);
    cr_assert(state->first_bytes[0] == pair->input && state->joins == 1);
    cr_assert_eq(net_drops_total(&status->stats.drops) +
                     net_drops_total(&net_server_stats(pair->server)->drops),
                 0);
    net_client_destroy(pair->client);
    net_server_destroy(pair->server);
    net_transport_destroy(pair->client_transport);
    net_transport_destroy(pair->server_transport);
}

static OwnEnet open_own_enet(void)
{
    const ENetAddress loopback = {ENET_HOST_TO_NET_32(LOOPBACK)};
    OwnEnet own = {enet_host_create(&loopback, 1, 1, 0, 0),
                   enet_host_create(&loopback, 1, 1, 0, 0)};
    cr_assert(own.receiver != NULL && own.sender != NULL);
    own.peer = enet_host_connect(own.sender, &own.receiver->address, 1, 0);
    return own;
}

static void update_own_enet(OwnEnet *own)
{
    ENetEvent event;
    if (own->peer->state == ENET_PEER_STATE_CONNECTED && own->sent == own->received) {
        enet_peer_send(own->peer, 0, enet_packet_create(&own->sent, 4, ENET_PACKET_FLAG_RELIABLE));
        own->sent++;
    }
    enet_host_service(own->sender, &event, 0);
    while (enet_host_service(own->receiver, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            require(memcmp(event.packet->data, &own->received, 4) == 0, "out of order");
            own->received++;
            enet_packet_destroy(event.packet);
        }
    }
}

/* Runs until the program's ENet and each of the pairs have got on by a good deal. */
static void run(OwnEnet *own, Pair *pairs, size_t count)
{
    static int64_t now_us;
    uint32_t received = own->received;
    uint64_t checked[2] = {0};
    for (size_t i = 0; i < count; i++) {
        checked[i] = net_client_status(pairs[i].client)->stats.hashes_checked;
    }
    for (int round = 0, done = 0; !done; round++) {
        require(round < MAX_ROUNDS, "someone is stuck");
        now_us += ROUND_US;
        update_own_enet(own);
        done = own->received > received + 100;
        for (size_t i = 0; i < count; i++) {
            net_server_update(pairs[i].server, now_us);
            net_client_update(pairs[i].client, now_us);
            done &= net_client_status(pairs[i].client)->stats.hashes_checked > checked[i] + 100;
        }
    }
}

static uint64_t own_allocations;

static void *count_allocation(size_t size)
{
    own_allocations++;
    return malloc(size);
}

Test(coexistence, two_servers_and_two_clients_leave_each_other_and_the_programs_enet_alone)
{
    cr_assert_eq(
        enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){count_allocation, free}), 0);
    OwnEnet own = open_own_enet();
    Pair pairs[2];
    open_pair(&pairs[0], 30, 1);
    open_pair(&pairs[1], 144, 2);
    run(&own, pairs, 2);
    check_and_close_pair(&pairs[1]);
    run(&own, pairs, 1);
    check_and_close_pair(&pairs[0]);

    uint64_t allocations = own_allocations;
    run(&own, NULL, 0);
    cr_assert_gt(own_allocations, allocations, "the program's allocator for ENet was replaced");
    enet_host_destroy(own.sender);
    enet_host_destroy(own.receiver);
    enet_deinitialize();
}
