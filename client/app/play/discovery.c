#include "client/app/play/discovery.h"

#include "client/app/play/local_server.h"
#include "proto/transport/enet.h"

#include <sodium.h>

#define FORGET_US (3500 * MS_US)

static bool choose_hosts(Discovery *discovery, Error *error)
{
    const char *wanted = SDL_getenv("CAROM_DISCOVER");
    discovery->first_port = DEFAULT_PORT;
    discovery->port_count = HOST_PORTS;
    if (wanted == NULL || wanted[0] == '\0') {
        discovery->host_count = interfaces_broadcast_hosts(discovery->hosts);
        return discovery->host_count > 0 || fail(error, "this computer is on no local network");
    }
    Invite invite;
    if (!invite_parse(wanted, &invite, error) ||
        !host_resolve(invite.host, &discovery->hosts[0], error)) {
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
        Address own = enet_link_client_address((Address){discovery->hosts[0]});
        discovery->link = enet_link_open(&(EnetLinkDef){own, .max_peers = 1}, error);
    }
    return discovery->link != NULL;
}

void discovery_close(Discovery *discovery)
{
    link_free(discovery->link);
    discovery->link = NULL;
}

static void ask_all(const Discovery *discovery)
{
    uint8_t buffer[QUERY_BYTES];
    ByteWriter request = BYTE_WRITER(buffer);
    query_write_request(discovery->echo, &request);
    for (uint32_t i = 0; i < discovery->host_count; i++) {
        for (uint32_t port = 0; port < discovery->port_count; port++) {
            Address to = {discovery->hosts[i], (uint16_t)(discovery->first_port + port)};
            link_send_datagram(discovery->link, to, written_bytes(&request));
        }
    }
}

static void on_datagram(void *context, Address from, Bytes datagram)
{
    Discovery *discovery = context;
    ServerInfo info;
    if (!query_read_reply(datagram, &info) || info.echo != discovery->echo) {
        return;
    }
    uint32_t index = 0;
    while (index < discovery->found_count &&
           !address_equal(discovery->found[index].address, from)) {
        index++;
    }
    if (index < MAX_FOUND_SERVERS) {
        discovery->found[index] = (FoundServer){from, info, discovery->now_us};
        discovery->found_count += index == discovery->found_count;
    }
}

void discovery_update(Discovery *discovery, int64_t now_us)
{
    if (discovery->link == NULL) {
        return;
    }
    discovery->now_us = now_us;
    if (now_us >= discovery->next_query_us) {
        discovery->next_query_us = now_us + SECOND_US;
        ask_all(discovery);
    }
    link_poll(discovery->link, now_us, &(LinkHandler){discovery, on_datagram});
    uint32_t kept = 0;
    for (uint32_t i = 0; i < discovery->found_count; i++) {
        if (now_us - discovery->found[i].received_us < FORGET_US) {
            discovery->found[kept++] = discovery->found[i];
        }
    }
    discovery->found_count = kept;
}
