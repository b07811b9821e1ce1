/* A UDP proxy that gives one real client a bad network. It works below ENet, so ENet's own
 * acknowledgements and resends suffer too. */
#include "proto/transport/delay_queue.h"
#include "proto/transport/enet_address.h"
#include "proto/transport/net_conditions.h"

#include <errno.h>

enum {
    TOWARDS_CLIENT,
    TOWARDS_SERVER,
    SIDE_COUNT,
    MAX_DATAGRAMS_PER_UPDATE = 256,
    HEADER_BYTES = 28
};

typedef struct ProxySide {
    ENetSocket socket;
    ENetAddress remote; /* the client's is learnt from its first datagram */
    Bottleneck bottleneck;
    DelayQueue outgoing;
} ProxySide;

struct NetLagProxy {
    ProxySide sides[SIDE_COUNT];
    NetConditions conditions;
    uint32_t random;
    NetAllocator allocator;
};

static bool open_side(ProxySide *side, NetAddress local)
{
    ENetAddress address = to_enet(local);
    side->socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    return side->socket != ENET_SOCKET_NULL && enet_socket_bind(side->socket, &address) == 0 &&
           enet_socket_set_option(side->socket, ENET_SOCKOPT_NONBLOCK, 1) == 0;
}

NetLagProxy *net_lag_proxy_create(const NetLagProxyDef *def, NetFailure *failure)
{
    if (!allocator_check(&def->allocator, failure) || !check_ipv4(def->server, failure)) {
        return NULL;
    }
    NetLagProxy *proxy = allocator_take(&def->allocator, 1, sizeof *proxy);
    if (proxy == NULL) {
        failure_no_memory(failure);
        return NULL;
    }
    *proxy = (NetLagProxy){.conditions = def->conditions, def->seed, def->allocator};
    proxy->sides[TOWARDS_SERVER] = (ProxySide){ENET_SOCKET_NULL, to_enet(def->server)};
    if (!open_side(&proxy->sides[TOWARDS_CLIENT], net_address_ipv4(INADDR_LOOPBACK, 0)) ||
        !open_side(&proxy->sides[TOWARDS_SERVER], net_enet_client_def(def->server).bind)) {
        failure_set(failure, NET_ERROR_SOCKET, "cannot open a socket for the simulated link: %s",
                    strerror(errno));
        net_lag_proxy_destroy(proxy);
        return NULL;
    }
    return proxy;
}

void net_lag_proxy_destroy(NetLagProxy *proxy)
{
    if (proxy != NULL) {
        for (int i = 0; i < SIDE_COUNT; i++) {
            enet_socket_destroy(proxy->sides[i].socket);
            delay_queue_clear(&proxy->sides[i].outgoing, &proxy->allocator);
        }
        allocator_release(&proxy->allocator, proxy);
    }
}

NetAddress net_lag_proxy_address(const NetLagProxy *proxy)
{
    ENetAddress address = {0};
    enet_socket_get_address(proxy->sides[TOWARDS_CLIENT].socket, &address);
    return from_enet(address);
}

/* A copy for which there is no memory is lost, as any datagram may be. */
static void delay(NetLagProxy *proxy, ProxySide *to, Bytes datagram, int64_t now_us)
{
    if (!bottleneck_pass(&to->bottleneck, &proxy->conditions, HEADER_BYTES + datagram.size,
                         &now_us)) {
        return;
    }
    for (int copies = conditions_copies(&proxy->conditions, &proxy->random); copies > 0; copies--) {
        DelayedPacket *packet = delayed_packet_create(&proxy->allocator, (Bytes){0}, datagram);
        if (packet != NULL) {
            delay_queue_put(&to->outgoing, packet,
                            now_us + conditions_delay_us(&proxy->conditions, &proxy->random));
        }
    }
}

static void receive(NetLagProxy *proxy, ProxySide *from, ProxySide *to, int64_t now_us)
{
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    for (int i = 0; i < MAX_DATAGRAMS_PER_UPDATE; i++) {
        ENetAddress sender = {0};
        int size = enet_socket_receive(from->socket, &sender, &buffer, 1);
        if (size <= 0) {
            return;
        }
        if (from->remote.port == 0) {
            from->remote = sender;
        }
        if (sender.host == from->remote.host && sender.port == from->remote.port) {
            delay(proxy, to, (Bytes){data, (size_t)size}, now_us);
        }
    }
}

static void send_due(const NetLagProxy *proxy, ProxySide *side, int64_t now_us)
{
    for (DelayedPacket *packet; (packet = delay_queue_take(&side->outgoing, now_us)) != NULL;) {
        ENetBuffer buffer = {.data = packet->data, .dataLength = packet->size};
        enet_socket_send(side->socket, &side->remote, &buffer, 1);
        allocator_release(&proxy->allocator, packet);
    }
}

void net_lag_proxy_update(NetLagProxy *proxy, int64_t now_us)
{
    for (int i = 0; i < SIDE_COUNT; i++) {
        receive(proxy, &proxy->sides[i], &proxy->sides[1 - i], now_us);
        send_due(proxy, &proxy->sides[1 - i], now_us);
    }
}
