/* A server and clients of the synthetic game, on a simulated network and in virtual time. It uses
 * only <carom/net.h>. */
#pragma once

#include "tests/netcode/synthetic.h"

enum { MAX_TESTBED_CLIENTS = NET_MAX_SLOTS + 4 };

/* Counts what the library holds, and can refuse an allocation. */
typedef struct CountingHeap {
    size_t bytes, peak_bytes;
    uint64_t allocations;
    uint64_t failing_allocation; /* counted from 1; 0 for none */
    bool keeps_failing;          /* every allocation after that one fails too */
} CountingHeap;

NetAllocator counting_allocator(CountingHeap *heap);

typedef struct Testbed Testbed;

typedef struct TestClient {
    Testbed *testbed;
    NetClientDef def;   /* change it between testbed_add and the next testbed_run */
    NetClient *net;     /* NULL before that, or if it could not be created */
    NetFailure failure; /* of the creation */
    CountingHeap heap;
    uint32_t random;
    uint32_t hold_ticks; /* on average, of each random input; 0 to play `input` as it is */
    uint8_t input[NET_MAX_INPUT_SIZE];
    bool is_frozen;
    uint32_t starts;
    NetDesync desync; /* the latest */
    uint32_t messages;
    size_t message_size; /* of the latest */
} TestClient;

struct Testbed {
    SyntheticLevel level;
    NetGame game; /* change these three before the first testbed_run */
    NetServerDef def;
    NetStart start;
    NetSim *network;
    NetServer *server; /* NULL before that, or if it could not be created; and so is the room */
    NetRoom *room;
    NetFailure failure; /* of their creation */
    CountingHeap heap;  /* the server's */
    TestClient clients[MAX_TESTBED_CLIENTS];
    uint32_t client_count;
    int64_t step_us;
    int64_t now_us;
};

/* The testbed must not move afterwards. */
void testbed_open(Testbed *testbed, uint32_t ticks_per_second, SyntheticLevel level,
                  uint32_t slot_count);
void testbed_close(Testbed *testbed);

/* A client with its own address and key, which starts in the next testbed_run. */
TestClient *testbed_add(Testbed *testbed, NetConditions conditions);

void testbed_run(Testbed *testbed, double seconds);

/* Whether the client's confirmed tick is recent, and has the hash that the room had at that tick.
 */
bool testbed_agrees(const TestClient *client, const NetRoom *room);

static inline const NetClientStatus *test_status(const TestClient *client)
{
    return net_client_status(client->net);
}

static inline const NetClientStats *test_stats(const TestClient *client)
{
    return &test_status(client)->stats;
}

static inline NetMember *test_member(const TestClient *client)
{
    return net_server_find_member(client->testbed->server, &client->def.key.public_key);
}
