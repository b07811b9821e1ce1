/* carom-server status: asks any server how it is. */
#include "base/log.h"
#include "base/memory.h"
#include "base/options.h"
#include "proto/enet_link.h"
#include "proto/invite.h"
#include "proto/query.h"
#include "server/daemon/commands.h"

#include <inttypes.h>
#include <jansson.h>

typedef struct Probe {
    Query query;
    bool answered;
    ServerInfo info;
    int64_t rtt_us;
} Probe;

static void on_datagram(void *context, Address from, Bytes datagram)
{
    Probe *probe = context;
    probe->answered = probe->answered || query_accept(&probe->query, from, datagram, clock_now_us(),
                                                      &probe->info, &probe->rtt_us);
}

static bool ask(const Invite *invite, Probe *probe, Error *error)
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

static void print_json(const Probe *probe)
{
    const ServerInfo *info = &probe->info;
    char simulation[17];
    text_format(simulation, sizeof simulation, "%016" PRIx64, info->simulation_id);
    json_t *json = must_have(
        json_pack("{ss ss si si si sf sb si ss}", "name", info->name, "version", info->version,
                  "players", info->players, "max_players", info->max_players, "rooms", info->rooms,
                  "rtt_ms", (double)probe->rtt_us / MS_US, "password", info->has_password,
                  "protocol", info->protocol, "simulation_id", simulation));
    json_dumpf(json, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(json);
}

static void print_text(const Probe *probe)
{
    const ServerInfo *info = &probe->info;
    printf("name      %s\nversion   %s\nplayers   %u of %u\nrooms     %u\npassword  %s\nrtt       "
           "%.1f ms\n",
           info->name, info->version, info->players, info->max_players, info->rooms,
           info->has_password ? "yes" : "no", (double)probe->rtt_us / MS_US);
}

int command_status(int argc, char **argv)
{
    const char *address = NULL;
    bool as_json = false;
    const Option options[] = {{"json", .help = "print one JSON object", .flag = &as_json}, {0}};
    const Command command = {
        "carom-server status",
        "Usage: carom-server status ADDRESS [--json]\n\nAsks a server how it is. Exits 1 if it is "
        "silent.\n",
        {options},
        .operand = &address,
    };
    int status = EXIT_OK;
    if (!options_read(&command, argc, argv, &status)) {
        return status;
    }
    Invite invite;
    Error error = {"which server? Give HOST[:PORT] or an invite"};
    if (address == NULL || !invite_parse(address, &invite, &error)) {
        return options_complain(&command, &error);
    }
    Probe probe;
    if (!ask(&invite, &probe, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    (as_json ? print_json : print_text)(&probe);
    return EXIT_OK;
}
