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

static inline Player *add_at(const char *table, const NetConditions *conditions)
{
    Player *player = sim_add(sim, conditions);
    text_copy(player->config.join.table, sizeof player->config.join.table, table);
    return player;
}

static inline Player *add_spectator(const NetConditions *conditions)
{
    Player *player = sim_add(sim, conditions);
    player->config.join.spectate = true;
    return player;
}

#define run_until(condition, most_seconds)                                                         \
    for (int64_t end_us = sim->now_us + (int64_t)((most_seconds)*SECOND_US); !(condition);         \
         sim_run(sim, 0.001)) {                                                                    \
        require(sim->now_us < end_us, "after %g s, still not %s", (double)(most_seconds),          \
                #condition);                                                                       \
    }

static inline void run_a_tick(const Player *player)
{
    Tick tick = sim_true_world(player)->match->tick;
    run_until(sim_true_world(player)->match->tick != tick, 1);
}

static inline void assert_running(const Player *player)
{
    cr_assert_eq(status_of(player)->phase, NET_PHASE_RUNNING, "%s", status_of(player)->error.text);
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
    const NetClientStats *stats = stats_of(player);
    assert_running(player);
    cr_assert(status_of(player)->touches > 0 && stats->rollbacks > 0 && stats->hashes_checked > 100,
              "%s: %d touches, %d rollbacks", status_of(player)->table->spec.name,
              (int)status_of(player)->touches, (int)stats->rollbacks);
    cr_assert_eq(stats->desyncs, 0);
}
