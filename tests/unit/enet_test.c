#include "proto/protocol.h"
#include "proto/transport/enet.h"
#include "tests/unit/check.h"

#include <enet/enet.h>

typedef struct End {
    Link *link;
    PeerId peer;
    int connects, disconnects;
    size_t received_bytes;
} End;

static bool admit(void *context, Address from, uint32_t cookie)
{
    (void)context;
    (void)from;
    (void)cookie;
    return true;
}

static void on_connected(void *context, PeerId peer, Address address)
{
    (void)address;
    End *end = context;
    end->peer = peer;
    end->connects++;
}

static void on_disconnected(void *context, PeerId peer)
{
    (void)peer;
    ((End *)context)->disconnects++;
}

static void on_message(void *context, PeerId peer, Lane lane, Bytes bytes)
{
    (void)peer;
    (void)lane;
    ((End *)context)->received_bytes += bytes.size;
}

static End open_end(uint16_t port)
{
    Error error = {0};
    End end = {enet_link_open(&(EnetLinkDef){{HOST_LOOPBACK, port}, 4}, &error)};
    cr_assert_not_null(end.link, "%s", error.text);
    return end;
}

static void poll_end(End *end)
{
    enet_link_wait(end->link, 1000);
    link_poll(end->link, 1,
              &(LinkHandler){end, NULL, admit, on_connected, on_message, on_disconnected});
}

static void await_connects(End *client, End *server, int count)
{
    for (int i = 0; i < 5000 && server->connects < count && client->disconnects == 0; i++) {
        poll_end(client);
        poll_end(server);
    }
    cr_assert_eq(server->connects, count);
}

Test(enet_link, the_next_user_of_a_port_is_not_sent_away_by_a_goodbye_to_the_last)
{
    End server = open_end(0);
    End last = open_end(0);
    uint16_t port = last.link->address.port;
    link_connect(last.link, server.link->address, 0);
    await_connects(&last, &server, 1);
    link_free(last.link);

    End next = open_end(port);
    link_connect(next.link, server.link->address, 0);
    link_close(server.link, server.peer);
    link_flush(server.link);
    await_connects(&next, &server, 2);
    cr_assert_eq(next.disconnects, 0);
    cr_assert_not(link_is_closing(server.link));
    link_free(next.link);
    link_free(server.link);
}

Test(enet_link, a_message_of_1_kib_passes_and_no_larger_one)
{
    static const size_t sizes[] = {MAX_MESSAGE_BYTES + 1, 100000, MAX_MESSAGE_BYTES};
    End server = open_end(0);
    const ENetAddress loopback = {ENET_HOST_TO_NET_32(HOST_LOOPBACK)};
    ENetHost *host = enet_host_create(&loopback, 1, LANE_COUNT, 0, 0);
    ENetPeer *peer = enet_host_connect(
        host, &(ENetAddress){loopback.host, server.link->address.port}, LANE_COUNT, 0);
    for (int i = 0; i < 5000 && server.connects == 0; i++) {
        enet_host_service(host, &(ENetEvent){0}, 0);
        poll_end(&server);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ENetPacket *packet = enet_packet_create(NULL, sizes[i], ENET_PACKET_FLAG_UNSEQUENCED);
        memset(packet->data, 0, sizes[i]);
        cr_assert_eq(enet_peer_send(peer, LANE_TICK, packet), 0);
        enet_host_flush(host);
    }
    for (int i = 0; i < 5000 && server.received_bytes == 0; i++) {
        enet_host_service(host, &(ENetEvent){0}, 0);
        poll_end(&server);
    }
    cr_assert_eq(server.received_bytes, MAX_MESSAGE_BYTES);
    enet_host_destroy(host);
    link_free(server.link);
}
