/* Real clients, each with its own socket and an autopilot, and light ones, against the real
 * carom-server. */
#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "client/online/client.h"
#include "game/autopilot.h"
#include "proto/carom/network.h"
#include "tests/bench/load.h"
#include "tests/bench/load_light.h"
#include "tests/bench/load_process.h"
#include "tests/bench/load_socket.h"
#include "tests/gateway/standin.h"

#include <math.h>
#include <netinet/in.h>
#include <unistd.h>

enum { JOINS_PER_TICK = 8, WARM_UP_SECONDS = 5 };

/* What is on one socket: a real client, or else light ones. */
typedef struct Member {
    NetTransport *transport;
    Client *client;
    Autopilot pilot;
    LightClients *light;
} Member;

typedef struct Crowd {
    Catalog catalog;
    NetAddress server;
    const char *transport;
    NetTransportOps ops; /* the transport's own, and counting what passes */
    Member *members;
    uint32_t players;
    uint32_t count, joined; /* of the members */
} Crowd;

static Traffic traffic;
static const NetTransportOps *real_ops;
static const NetTransportHandler *real_handler;

static bool count_up(NetTransport *transport, NetPeer peer, NetChannel channel, const void *data,
                     size_t size)
{
    flow_add(&traffic.up[channel], size);
    return real_ops->send(transport, peer, channel, data, size);
}

static void count_down(void *context, NetPeer peer, NetChannel channel, const void *data,
                       size_t size)
{
    flow_add(&traffic.down[channel], size);
    real_handler->packet(context, peer, channel, data, size);
}

static void poll_counting(NetTransport *transport, int64_t now_us,
                          const NetTransportHandler *handler)
{
    NetTransportHandler counting = *handler;
    counting.packet = count_down;
    real_handler = handler;
    real_ops->poll(transport, now_us, &counting);
}

static bool trust(void *context, const NetFingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

static Input decide(void *context, const View *view)
{
    Member *member = context;
    const ClientStatus *status = client_status(member->client);
    return autopilot_decide(&member->pilot, status->table, status->seat, view);
}

static void join_real(Crowd *crowd, Member *member, int64_t now_us)
{
    Error error;
    bool is_browser = crowd->transport != NULL && strcmp(crowd->transport, "enet") != 0;
    member->transport =
        is_browser
            ? standin_create(crowd->transport, crowd->server)
            : transport_open_udp(
                  &(NetEnetDef){net_address_ipv4(HOST_LOOPBACK, 0), NET_CLIENT_PEERS}, &error);
    if (member->transport == NULL) {
        load_fail(error.text);
    }
    real_ops = member->transport->ops;
    crowd->ops = *real_ops;
    crowd->ops.send = count_up;
    crowd->ops.poll = poll_counting;
    member->transport->ops = &crowd->ops;
    member->pilot = autopilot_start(crowd->joined);
    member->client = client_create(
        &(ClientConfig){member->transport, &crowd->catalog, crowd->server, "the server",
                        net_key_generate(), .trust.trusts = trust, .controller = {member, decide}},
        now_us);
}

/* Returns how many players that adds. */
static uint32_t join_next(Crowd *crowd, int64_t now_us)
{
    Member *member = &crowd->members[crowd->joined];
    bool is_real = crowd->transport != NULL || crowd->joined % 2 == 0;
    uint32_t players = is_real ? 1 : load_socket_clients(crowd->players, crowd->joined);
    if (is_real) {
        join_real(crowd, member, now_us);
    } else {
        member->light = light_clients_create(players, &crowd->catalog, crowd->server, &traffic);
    }
    crowd->joined++;
    return players;
}

static void update(void *context, uint32_t index, int64_t now_us)
{
    Crowd *crowd = context;
    for (uint32_t added = 0;
         index == 0 && added < JOINS_PER_TICK && crowd->joined < crowd->count;) {
        added += join_next(crowd, now_us);
    }
    const Member *member = &crowd->members[index];
    if (member->client != NULL) {
        client_update(member->client, now_us);
    } else if (member->light != NULL) {
        light_clients_update(member->light, now_us);
    }
}

static uint16_t http_port(const char *log_path)
{
    static const char label[] = "HTTP is on 127.0.0.1:";
    char *log = must_have(file_read_text(log_path, 1 << 24, &(Error){0}));
    uint16_t port =
        (uint16_t)strtol((char *)must_have(strstr(log, label)) + strlen(label), NULL, 10);
    free(log);
    return port;
}

static double metric(const char *page, const char *name)
{
    char label[64];
    text_format(label, sizeof label, "\ncarom_%s ", name);
    return strtod((char *)must_have(strstr(page, label)) + strlen(label), NULL);
}

/* Adds the server's counts to `usage`, or with a sign of -1 takes them away. */
static void read_server(const Process *server, uint16_t port, double sign, Usage *usage)
{
    static const char request[] = "GET /metrics HTTP/1.0\r\n\r\n";
    char page[16384] = "";
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(HOST_LOOPBACK)};
    int stream = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(stream, (struct sockaddr *)&address, sizeof address) != 0 ||
        !descriptor_write(stream, request, strlen(request)) ||
        recv(stream, page, sizeof page - 1, MSG_WAITALL) <= 0) {
        load_fail("the server's metrics cannot be read");
    }
    close(stream);
    usage->seconds += sign * (double)clock_now_us() / SECOND_US;
    usage->cpu_seconds += sign * process_cpu_seconds(server, "");
    usage->tick_seconds += sign * process_cpu_seconds(server, NULL);
    usage->gateway_seconds += sign * process_cpu_seconds(server, "gateway");
    usage->writer_seconds += sign * process_cpu_seconds(server, "writer");
    usage->ticks += sign * metric(page, "ticks_total");
    usage->late_ticks += sign * metric(page, "late_ticks_total");
    usage->inputs += sign * metric(page, "inputs_total");
    usage->late_inputs += sign * metric(page, "late_inputs_total");
}

