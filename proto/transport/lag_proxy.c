#include "proto/transport/lag_proxy.h"

#include "base/memory.h"
#include "proto/transport/enet.h"

#include <enet/enet.h>
#include <errno.h>

enum { TOWARDS_CLIENT, TOWARDS_SERVER, SIDE_COUNT, MAX_DATAGRAMS_PER_PUMP = 256 };

typedef struct Side {
    ENetSocket socket;
    ENetAddress remote; /* the client's is learnt from its first datagram */
    DelayLine outgoing;
} Side;

struct Relay {
    Side sides[SIDE_COUNT];
    Weather weather;
    uint32_t random;
};

static bool open_side(Side *side, Address local)
{
    ENetAddress address = {ENET_HOST_TO_NET_32(local.host), local.port};
    side->socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    return side->socket != ENET_SOCKET_NULL && enet_socket_bind(side->socket, &address) == 0 &&
           enet_socket_set_option(side->socket, ENET_SOCKOPT_NONBLOCK, 1) == 0;
}

Relay *relay_open(Address server, const Weather *weather, uint32_t seed, Error *error)
{
    Relay *relay = must_allocate(1, sizeof *relay);
    *relay = (Relay){.weather = *weather, .random = seed};
    relay->sides[TOWARDS_SERVER] = (Side){
        .socket = ENET_SOCKET_NULL, .remote = {ENET_HOST_TO_NET_32(server.host), server.port}};
    if (!open_side(&relay->sides[TOWARDS_CLIENT], (Address){HOST_LOOPBACK, 0}) ||
        !open_side(&relay->sides[TOWARDS_SERVER], enet_link_client_address(server))) {
        fail(error, "cannot open a socket for the simulated link: %s", strerror(errno));
        relay_free(relay);
        return NULL;
    }
    return relay;
}

void relay_free(Relay *relay)
{
    for (int i = 0; relay != NULL && i < SIDE_COUNT; i++) {
        enet_socket_destroy(relay->sides[i].socket);
        delay_line_clear(&relay->sides[i].outgoing);
    }
    free(relay);
}

Address relay_address(const Relay *relay)
{
    ENetAddress address = {0};
    enet_socket_get_address(relay->sides[TOWARDS_CLIENT].socket, &address);
    return (Address){HOST_LOOPBACK, address.port};
}

static void take_in(Relay *relay, Side *from, Side *to, int64_t now_us)
{
    uint8_t data[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    for (int i = 0; i < MAX_DATAGRAMS_PER_PUMP; i++) {
        ENetAddress sender = {0};
        int size = enet_socket_receive(from->socket, &sender, &buffer, 1);
        if (size <= 0) {
            return;
        }
        if (from->remote.port == 0) {
            from->remote = sender;
        }
        bool is_stranger = sender.host != from->remote.host || sender.port != from->remote.port;
        for (int n = is_stranger ? 0 : weather_copies(&relay->weather, &relay->random); n > 0;
             n--) {
            delay_line_put(&to->outgoing,
                           now_us + weather_delay_us(&relay->weather, &relay->random), (Bytes){0},
                           (Bytes){data, (size_t)size});
        }
    }
}

static void pass_on(Side *side, int64_t now_us)
{
    for (Parcel *parcel; (parcel = delay_line_take(&side->outgoing, now_us)) != NULL;) {
        ENetBuffer buffer = {.data = parcel->data, .dataLength = parcel->size};
        enet_socket_send(side->socket, &side->remote, &buffer, 1);
        free(parcel);
    }
}

void relay_pump(Relay *relay, int64_t now_us)
{
    for (int i = 0; i < SIDE_COUNT; i++) {
        take_in(relay, &relay->sides[i], &relay->sides[1 - i], now_us);
        pass_on(&relay->sides[1 - i], now_us);
    }
}
