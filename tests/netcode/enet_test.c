#include "proto/transport/transport.h"
#include "tests/unit/check.h"

#include <enet/enet.h>

enum { HOST_LOOPBACK = 0x7F000001, CHANNELS = 2 };

typedef struct End {
    NetTransport *transport;
    NetPeer peer;
    int admits, connects, disconnects;
    size_t received_bytes;
    int64_t now_us;
} End;

static bool admit(void *context, NetAddress from, uint32_t cookie)
{
    (void)from;
    (void)cookie;
    ((End *)context)->admits++;
    return true;
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)address;
    End *end = context;
    end->peer = peer;
    end->connects++;
}

static void on_disconnected(void *context, NetPeer peer)
{
    (void)peer;
    ((End *)context)->disconnects++;
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)data;
    (void)peer;
    (void)channel;
    ((End *)context)->received_bytes += size;
}

static End open_end(uint16_t port)
{
    NetFailure failure = {0};
    End end = {net_enet_create(&(NetEnetDef){net_address_ipv4(HOST_LOOPBACK, port), 4}, &failure)};
    cr_assert_not_null(end.transport, "%s", failure.text);
    return end;
}

static void poll_end(End *end)
{
    net_transport_wait(end->transport, 1000);
    transport_poll(
        end->transport, 1 + end->now_us,
        &(NetTransportHandler){end, NULL, admit, on_connected, on_packet, on_disconnected});
}

static void await_connects(End *client, End *server, int count)
{
    for (int i = 0; i < 5000 && server->connects < count && client->disconnects == 0; i++) {
        poll_end(client);
        poll_end(server);
    }
    cr_assert_eq(server->connects, count);
}

Test(enet, the_next_user_of_a_port_is_not_sent_away_by_a_goodbye_to_the_last)
{
    End server = open_end(0);
    End last = open_end(0);
    uint16_t port = last.transport->address.port;
    transport_connect(last.transport, server.transport->address, 0);
    await_connects(&last, &server, 1);
    net_transport_destroy(last.transport);

    End next = open_end(port);
    transport_connect(next.transport, server.transport->address, 0);
    transport_close(server.transport, server.peer);
    transport_flush(server.transport);
    await_connects(&next, &server, 2);
    cr_assert_eq(next.disconnects, 0);
    cr_assert_not(net_transport_is_closing(server.transport));
    net_transport_destroy(next.transport);
    net_transport_destroy(server.transport);
}

Test(enet, a_goodbye_to_a_server_that_has_restarted_does_not_end_the_new_connection)
{
    End server = open_end(0);
    End client = open_end(0);
    NetAddress address = server.transport->address;
    NetPeer old = transport_connect(client.transport, address, 0);
    await_connects(&client, &server, 1);
    net_transport_destroy(server.transport);

    server = open_end(address.port);
    NetPeer fresh = transport_connect(client.transport, address, 0);
    await_connects(&client, &server, 1);
    transport_close(client.transport, old);
    for (int i = 0; i < 5000 && server.received_bytes < 20 && server.disconnects == 0; i++) {
        transport_send(client.transport, fresh, NET_CHANNEL_RELIABLE, (Bytes){(uint8_t[1]){0}, 1});
        poll_end(&client);
        poll_end(&server);
    }
    cr_assert(server.disconnects == 0 && server.received_bytes >= 20);
    net_transport_destroy(client.transport);
    net_transport_destroy(server.transport);
}

Test(enet, a_connect_takes_the_peer_of_a_silent_connection_if_none_is_free)
{
    End server = open_end(0);
    End clients[5];
    for (int i = 0; i < 5; i++) {
        server.now_us = i < 4 ? i : 1000000;
        clients[i] = open_end(0);
        transport_connect(clients[i].transport, server.transport->address, 0);
        await_connects(&clients[i], &server, i + 1);
    }
    cr_assert(server.disconnects == 1 && server.peer == 0);
    for (int i = 0; i < 5; i++) {
        net_transport_destroy(clients[i].transport);
    }
    net_transport_destroy(server.transport);
}

Test(enet, a_repeat_of_the_connect_that_took_the_last_peer_takes_no_other)
{
    End server = open_end(0);
    End clients[3];
    for (int i = 0; i < 3; i++) {
        clients[i] = open_end(0);
        transport_connect(clients[i].transport, server.transport->address, 0);
        await_connects(&clients[i], &server, i + 1);
    }
    uint8_t header[] = {0x0F, 0xFF}; /* from a host that has no peer yet */
    ENetProtocolConnect connect = {{ENET_PROTOCOL_COMMAND_CONNECT},
                                   .channelCount = ENET_HOST_TO_NET_32(CHANNELS),
                                   .connectID = 7};
    const ENetBuffer parts[] = {{header, sizeof header}, {&connect, sizeof connect}};
    ENetAddress address = {ENET_HOST_TO_NET_32(HOST_LOOPBACK)};
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    cr_assert_eq(enet_socket_bind(socket, &address), 0);
    address.port = server.transport->address.port;
    for (int sent = 0; sent < 2; sent++) {
        server.now_us += 1000000;
        server.admits = 0;
        cr_assert_gt(enet_socket_send(socket, &address, parts, COUNT_OF(parts)), 0);
        for (int i = 0; i < 5000 && server.admits == 0; i++) {
            poll_end(&server);
        }
        cr_assert(server.admits > 0 && server.disconnects == 0);
    }
    enet_socket_destroy(socket);
    for (int i = 0; i < 3; i++) {
        net_transport_destroy(clients[i].transport);
    }
    net_transport_destroy(server.transport);
}

Test(enet, a_message_of_1_kib_passes_and_no_larger_one)
{
    static const size_t sizes[] = {NET_MAX_PACKET_SIZE + 1, 100000, NET_MAX_PACKET_SIZE};
    End server = open_end(0);
    const ENetAddress loopback = {ENET_HOST_TO_NET_32(HOST_LOOPBACK)};
    ENetHost *host = enet_host_create(&loopback, 1, CHANNELS, 0, 0);
    ENetPeer *peer = enet_host_connect(
        host, &(ENetAddress){loopback.host, server.transport->address.port}, CHANNELS, 0);
    for (int i = 0; i < 5000 && server.connects == 0; i++) {
        enet_host_service(host, &(ENetEvent){0}, 0);
        poll_end(&server);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ENetPacket *packet = enet_packet_create(NULL, sizes[i], ENET_PACKET_FLAG_UNSEQUENCED);
        memset(packet->data, 0, sizes[i]);
        cr_assert_eq(enet_peer_send(peer, NET_CHANNEL_UNRELIABLE, packet), 0);
        enet_host_flush(host);
    }
    for (int i = 0; i < 5000 && server.received_bytes == 0; i++) {
        enet_host_service(host, &(ENetEvent){0}, 0);
        poll_end(&server);
    }
    cr_assert_eq(server.received_bytes, NET_MAX_PACKET_SIZE);
    enet_host_destroy(host);
    net_transport_destroy(server.transport);
}
