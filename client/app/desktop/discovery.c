#include "client/app/desktop/discovery.h"

#include "base/time_units.h"
#include "client/app/desktop/hosted_server.h"

#include <SDL.h>
#include <sodium.h>

#define FORGET_US (3500 * MS_US)

static bool choose_hosts(Discovery *discovery, Error *error)
{
    const char *wanted = SDL_getenv("CAROM_DISCOVER");
    discovery->first_port = DEFAULT_PORT;
    discovery->port_count = HOST_PORTS;
    if (wanted == NULL || wanted[0] == '\0') {
        discovery->host_count = interfaces_broadcast_addresses(discovery->hosts);
        return discovery->host_count > 0 || fail(error, "this computer is on no local network");
    }
    Invite invite;
    if (!invite_parse(wanted, &invite, error) ||
        !address_resolve(invite.host, 0, &discovery->hosts[0], error)) {
        return fail(error, "CAROM_DISCOVER: %s", error->text);
    }
    discovery->host_count = 1;
    discovery->first_port = invite.port;
    discovery->port_count = invite.has_port ? 1 : HOST_PORTS;
    return true;
}

bool discovery_open(Discovery *discovery, Error *error)
{
    *discovery = (Discovery){.echo = randombytes_random()};
    if (choose_hosts(discovery, error)) {
        NetEnetDef def = net_enet_client_def(discovery->hosts[0]);
        discovery->transport = transport_open_udp(&def, error);
    }
    return discovery->transport != NULL;
}

void discovery_close(Discovery *discovery)
{
    net_transport_destroy(discovery->transport);
    discovery->transport = NULL;
}

static void ask_all(const Discovery *discovery)
{
    for (uint32_t i = 0; i < discovery->host_count; i++) {
        for (uint32_t port = 0; port < discovery->port_count; port++) {
            NetAddress to = discovery->hosts[i];
            to.port = (uint16_t)(discovery->first_port + port);
            net_query_send(discovery->transport, to, discovery->echo);
        }
    }
}

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    Discovery *discovery = context;
    NetServerInfo info;
    if (!server_info_read(data, size, &info) || info.echo != discovery->echo) {
        return;
    }
    uint32_t index = 0;
    while (index < discovery->found_count &&
           !net_address_equal(discovery->found[index].address, from)) {
        index++;
    }
    if (index < MAX_FOUND_SERVERS) {
        discovery->found[index] = (FoundServer){from, info, discovery->now_us};
        discovery->found_count += index == discovery->found_count;
    }
}

void discovery_update(Discovery *discovery, int64_t now_us)
{
    if (discovery->transport == NULL) {
        return;
    }
    discovery->now_us = now_us;
    if (now_us >= discovery->next_query_us) {
        discovery->next_query_us = now_us + SECOND_US;
        ask_all(discovery);
    }
    discovery->transport->ops->poll(discovery->transport, now_us,
                                    &(NetTransportHandler){discovery, on_datagram});
    uint32_t kept = 0;
    for (uint32_t i = 0; i < discovery->found_count; i++) {
        if (now_us - discovery->found[i].received_us < FORGET_US) {
            discovery->found[kept++] = discovery->found[i];
        }
    }
    discovery->found_count = kept;
}
