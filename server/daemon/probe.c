#include "server/daemon/probe.h"

#include "base/clock.h"

#include <sodium.h>

#define RETRY_US (200 * MS_US)
#define TIMEOUT_US (3500 * MS_US)

typedef struct PendingProbe {
    NetAddressList server;
    uint32_t first_echo; /* each request adds its age in ms, so a reply tells its own round trip */
    int64_t started_us;
    Probe *answer;
    bool is_answered;
} PendingProbe;

static void on_datagram(void *context, NetAddress from, const void *data, size_t size)
{
    PendingProbe *pending = context;
    Probe *answer = pending->answer;
    bool is_asked = false;
    for (uint32_t i = 0; i < pending->server.count; i++) {
        is_asked |= net_address_equal(from, pending->server.items[i]);
    }
    if (!pending->is_answered && is_asked && server_info_read(data, size, &answer->info)) {
        answer->rtt_us = clock_now_us() - pending->started_us -
                         (answer->info.echo - pending->first_echo) * MS_US;
        pending->is_answered = answer->rtt_us >= 0;
    }
}

bool probe_server(const Invite *invite, Probe *probe, Error *error)
{
    PendingProbe pending = {.first_echo = randombytes_random(), .answer = probe};
    if (!address_resolve_all(invite->host, invite->port, &pending.server, error)) {
        return false;
    }
    NetEnetDef def = net_enet_client_def(address_farthest(&pending.server));
    NetTransport *transport = transport_open_udp(&def, error);
    if (transport == NULL) {
        return false;
    }
    pending.started_us = clock_now_us();
    for (int64_t age_us = 0, next_us = 0; !pending.is_answered && age_us < TIMEOUT_US;
         age_us = clock_now_us() - pending.started_us) {
        if (age_us >= next_us) {
            for (uint32_t i = 0; i < pending.server.count; i++) {
                net_query_send(transport, pending.server.items[i],
                               pending.first_echo + (uint32_t)(age_us / MS_US));
            }
            next_us = age_us + RETRY_US;
        }
        net_transport_wait(transport, 20 * MS_US);
        transport->ops->poll(transport, clock_now_us(),
                             &(NetTransportHandler){&pending, on_datagram});
    }
    net_transport_destroy(transport);
    return pending.is_answered || fail(error, "no answer from %s:%u", invite->host, invite->port);
}
