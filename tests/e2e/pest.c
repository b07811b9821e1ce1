/* Pesters a server on loopback for a while, with all that needs more than a datagram: handshakes
 * that it abandons, and a connection on which it sends far over the limit.
 *
 * Usage: carom-pest PORT SECONDS */
#include "base/clock.h"
#include "base/memory.h"
#include "game/netcode.h"
#include "proto/carom/messages.h"
#include "proto/carom/network.h"
#include "proto/transport/transport.h"
#include "tables/catalog.h"
#include "tests/netcode/rogue.h"

enum { PESTS = 13, PACKETS_PER_MS = 2 };

static void pester(Rogue *pest)
{
    rogue_update(pest, clock_now_us());
    if (pest->attempt.stage == CONNECT_FAILED) {
        connect_cancel(&pest->attempt);
        connect_start(&pest->attempt, &pest->context, false);
    }
    for (int i = 0; pest->attempt.stage == CONNECT_DONE && i < PACKETS_PER_MS; i++) {
        rogue_send_inputs(pest, 0, 0, &(Input){0});
    }
    transport_flush(pest->context.def.transport);
}

static void start_pest(Rogue *pest, const NetGame *game, NetAddress server)
{
    uint8_t buffer[Join_size];
    ByteWriter request = BYTE_WRITER(buffer);
    protobuf_encode(Join_fields, &(Join){.room = "PEST"}, &request);
    NetEnetDef socket = net_enet_client_def(server);
    NetClientDef def = net_client_def(game, must_have(net_enet_create(&socket, NULL)), server);
    def.request = request.data;
    def.request_size = request.size;
    rogue_start(pest, &def, clock_now_us());
}

int main(int argc, char **argv)
{
    static Rogue pests[PESTS];
    static Catalog catalog;
    int64_t port = 0;
    int64_t seconds = 0;
    if (argc != 3 || !text_to_integer(argv[1], &port) || !text_to_integer(argv[2], &seconds)) {
        return EXIT_FAILURE;
    }
    catalog_open(&catalog);
    NetGame game = netcode_game(catalog.simulation_id);
    for (int i = 0; i < PESTS; i++) {
        start_pest(&pests[i], &game, net_address_ipv4(HOST_LOOPBACK, (uint16_t)port));
        pests[i].ignores_handshake = i > 0;
    }
    for (int64_t end_us = clock_now_us() + seconds * SECOND_US; clock_now_us() < end_us;
         clock_sleep_us(MS_US)) {
        for (int i = 0; i < PESTS; i++) {
            pester(&pests[i]);
        }
    }
    for (int i = 0; i < PESTS; i++) {
        net_transport_destroy(pests[i].context.def.transport);
    }
    catalog_close(&catalog);
    return EXIT_SUCCESS;
}
