#include "server/daemon/probe.h"

#include "proto/transport/enet.h"

static void on_datagram(void *context, Address from, Bytes datagram)
{
    Probe *probe = context;
    probe->answered = probe->answered || query_accept(&probe->query, from, datagram, clock_now_us(),
                                                      &probe->info, &probe->rtt_us);
}

bool probe_server(const Invite *invite, Probe *probe, Error *error)
{
    Address server = {.port = invite->port};
    if (!host_resolve(invite->host, &server.host, error)) {
        return false;
    }
    Link *link = enet_link_open(
        &(EnetLinkDef){.bind = enet_link_client_address(server), .max_peers = 1}, error);
    if (link == NULL) {
        return false;
    }
    *probe = (Probe){.query = query_start(server, clock_now_us())};
    while (!probe->answered && query_update(&probe->query, link, clock_now_us())) {
        enet_link_wait(link, 20 * MS_US);
        link_poll(link, clock_now_us(), &(LinkHandler){.context = probe, .datagram = on_datagram});
    }
    link_free(link);
    return probe->answered || fail(error, "no answer from %s:%u", invite->host, invite->port);
}