static void dismiss(Crowd *crowd, Usage *usage)
{
    for (Member *member = crowd->members; member < crowd->members + crowd->joined; member++) {
        if (member->light != NULL) {
            light_clients_free(member->light);
            continue;
        }
        const ClientStatus *status = client_status(member->client);
        if (status->phase == NET_PHASE_ENDED || status->seat == NO_SEAT) {
            load_fail(status->phase == NET_PHASE_ENDED ? status->error.text
                                                       : "a client had no seat");
        }
        usage->desyncs += (double)status->stats.desyncs;
        usage->rollbacks += (double)status->stats.rollbacks;
        usage->resumes += (double)status->stats.resumes;
        client_leave(member->client);
        client_free(member->client);
        net_transport_destroy(member->transport);
    }
    free(crowd->members);
    catalog_close(&crowd->catalog);
}

Traffic load_carom(const Round *round, Usage *usage)
{
    static int rounds;
    Path data;
    Path log;
    char players[16];
    text_format(players, sizeof players, "%u", round->players);
    text_format(data.text, sizeof data.text, "%s/data-%d", round->folder, ++rounds);
    text_format(log.text, sizeof log.text, "%s/log", round->folder);
    Process server = process_start((const char *[]){SERVER_PROGRAM,
                                                    "--bind",
                                                    "127.0.0.1",
                                                    "--port",
                                                    "0",
                                                    "--http",
                                                    "127.0.0.1:0",
                                                    "--data-dir",
                                                    data.text,
                                                    "--max-players",
                                                    players,
                                                    "--max-rooms",
                                                    players,
                                                    "--max-per-address",
                                                    players,
                                                    "--web",
                                                    round->transport != NULL ? "on" : "off",
                                                    "--web-dir",
                                                    round->folder,
                                                    NULL},
                                   log.text);
    uint16_t port = http_port(log.text);
    Crowd crowd = {.server = server.address,
                   .transport = round->transport,
                   .members = must_allocate(round->players, sizeof(Member)),
                   .players = round->players,
                   .count = round->transport != NULL ? round->players
                                                     : load_socket_count(round->players)};
    catalog_open(&crowd.catalog);
    while (crowd.joined < crowd.count) {
        run_clients(crowd.count, 0.1, update, &crowd);
    }
    run_clients(crowd.count, WARM_UP_SECONDS, update, &crowd);

    traffic = (Traffic){0};
    read_server(&server, port, -1, usage);
    run_clients(crowd.count, round->seconds, update, &crowd);
    read_server(&server, port, 1, usage);
    const Traffic measured = traffic;
    usage->peak_mib = fmax(usage->peak_mib, process_peak_mib(&server));
    usage->packets_up += (double)measured.up[NET_CHANNEL_UNRELIABLE].count;
    usage->packets_down += (double)measured.down[NET_CHANNEL_UNRELIABLE].count;

    dismiss(&crowd, usage);
    process_stop(&server);
    return measured;
}
