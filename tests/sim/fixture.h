/* A fresh simulation for each test, and what nearly every one of them asserts. */
#pragma once

#include "tests/sim/sim.h"
#include "tests/unit/check.h"

static Sim *sim;

static inline void open_sim(void)
{
    sim = sim_create(1);
}

static inline void close_sim(void)
{
    sim_free(sim);
}

static inline void assert_running(const Player *player)
{
    cr_assert_eq(status_of(player)->phase, CLIENT_RUNNING, "%s", status_of(player)->error.text);
}

static inline void assert_agree(const Player *a, const Player *b, Tick first, uint32_t least_ticks)
{
    Agreement agreement = sim_compare(a, b, first);
    cr_assert(agreement.different == 0 && agreement.shared >= least_ticks, "%u of %u ticks differ",
              agreement.different, agreement.shared);
}

/* A match that never left its countdown would have no desyncs either. */
static inline void assert_played_cleanly(const Player *player)
{
    const ClientStats *stats = stats_of(player);
    assert_running(player);
    cr_assert(stats->touches > 0 && stats->rollbacks > 0 && stats->hashes_checked > 100,
              "%s: %d touches, %d rollbacks", status_of(player)->table->spec.name,
              (int)stats->touches, (int)stats->rollbacks);
    cr_assert_eq(stats->desyncs, 0);
}
