/* Clients that only send packets of the same sizes, against the bare ENet server. */
#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "game/input.h"
#include "proto/carom/network.h"
#include "proto/transport/transport.h"
#include "tests/bench/load.h"
#include "tests/bench/load_process.h"

#include <math.h>

enum { SPARE_SLOTS = 64, WARM_UP_SECONDS = 2 };

typedef struct Talker {
    NetTransport *transport;
    bool is_connected;
    const Exchange *exchange;
    double owed; /* packets */
    uint64_t sent, received;
} Talker;

static const uint8_t zeros[NET_MAX_PACKET_SIZE];

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)peer;
    (void)address;
    ((Talker *)context)->is_connected = true;
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)data;
    (void)size;
    Talker *talker = context;
    talker->received += channel == NET_CHANNEL_UNRELIABLE;
    if (channel == NET_CHANNEL_RELIABLE) {
        transport_send(talker->transport, peer, channel,
                       (Bytes){zeros, talker->exchange->message_up});
    }
}

static void update(void *context, uint32_t index, int64_t now_us)
{
    Talker *talker = (Talker *)context + index;
    transport_poll(talker->transport, now_us,
                   &(NetTransportHandler){talker, .connected = on_connected, .packet = on_packet});
    talker->owed = fmin(talker->owed, 1) + talker->exchange->up_per_tick;
    if (talker->is_connected && talker->owed >= 1) {
        talker->owed--;
        transport_send(talker->transport, 0, NET_CHANNEL_UNRELIABLE,
                       (Bytes){zeros, talker->exchange->packet_up});
        talker->sent++;
    }
    transport_flush(talker->transport);
}

static void read_counts(const Process *server, const Talker *talkers, uint32_t count, double sign,
                        Usage *usage)
{
    usage->seconds += sign * (double)clock_now_us() / SECOND_US;
    usage->cpu_seconds += sign * process_cpu_seconds(server, NULL);
    for (uint32_t i = 0; i < count; i++) {
        usage->packets_up += sign * (double)talkers[i].sent;
        usage->packets_down += sign * (double)talkers[i].received;
    }
}

void load_bare(const Round *round, Exchange exchange, Usage *usage)
{
    char numbers[3][16];
    Path log;
    text_format(numbers[0], sizeof numbers[0], "%u", round->players + SPARE_SLOTS);
    text_format(numbers[1], sizeof numbers[1], "%u", exchange.packet_down);
    text_format(numbers[2], sizeof numbers[2], "%u", exchange.message_down);
    text_format(log.text, sizeof log.text, "%s/log", round->folder);
    Process server = process_start(
        (const char *[]){BARE_PROGRAM, numbers[0], numbers[1], numbers[2], NULL}, log.text);
    Talker *talkers = must_allocate(round->players, sizeof *talkers);
    for (Talker *talker = talkers; talker < talkers + round->players; talker++) {
        Error error;
        *talker = (Talker){
            transport_open_udp(&(NetEnetDef){net_address_ipv4(HOST_LOOPBACK, 0), 4}, &error),
            .exchange = &exchange, .owed = (double)((talker - talkers) % 16) / 16};
        if (talker->transport == NULL) {
            load_fail(error.text);
        }
        transport_connect(talker->transport, server.address, 0);
    }
    run_clients(round->players, WARM_UP_SECONDS, update, talkers);
    read_counts(&server, talkers, round->players, -1, usage);
    run_clients(round->players, round->seconds, update, talkers);
    read_counts(&server, talkers, round->players, 1, usage);
    usage->peak_mib = fmax(usage->peak_mib, process_peak_mib(&server));

    process_stop(&server);
    char *totals = must_have(file_read_text(log.text, 1 << 16, &(Error){0}));
    char *rest = totals;
    usage->late_ticks += strtod(rest, &rest);
    usage->ticks += strtod(rest, NULL);
    free(totals);
    for (uint32_t i = 0; i < round->players; i++) {
        net_transport_destroy(talkers[i].transport);
    }
    free(talkers);
}
