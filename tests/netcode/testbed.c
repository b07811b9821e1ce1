#include "tests/netcode/testbed.h"

#include "base/scalar.h"
#include "base/time_units.h"

#include <stdlib.h>
#include <string.h>

/* It comes before each block. */
typedef union BlockHeader {
    size_t size;
    max_align_t alignment;
} BlockHeader;

static void *allocate_counted(void *context, size_t size)
{
    CountingHeap *heap = context;
    heap->allocations++;
    bool fails = heap->allocations == heap->failing_allocation ||
                 (heap->keeps_failing && heap->allocations > heap->failing_allocation);
    BlockHeader *header = fails ? NULL : malloc(sizeof *header + size);
    if (header == NULL) {
        return NULL;
    }
    header->size = size;
    heap->bytes += size;
    heap->peak_bytes = heap->bytes > heap->peak_bytes ? heap->bytes : heap->peak_bytes;
    return header + 1;
}

static void release_counted(void *context, void *memory)
{
    BlockHeader *header = (BlockHeader *)memory - 1;
    ((CountingHeap *)context)->bytes -= header->size;
    free(header);
}

NetAllocator counting_allocator(CountingHeap *heap)
{
    return (NetAllocator){heap, allocate_counted, release_counted};
}

void testbed_open(Testbed *testbed, uint32_t ticks_per_second, SyntheticLevel level,
                  uint32_t slot_count)
{
    memset(testbed, 0, sizeof *testbed);
    testbed->level = level;
    testbed->game = synthetic_game(ticks_per_second, level);
    testbed->start.level = (NetLevel){slot_count, &testbed->level, sizeof level};
    testbed->network = net_sim_create(1, NULL);
    testbed->def = net_server_def(&testbed->game,
                                  net_sim_transport_create(testbed->network, net_address_ipv4(1, 1),
                                                           NET_CLIENT_PEERS * MAX_TESTBED_CLIENTS));
    testbed->def.allocator = counting_allocator(&testbed->heap);
    testbed->step_us = MS_US;
}

void testbed_close(Testbed *testbed)
{
    net_server_destroy(testbed->server);
    net_transport_destroy(testbed->def.transports[0]);
    for (uint32_t i = 0; i < testbed->client_count; i++) {
        net_client_destroy(testbed->clients[i].net);
        net_transport_destroy(testbed->clients[i].def.transport);
    }
    net_sim_destroy(testbed->network);
}

/* No random input is a press. */
static void on_input(void *context, const void *state, NetTick tick, void *input)
{
    (void)state;
    (void)tick;
    TestClient *client = context;
    uint32_t size = client->testbed->level.input_size;
    if (client->hold_ticks > 0 && random_below(&client->random, client->hold_ticks) == 0) {
        for (uint32_t i = 0; i < size; i++) {
            client->input[i] = (uint8_t)random_below(&client->random, SYNTHETIC_PRESS);
        }
    }
    memcpy(input, client->input, size);
}

static void on_message(void *context, const void *data, size_t size)
{
    (void)data;
    TestClient *client = context;
    client->messages++;
    client->message_size = size;
}

static void on_started(void *context, const NetLevel *level)
{
    (void)level;
    ((TestClient *)context)->starts++;
}

static void on_desynced(void *context, const NetDesync *desync)
{
    ((TestClient *)context)->desync = *desync;
}

TestClient *testbed_add(Testbed *testbed, NetConditions conditions)
{
    TestClient *client = &testbed->clients[testbed->client_count++];
    NetTransport *transport = net_sim_transport_create(
        testbed->network, net_address_ipv4(1 + testbed->client_count, 1), NET_CLIENT_PEERS);
    net_sim_set_conditions(transport, &conditions, &conditions);
    *client = (TestClient){testbed, .random = testbed->client_count, .hold_ticks = 4};
    client->def = net_client_def(&testbed->game, transport, testbed->def.transports[0]->address);
    client->def.hooks = (NetClientHooks){client, on_input, .message = on_message,
                                         .started = on_started, .desynced = on_desynced};
    client->def.allocator = counting_allocator(&client->heap);
    return client;
}

static void start_server(Testbed *testbed)
{
    testbed->server = net_server_create(&testbed->def, testbed->now_us, &testbed->failure);
    if (testbed->server != NULL) {
        testbed->room = net_room_create(testbed->server, &testbed->start, &testbed->failure);
    }
}

static void update_client(TestClient *client, int64_t now_us)
{
    if (client->net == NULL && client->failure.error == NET_OK) {
        client->net = net_client_create(&client->def, now_us, &client->failure);
    }
    if (client->net != NULL && !client->is_frozen) {
        net_client_update(client->net, now_us);
    }
}

void testbed_run(Testbed *testbed, double seconds)
{
    if (testbed->server == NULL && testbed->failure.error == NET_OK) {
        start_server(testbed);
    }
    for (int64_t end_us = testbed->now_us + (int64_t)(seconds * SECOND_US);
         testbed->now_us < end_us;) {
        testbed->now_us += testbed->step_us;
        net_sim_set_time(testbed->network, testbed->now_us);
        if (testbed->server != NULL) {
            net_server_update(testbed->server, testbed->now_us);
        }
        for (uint32_t i = 0; i < testbed->client_count; i++) {
            update_client(&testbed->clients[i], testbed->now_us);
        }
    }
}

bool testbed_agrees(const TestClient *client, const NetRoom *room)
{
    const Testbed *testbed = client->testbed;
    NetTime time;
    if (!net_client_time(client->net, testbed->now_us, &time)) {
        return false;
    }
    NetTick tick =
        time.confirmed - time.confirmed % (uint32_t)max_int(testbed->game.save_interval, 1);
    uint64_t hash = 0;
    uint64_t truth = 0;
    return net_client_hash_at(client->net, tick, &hash) && net_room_hash_at(room, tick, &truth) &&
           hash == truth;
}
