#include "netcode/client/time_sync.h"
#include "tests/unit/check.h"

enum { TICK_US = 16667 };

static const GameSpec game = {.def.ticks_per_second = 60, .tick_us = TICK_US};
static TimeSync clock_sync;
static int64_t now_us;
static NetTick tick;

/* Each tick must leave `offset_us` after its place on a steady clock. Returns how early the last
 * did. */
static int64_t live(int ticks, int64_t offset_us)
{
    for (int i = 0; i < ticks; i++, tick++, now_us += TICK_US) {
        SyncTime before = time_sync_now(&clock_sync, now_us - TICK_US);
        time_sync_observe(&clock_sync, tick, now_us + offset_us);
        time_sync_steer(&clock_sync, now_us);
        require(!tick_precedes(time_sync_now(&clock_sync, now_us).tick, before.tick),
                "it ran backwards");
    }
    return now_us + offset_us - time_sync_due_us(&clock_sync, tick);
}

Test(time_sync, it_settles_just_ahead_of_the_deadlines_from_either_side)
{
    tick = UINT32_MAX - 100;
    time_sync_start(&clock_sync, &game, SYNC_PLAYER, tick, 0, 0);
    static const int64_t offsets_ms[] = {-60, 40, -400, 900};
    for (size_t i = 0; i < COUNT_OF(offsets_ms); i++) {
        assert_near(live(1200, offsets_ms[i] * MS_US), 5 * MS_US + TICK_US, MS_US);
    }
}

Test(time_sync, spikes_grow_the_margin_until_they_stop)
{
    time_sync_start(&clock_sync, &game, SYNC_PLAYER, 0, 0, 0);
    int64_t margin_us = 0;
    for (int spike = 0; spike < 4; spike++) {
        live(3, -80 * MS_US);
        margin_us = live(117, 0);
    }
    cr_assert_geq(margin_us, 80 * MS_US);
    cr_assert_lt(live(600, 0), 10 * MS_US + TICK_US);
}

Test(time_sync, a_spectator_stays_just_behind)
{
    time_sync_start(&clock_sync, &game, SYNC_SPECTATOR, 0, 0, 0);
    assert_near(live(600, 70 * MS_US), -5 * MS_US, MS_US);
}
