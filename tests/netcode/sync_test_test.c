/* net_sync_test, on games with the usual mistakes. */
#include "tests/netcode/fixture.h"

TestSuite(sync_test, .init = open_bed, .fini = close_bed);

static NetDesync desync;
static NetFailure failure;

static NetError run_sync_test(void)
{
    NetSyncTestDef def = net_sync_test_def(&bed.game, 0);
    def.start = bed.start;
    def.allocator = counting_allocator(&bed.heap);
    return net_sync_test(&def, &desync, &failure);
}

Test(sync_test, passes_a_deterministic_game_and_fails_cleanly_without_memory)
{
    cr_assert_eq(run_sync_test(), NET_OK, "%s", failure.text);
    for (uint64_t allocation = bed.heap.allocations; allocation > 0; allocation--) {
        bed.heap = (CountingHeap){.failing_allocation = allocation};
        require(run_sync_test() == NET_ERROR_OUT_OF_MEMORY && bed.heap.bytes == 0, "allocation %d",
                (int)allocation);
    }
}

/* Like a game that calls rand() once something happens. */
static void step_with_a_global(void *state, const NetStep *step)
{
    static uint32_t calls;
    synthetic_game(60, small).step(state, step);
    ((SyntheticState *)state)->leaves += step->tick == 123 ? ++calls : 0;
}

static void compare_leaves(const void *actual, const void *correct, NetDesync *report)
{
    net_desync_add(report, "leaves", ((const SyntheticState *)actual)->leaves,
                   ((const SyntheticState *)correct)->leaves);
}

Test(sync_test, names_the_tick_and_the_offset_or_the_field_of_state_that_is_kept_outside)
{
    bed.game.step = step_with_a_global;
    cr_assert_eq(run_sync_test(), NET_ERROR_NOT_DETERMINISTIC);
    cr_assert(desync.tick == 124 && desync.offset == offsetof(SyntheticState, leaves));
    assert_contains(failure.text, "at tick 124, byte 28 is");

    bed.game.compare = compare_leaves;
    cr_assert_eq(run_sync_test(), NET_ERROR_NOT_DETERMINISTIC);
    assert_contains(failure.text, "at tick 124, leaves is");
    cr_assert_eq(desync.differences[0].actual - desync.differences[0].correct, 1);
}

static void load_all_but_the_last_byte(void *state, const void *data, size_t size)
{
    memcpy(state, data, size - 1);
}

Test(sync_test, finds_a_load_that_forgets_something)
{
    synthetic_use_own_saving(&bed.game);
    bed.game.load = load_all_but_the_last_byte;
    cr_assert_eq(run_sync_test(), NET_ERROR_NOT_DETERMINISTIC);
    assert_contains(failure.text, "after a load");
    cr_assert_eq(desync.offset, small.state_size - 1);
}

static void step_out_of_bounds(void *state, const NetStep *step)
{
    ((SyntheticState *)state)->magic += step->tick == 50;
}

Test(sync_test, finds_a_state_that_the_games_own_check_rejects)
{
    bed.game.step = step_out_of_bounds;
    run_sync_test();
    assert_failure(&failure, NET_ERROR_BAD_STATE, "at tick 51");
}

static void write_low_bits(NetBits *bits, void *memory, const void *input)
{
    (void)memory;
    net_bits_write(bits, *(const uint8_t *)input & 7, 8);
}

static bool read_byte(NetBits *bits, void *memory, void *input)
{
    (void)memory;
    *(uint8_t *)input = (uint8_t)net_bits_read(bits, 8);
    return true;
}

Test(sync_test, finds_a_codec_that_loses_bits)
{
    bed.game.write_input = write_low_bits;
    bed.game.read_input = read_byte;
    run_sync_test();
    assert_failure(&failure, NET_ERROR_BAD_DEFINITION, "read_input did not give back");
}
