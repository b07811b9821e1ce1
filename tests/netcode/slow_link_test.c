/* Large snapshots through a reliable channel that takes only so many bytes a second. */
#include "base/scalar.h"
#include "tests/netcode/fixture.h"

TestSuite(slow_link, .init = open_bed, .fini = close_bed);

enum { QUEUE_PACKETS = 1024, STEPS_PER_SECOND = 100 };

typedef struct QueuedPacket {
    NetPeer peer;
    size_t size;
    uint8_t data[NET_MAX_PACKET_SIZE];
} QueuedPacket;

static const NetTransportOps *real_ops;
static QueuedPacket queue[QUEUE_PACKETS];
static size_t queued, delivered;

static bool send_queued(NetTransport *transport, NetPeer peer, NetChannel channel, const void *data,
                        size_t size)
{
    if (channel != NET_CHANNEL_RELIABLE) {
        return real_ops->send(transport, peer, channel, data, size);
    }
    require(queued - delivered < QUEUE_PACKETS, "the queue has no bound");
    QueuedPacket *packet = &queue[queued++ % QUEUE_PACKETS];
    *packet = (QueuedPacket){peer, size};
    memcpy(packet->data, data, size);
    return true;
}

/* The room restarts while its first snapshot is on the way. Returns when the join is decided. */
static const TestClient *join_through(size_t bytes_per_second)
{
    static NetTransportOps ops;
    reopen_bed(30, (SyntheticLevel){400000, 2}, 2);
    bed.game.save_interval = 30;
    bed.step_us = 1000000 / STEPS_PER_SECOND;
    NetTransport *transport = bed.def.transports[0];
    real_ops = transport->ops;
    ops = *real_ops;
    ops.send = send_queued;
    transport->ops = &ops;
    const TestClient *client = testbed_add(&bed, calm);
    size_t budget = 0;
    for (int step = 0; step == 0 || test_status(client)->phase == NET_PHASE_CONNECTING; step++) {
        require(step < 90 * STEPS_PER_SECOND, "it is still connecting");
        testbed_run(&bed, 1.0 / STEPS_PER_SECOND);
        budget = delivered < queued ? budget + bytes_per_second / STEPS_PER_SECOND : 0;
        for (const QueuedPacket *packet;
             delivered < queued && (packet = &queue[delivered % QUEUE_PACKETS])->size <= budget;
             delivered++) {
            budget -= packet->size;
            real_ops->send(transport, packet->peer, NET_CHANNEL_RELIABLE, packet->data,
                           packet->size);
        }
        if (step == 2 * STEPS_PER_SECOND) {
            net_room_restart(bed.room, &bed.start, NULL);
        }
    }
    return client;
}

Test(slow_link, a_snapshot_that_waits_behind_a_replaced_one_still_arrives)
{
    const TestClient *client = join_through(30000);
    cr_assert(is_running(client), "%s", test_status(client)->failure.text);
}

Test(slow_link, one_that_never_can_ends_with_the_reason)
{
    assert_failure(&test_status(join_through(5000))->failure, NET_ERROR_LOST, "too slow");
}

Test(slow_link, a_snapshot_keeps_the_queue_of_a_narrow_link_short)
{
    reopen_bed(60, (SyntheticLevel){200000, 2}, 2);
    bed.game.save_interval = 30;
    const TestClient *client = testbed_add(&bed, (NetConditions){.rtt_ms = 60, .kbit = 256});
    int64_t longest_us = 0;
    for (int step = 0; step == 0 || !is_running(client); step++) {
        require(step < 1500, "it is still connecting");
        testbed_run(&bed, 0.01);
        longest_us = max_int(longest_us, net_sim_traffic(client->def.transport).queue_us);
    }
    cr_assert_lt(longest_us, 1000000, "all at once it would take 6 s");
}
