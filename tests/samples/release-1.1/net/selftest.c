/* The sync test, and then a match in virtual time on a bad simulated network. */
#include "snakes.h"

#include <stdio.h>
#include <string.h>

enum { CLIENTS = 3, LATE_JOIN_MS = 8000, DESYNC_MS = 12000, PAUSE_MS = 20000, END_MS = 22000 };

static void wander(void *context, const void *state, NetTick tick, void *input)
{
    (void)state;
    uint32_t *random = context;
    *random = *random * 1664525 + tick;
    ((Input *)input)->direction = (uint8_t)(*random >> 28);
}

static bool change_seed(void *context, void *state)
{
    (void)context;
    ((Board *)state)->random++;
    return true;
}

static bool check_client(NetClient *client, const NetRoom *room, uint64_t desyncs)
{
    const NetClientStats *stats = &net_client_status(client)->stats;
    const Board *board = net_client_state_at(client, net_room_tick(room));
    bool is_same = board != NULL && memcmp(board, net_room_state(room), sizeof *board) == 0;
    printf("%d rollbacks, %d desyncs, %d repairs: %s state as the server's\n",
           (int)stats->rollbacks, (int)stats->desyncs, (int)stats->repairs,
           is_same ? "the same" : "NOT the same");
    return is_same && stats->rollbacks > 0 && stats->desyncs == desyncs &&
           stats->repairs == desyncs;
}

int run_selftest(void)
{
    NetFailure failure;
    NetSyncTestDef sync_test = net_sync_test_def(&snakes_game, MAX_SNAKES);
    if (net_sync_test(&sync_test, NULL, &failure) != NET_OK) {
        return report_failure(&failure);
    }
    const NetConditions bad = {.rtt_ms = 150, .jitter_ms = 15, .loss_percent = 5};
    uint32_t random = 1;
    NetSim *network = net_sim_create(1, NULL);
    NetTransport *hub = net_sim_transport_create(network, net_address_ipv4(1, 7000), 16);
    net_sim_set_conditions(hub, &bad, &bad);
    NetServerDef server_def = net_server_def(&snakes_game, hub);
    NetServer *server = net_server_create(&server_def, 0, NULL);
    NetRoom *room = net_room_create(server, &(NetStart){.level.slot_count = MAX_SNAKES}, NULL);
    NetTransport *transports[CLIENTS];
    NetClient *clients[CLIENTS];
    for (uint32_t i = 0; i < CLIENTS; i++) {
        transports[i] =
            net_sim_transport_create(network, net_address_ipv4(2 + i, 1), NET_CLIENT_PEERS);
        NetClientDef def = net_client_def(&snakes_game, transports[i], hub->address);
        def.hooks = (NetClientHooks){.context = &random, .input = wander};
        clients[i] = net_client_create(&def, i == 2 ? LATE_JOIN_MS * 1000 : 0, NULL);
    }
    for (int64_t ms = 0; ms < END_MS; ms++) {
        net_sim_set_time(network, ms * 1000);
        net_room_set_paused(room, ms >= PAUSE_MS); /* so that the clients hear of its last tick */
        net_server_update(server, ms * 1000);
        for (int i = 0; i < (ms < LATE_JOIN_MS ? CLIENTS - 1 : CLIENTS); i++) {
            net_client_update(clients[i], ms * 1000);
        }
        if (ms == DESYNC_MS) {
            net_client_corrupt(clients[0], change_seed, NULL);
        }
    }
    bool has_passed = true;
    for (int i = 0; i < CLIENTS; i++) {
        has_passed &= check_client(clients[i], room, i == 0);
        net_client_destroy(clients[i]);
        net_transport_destroy(transports[i]);
    }
    net_server_destroy(server);
    net_transport_destroy(hub);
    net_sim_destroy(network);
    return has_passed ? 0 : 1;
}
