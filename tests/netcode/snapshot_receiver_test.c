/* The sizes that a server claims for a snapshot, at each limit and just past it. */
#include "netcode/client/snapshot_receiver.h"
#include "proto/compress.h"
#include "proto/tick_packet.h"
#include "tests/netcode/testbed.h"
#include "tests/unit/check.h"

static ClientContext context = {.game.def = {.state_size = 1000, .level_size = 2000}};
static SnapshotReceiver receiver;

static NetError start(uint32_t inputs_bytes, uint32_t level_bytes, uint32_t state_bytes)
{
    const WireSnapshot header = {.slot_count = 1,
                                 .inputs_bytes = inputs_bytes,
                                 .level_bytes = level_bytes,
                                 .state_bytes = state_bytes};
    return snapshot_receiver_start(&receiver, &context, &header) ? NET_OK : context.failure.error;
}

Test(snapshot_receiver, a_claimed_size_is_checked_before_it_is_allocated)
{
    CountingHeap heap = {0};
    context.def.allocator = counting_allocator(&heap);
    cr_assert_eq(start(1, 0, 1001), NET_ERROR_STATE_TOO_LARGE);
    cr_assert_eq(start(1, 2001, 0), NET_ERROR_BAD_LEVEL);
    cr_assert_eq(start(UINT32_MAX, 1, 1), NET_ERROR_PROTOCOL);
    cr_assert_eq(heap.allocations, 0);
    cr_assert_eq(start(MAX_CODED_INPUTS_SIZE, 2000, 1000), NET_OK);
    snapshot_receiver_clear(&receiver, &context);
}

Test(snapshot_receiver, a_block_must_unpack_to_exactly_what_is_missing)
{
    static const uint8_t zeros[1 << 20];
    const size_t sizes[] = {1000, 1001, 1002, sizeof zeros};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint8_t buffer[1024];
        ByteWriter packed = BYTE_WRITER(buffer);
        cr_assert(compress_block((Bytes){zeros, sizes[i]}, &packed) && start(1, 0, 1000) == NET_OK);
        cr_assert_eq(snapshot_receiver_add(&receiver, &context, written_bytes(&packed)),
                     sizes[i] == 1001);
    }
    snapshot_receiver_clear(&receiver, &context);
}
