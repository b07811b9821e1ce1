/* Clients that only send packets of the same sizes, against the bare ENet server. */
#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "game/input.h"
#include "proto/carom/network.h"
#include "server/hosting/udp_batch.h"
#include "tests/bench/bare_enet.h"
#include "tests/bench/load.h"
#include "tests/bench/load_process.h"
#include "tests/bench/load_socket.h"

#include <math.h>

enum { SPARE_SLOTS = 64, WARM_UP_SECONDS = 2 };

/* The clients on one socket. */
typedef struct Talkers {
    ENetHost *host;
    UdpBatch *batch;
    const Traffic *traffic;
    uint64_t sent, received;
} Talkers;

static uint32_t mean_size(Flow flow)
{
    return (uint32_t)lround((double)flow.bytes / fmax((double)flow.count, 1));
}

static void send_zeros(const Talkers *talkers, ENetPeer *peer, NetChannel channel)
{
    static const uint8_t zeros[NET_MAX_PACKET_SIZE];
    enet_peer_send(peer, (uint8_t)channel,
                   enet_packet_create(zeros, mean_size(talkers->traffic->up[channel]),
                                      channel == NET_CHANNEL_RELIABLE
                                          ? ENET_PACKET_FLAG_RELIABLE
                                          : ENET_PACKET_FLAG_UNSEQUENCED));
}

static void receive(Talkers *talkers, const ENetEvent *event)
{
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        bare_configure_peer(event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        talkers->received += event->channelID == NET_CHANNEL_UNRELIABLE;
        if (event->channelID == NET_CHANNEL_RELIABLE) {
            send_zeros(talkers, event->peer, NET_CHANNEL_RELIABLE);
        }
        enet_packet_destroy(event->packet);
    }
}

static void update(void *context, uint32_t index, int64_t now_us)
{
    (void)now_us;
    Talkers *talkers = (Talkers *)context + index;
    ENetHost *host = talkers->host;
    udp_batch_begin(talkers->batch);
    ENetEvent event;
    for (int more = enet_host_service(host, &event, 0); more > 0;
         more = enet_host_check_events(host, &event)) {
        receive(talkers, &event);
    }
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_CONNECTED) {
            send_zeros(talkers, peer, NET_CHANNEL_UNRELIABLE);
            talkers->sent++;
        }
    }
    enet_host_flush(host);
    udp_batch_end(talkers->batch);
}

static Talkers connect_talkers(uint32_t clients, NetAddress server, const Traffic *traffic)
{
    ENetAddress address = {ENET_HOST_TO_NET_32(HOST_LOOPBACK), 0};
    ENetHost *host = must_have(enet_host_create(&address, clients, 2, 0, 0));
    address.port = server.port;
    for (uint32_t i = 0; i < clients; i++) {
        enet_host_connect(host, &address, 2, 0);
    }
    return (Talkers){host, udp_batch_create(host->socket, LOAD_BATCH), traffic};
}

/* Adds the counts to `usage`, or with a sign of -1 takes them away. */
static void read_counts(const Process *server, const Talkers *talkers, uint32_t count, double sign,
                        Usage *usage)
{
    usage->seconds += sign * (double)clock_now_us() / SECOND_US;
    usage->cpu_seconds += sign * process_cpu_seconds(server, "");
    for (uint32_t i = 0; i < count; i++) {
        usage->packets_up += sign * (double)talkers[i].sent;
        usage->packets_down += sign * (double)talkers[i].received;
    }
}

static Process start_server(const Round *round, const char *program, const Traffic *traffic,
                            const Path *log)
{
    char numbers[3][16];
    text_format(numbers[0], sizeof numbers[0], "%u", round->players + SPARE_SLOTS);
    text_format(numbers[1], sizeof numbers[1], "%u",
                mean_size(traffic->down[NET_CHANNEL_UNRELIABLE]));
    text_format(numbers[2], sizeof numbers[2], "%u",
                mean_size(traffic->down[NET_CHANNEL_RELIABLE]));
    return process_start((const char *[]){program, numbers[0], numbers[1], numbers[2], NULL},
                         log->text);
}

void load_bare(const Round *round, const char *program, const Traffic *traffic, Usage *usage)
{
    Path log;
    text_format(log.text, sizeof log.text, "%s/log", round->folder);
    Process server = start_server(round, program, traffic, &log);
    uint32_t count = load_socket_count(round->players);
    Talkers *talkers = must_allocate(count, sizeof *talkers);
    for (uint32_t i = 0; i < count; i++) {
        talkers[i] =
            connect_talkers(load_socket_clients(round->players, i), server.address, traffic);
    }
    run_clients(count, WARM_UP_SECONDS, update, talkers);
    read_counts(&server, talkers, count, -1, usage);
    run_clients(count, round->seconds, update, talkers);
    read_counts(&server, talkers, count, 1, usage);
    usage->peak_mib = fmax(usage->peak_mib, process_peak_mib(&server));

    process_stop(&server);
    char *totals = must_have(file_read_text(log.text, 1 << 16, &(Error){0}));
    char *rest = totals;
    usage->late_ticks += strtod(rest, &rest);
    usage->ticks += strtod(rest, NULL);
    free(totals);
    for (uint32_t i = 0; i < count; i++) {
        udp_batch_free(talkers[i].batch);
        enet_host_destroy(talkers[i].host);
    }
    free(talkers);
}
