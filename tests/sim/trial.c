#include "tests/sim/trial.h"

#include "server/lobby/restart.h"
#include "tests/sim/invariants.h"

#include <malloc.h>
#include <stdlib.h>

/* A calm link needs a lead of 4; 30 frames a second and a clock that is 1% off make it 10. */
enum { PATIENCE_SECONDS = 30, SHORT_LEAD_TICKS = 12 };

/* What the allocator keeps for reuse counts as in use. A member or a room is far more than this. */
enum { HEAP_SLACK_BYTES = 256 * 1024 };

static const NetConditions calm = {.rtt_ms = 50};

static bool is_paused_for_the_absent(const Roster *roster)
{
    bool is_so = roster->pause_seconds > 0;
    for (pb_size_t i = 0; i < roster->members_count; i++) {
        is_so &= !roster->members[i].wants_pause || roster->members[i].is_away;
    }
    return is_so;
}

/* What is still wrong after the second that began with `before`, or NULL. */
static const char *complaint_of(const Player *player, const NetClientStats *before)
{
    const ClientStatus *status = status_of(player);
    const NetClientStats *stats = &status->stats;
    const World *world = sim_true_world(player);
    if (status->phase != NET_PHASE_RUNNING || world == NULL) {
        return "it is not back";
    }
    if (status->roster.state == ROOM_RESTORED || is_paused_for_the_absent(&status->roster)) {
        return NULL; /* it is waiting for players who have gone */
    }
    if (player->is_corrupt || stats->hashes_checked < before->hashes_checked + 5) {
        return "its world is not the server's";
    }
    if (llabs(ticks_between(player->frame.view.tick, world->match->tick)) >
        2LL * SHORT_LEAD_TICKS) {
        return "it shows another time";
    }
    if (status->seat == NO_SEAT) {
        return NULL;
    }
    if (world->seats[status->seat].occupant != OCCUPANT_PERSON) {
        return "a bot has its seat";
    }
    uint64_t inputs = stats->inputs_sent - before->inputs_sent;
    if (inputs < TICKS_PER_SECOND - 5 || stats->late_inputs != before->late_inputs) {
        return "its inputs are late";
    }
    return stats->lead_ticks - before->lead_ticks > SHORT_LEAD_TICKS * inputs ? "its lead is long"
                                                                              : NULL;
}

static void converge(Chaos *chaos)
{
    Sim *sim = chaos->sim;
    chaos_lift(chaos, &calm);
    for (int second = 1;; second++) {
        NetClientStats before[MAX_SIM_PLAYERS];
        for (uint32_t i = 0; i < sim->player_count; i++) {
            before[i] = *stats_of(sim->players[i]);
        }
        chaos_run(chaos, 1);
        const Player *last = NULL;
        const char *complaint = server_stats(sim->server)->connected_members != sim->player_count
                                    ? "it has ghosts"
                                    : NULL;
        for (uint32_t i = 0; i < sim->player_count; i++) {
            if (complaint_of(sim->players[i], &before[i]) != NULL) {
                last = sim->players[i];
                complaint = complaint_of(last, &before[i]);
            }
        }
        if (complaint == NULL) {
            return;
        }
        if (second == PATIENCE_SECONDS) {
            invariants_fail(sim, last, "%d s after the last fault, %s", second, complaint);
        }
    }
}

size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void check_emptiness(Sim *sim, size_t heap_bytes)
{
    const NetServerStats *stats = server_stats(sim->server);
    sim->step_us = TICK_US;
    for (int64_t end_us = sim->now_us + AWAIT_RESTART_US + SECOND_US;
         stats->rooms > 0 && sim->now_us < end_us;) {
        sim_run(sim, 10);
    }
    if (stats->rooms + stats->connected_members + stats->held_members + sim->storage.room_count >
        0) {
        invariants_fail(sim, NULL, "everyone has left, and it still has a room");
    }
    if (sim->ledger.open_count > 0) {
        invariants_fail(sim, NULL, "a match has begun, and has no result");
    }
    if (heap_in_use() > heap_bytes + HEAP_SLACK_BYTES) {
        invariants_fail(sim, NULL, "the heap has grown by %zu bytes", heap_in_use() - heap_bytes);
    }
}

double trial_run(uint32_t seed, Tally *tally)
{
    Sim *sim = sim_create(seed);
    sim->has_gateways = seed % 2 == 1;
    sim_start_server(sim);
    size_t heap_bytes = heap_in_use();
    sim_stop_server(sim, false);
    Chaos chaos;
    chaos_start(&chaos, sim, tally);
    bool is_long = random_below(&sim->random, 100) == 0;
    chaos_run(&chaos, is_long ? 3600 : 30 + random_below(&sim->random, 330));
    converge(&chaos);
    double seconds = (double)sim->now_us / SECOND_US;
    chaos_end(&chaos);
    check_emptiness(sim, heap_bytes);
    for (size_t i = 0; i < COUNT_OF(tally->outcomes); i++) {
        tally->outcomes[i] += sim->ledger.outcomes[i];
    }
    sim_free(sim);
    return seconds;
}
