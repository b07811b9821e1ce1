/* Pesters a server on loopback for a while, with all that needs more than a datagram: handshakes
 * that it abandons, and a connection on which it sends far over the limit.
 *
 * Usage: carom-pest PORT SECONDS */
#include "base/memory.h"
#include "netcode/client/connect.h"
#include "proto/tick_packet.h"
#include "proto/transport/enet.h"

enum { PESTS = 13, PACKETS_PER_MS = 2 };

typedef struct Pest {
    ClientConfig config;
    Dial dial;
    bool is_flooder; /* the others never answer the server's handshake */
} Pest;

static bool trust_any(void *context, const Fingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

static void on_datagram(void *context, Address from, Bytes datagram)
{
    dial_on_datagram(&((Pest *)context)->dial, from, datagram, clock_now_us());
}

static void on_connected(void *context, PeerId peer, Address address)
{
    (void)peer;
    (void)address;
    dial_on_connected(&((Pest *)context)->dial, clock_now_us());
}

static void on_message(void *context, PeerId peer, Lane lane, Bytes bytes)
{
    (void)peer;
    Pest *pest = context;
    if (pest->is_flooder) {
        dial_on_message(&pest->dial, lane, bytes);
    }
}

static void on_disconnected(void *context, PeerId peer)
{
    (void)peer;
    dial_on_disconnected(&((Pest *)context)->dial);
}

static void pester(Pest *pest)
{
    Link *link = pest->config.link;
    link_poll(link, clock_now_us(),
              &(LinkHandler){pest, on_datagram, NULL, on_connected, on_message, on_disconnected});
    dial_update(&pest->dial, clock_now_us());
    if (pest->dial.stage == DIAL_IDLE || pest->dial.stage == DIAL_FAILED) {
        dial_cancel(&pest->dial);
        dial_start(&pest->dial, &pest->config, "", clock_now_us());
    }
    for (int i = 0; pest->dial.stage == DIAL_DONE && i < PACKETS_PER_MS; i++) {
        uint8_t buffer[16];
        ByteWriter packet = BYTE_WRITER(buffer);
        input_packet_write(&(InputPacket){0}, &packet);
        channel_send(&pest->dial.channel, link, pest->dial.peer, LANE_TICK, written_bytes(&packet));
    }
    link_flush(link);
}

int main(int argc, char **argv)
{
    static Pest pests[PESTS];
    static Catalog catalog;
    int64_t port = 0;
    int64_t seconds = 0;
    if (argc != 3 || !text_to_integer(argv[1], &port) || !text_to_integer(argv[2], &seconds)) {
        return EXIT_FAILURE;
    }
    catalog_open(&catalog);
    for (int i = 0; i < PESTS; i++) {
        Link *link = must_have(
            enet_link_open(&(EnetLinkDef){{HOST_LOOPBACK, 0}, CLIENT_PEERS}, &(Error){0}));
        pests[i].config = (ClientConfig){link,
                                         &catalog,
                                         {HOST_LOOPBACK, (uint16_t)port},
                                         "the server",
                                         key_generate(),
                                         .join.room = "PEST",
                                         .observer.trust = trust_any};
        pests[i].dial.peer = NO_PEER;
        pests[i].is_flooder = i == 0;
    }
    for (int64_t end_us = clock_now_us() + seconds * SECOND_US; clock_now_us() < end_us;
         clock_sleep_us(MS_US)) {
        for (int i = 0; i < PESTS; i++) {
            pester(&pests[i]);
        }
    }
    for (int i = 0; i < PESTS; i++) {
        link_free(pests[i].config.link);
    }
    catalog_close(&catalog);
    return EXIT_SUCCESS;
}
