/* An ENet server with no game and no encryption: it takes what comes, every 4 ms, and sends each
 * peer one packet a tick and one reliable message a second. It is plain ENet, unless it is built
 * with BATCHED, which adds carom-server's batches of datagrams and its pool of ENet's blocks.
 *
 * Usage: bare-enet PEERS PACKET-BYTES MESSAGE-BYTES. It prints its port, which is on loopback. At
 * exit it writes to stderr how many of its ticks were over a tick late, and of how many. */
#include "tests/bench/bare_enet.h"

#include "base/clock.h"
#include "base/stop.h"
#include "game/input.h"

#ifdef BATCHED
#include "server/hosting/enet_pool.h"
#include "server/hosting/udp_batch.h"
#endif

#include <stdio.h>
#include <stdlib.h>

enum { SETTLING_TICKS = 2 * TICKS_PER_SECOND, BATCH_DATAGRAMS = 64 };

#define NAP_US (4 * MS_US)

static void drain(ENetHost *host)
{
    ENetEvent event;
    while (enet_host_service(host, &event, 0) > 0) {
        do {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                bare_configure_peer(event.peer);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                enet_packet_destroy(event.packet);
            }
        } while (enet_host_check_events(host, &event) > 0);
    }
}

static void send_tick(ENetHost *host, size_t tick, size_t packet_bytes, size_t message_bytes)
{
    static const uint8_t zeros[1024];
    for (size_t i = 0; i < host->peerCount; i++) {
        ENetPeer *peer = &host->peers[i];
        if (peer->state == ENET_PEER_STATE_CONNECTED) {
            enet_peer_send(peer, 1,
                           enet_packet_create(zeros, packet_bytes % sizeof zeros,
                                              ENET_PACKET_FLAG_UNSEQUENCED));
            if ((tick + i) % TICKS_PER_SECOND == 0) {
                enet_peer_send(peer, 0,
                               enet_packet_create(zeros, message_bytes % sizeof zeros,
                                                  ENET_PACKET_FLAG_RELIABLE));
            }
        }
    }
    enet_host_flush(host);
}

int main(int argc, char **argv)
{
#ifdef BATCHED
    enet_pool_install();
#endif
    ENetAddress address = {ENET_HOST_TO_NET_32(0x7F000001), 0};
    ENetHost *host = argc == 4 && enet_initialize() == 0
                         ? enet_host_create(&address, strtoul(argv[1], NULL, 10), 2, 0, 0)
                         : NULL;
    if (host == NULL) {
        return EXIT_FAILURE;
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 * 1024 * 1024);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, 4 * 1024 * 1024);
    stop_catch_signals();
    printf("127.0.0.1:%u\n", host->address.port);
    fflush(stdout);
    int64_t next_tick_us = clock_now_us();
    size_t tick = 0;
    size_t late_ticks = 0;
#ifdef BATCHED
    UdpBatch *batch = udp_batch_create(host->socket, BATCH_DATAGRAMS);
#endif
    while (!stop_requested()) {
#ifdef BATCHED
        udp_batch_begin(batch);
#endif
        drain(host);
        for (; clock_now_us() >= next_tick_us; next_tick_us += TICK_US) {
            late_ticks += tick >= SETTLING_TICKS && clock_now_us() - next_tick_us > TICK_US;
            send_tick(host, tick++, strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
        }
#ifdef BATCHED
        udp_batch_end(batch);
#endif
        int64_t left_us = next_tick_us - clock_now_us();
        clock_sleep_us(left_us < NAP_US ? left_us : NAP_US);
    }
    fprintf(stderr, "%zu %zu\n", late_ticks, tick - SETTLING_TICKS);
    enet_host_destroy(host);
    return EXIT_SUCCESS;
}
