#include "tests/bench/netcode_run.h"

#include "base/memory.h"
#include "tests/sim/invariants.h"

#include <math.h>

enum { BINS = 8192, WARM_UP_SECONDS = 5 };

typedef struct Distribution {
    double bin_width;
    uint64_t count;
    uint64_t bins[BINS];
} Distribution;

typedef struct Sums {
    Distribution jumps, rates;
    NetClientStats stats;
    MispredictionStats mispredictions;
    NetTraffic traffic;
    uint64_t wall_crossings, off_speed_frames;
    double player_seconds;
} Sums;

static void tally(Distribution *spread, double value)
{
    spread->bins[clamp_int(llround(value / spread->bin_width), 0, BINS - 1)]++;
    spread->count++;
}

static double percentile(const Distribution *spread, double percent)
{
    uint64_t below = 0;
    uint32_t bin = 0;
    while (bin < BINS - 1 &&
           (double)(below += spread->bins[bin]) < (double)spread->count * percent / 100) {
        bin++;
    }
    return bin * spread->bin_width;
}

static void measure_frame(void *context, const Player *player)
{
    Sums *sums = context;
    const Frame *now = &player->frame;
    const Frame *before = &player->previous_frame;
    double seconds = (double)(player->drawn_us - player->previously_drawn_us) / SECOND_US;
    for (int i = 0; i < MAX_BALLS && !now->is_fresh; i++) {
        const BallView *from = &before->view.balls[i];
        const BallView *to = &now->view.balls[i];
        double speed = (double)fmaxf(phys_length(from->velocity), phys_length(to->velocity));
        if (to->id != 0 && to->id == from->id && speed > 30) {
            double ticks = ticks_between(before->timings[i].tick, now->timings[i].tick) +
                           (double)(now->timings[i].fraction - before->timings[i].fraction);
            sums->wall_crossings +=
                crosses_a_wall(status_of(player)->table, from->position, to->position);
            double rate = ticks / (seconds * TICKS_PER_SECOND);
            tally(&sums->rates, rate);
            sums->off_speed_frames += rate < 0.5 || rate > 2;
            tally(&sums->jumps,
                  (double)phys_length(phys_sub(to->position, from->position)) - speed * seconds);
        }
    }
}

/* With a sign of -1, takes the warm-up off again. */
static void add_counts(Sums *sums, const Sim *sim, int64_t sign)
{
    uint64_t factor = (uint64_t)sign;
    for (uint32_t i = 0; i < sim->player_count; i++) {
        const NetClientStats *stats = stats_of(sim->players[i]);
        const MispredictionStats *seen = &sim->players[i]->mispredictions;
        NetTraffic traffic = net_sim_traffic(sim->players[i]->config.transport);
        sums->mispredictions.rival_plays += factor * seen->rival_plays;
        sums->mispredictions.phantoms += factor * seen->phantoms;
        sums->mispredictions.withdrawn_scores += factor * seen->withdrawn_scores;
        sums->stats.desyncs += factor * stats->desyncs;
        sums->stats.inputs_sent += factor * stats->inputs_sent;
        sums->stats.late_inputs += factor * stats->late_inputs;
        sums->stats.lead_ticks += factor * stats->lead_ticks;
        sums->stats.rollbacks += factor * stats->rollbacks;
        sums->stats.rolled_back_ticks += factor * stats->rolled_back_ticks;
        sums->traffic.sent_bytes += factor * traffic.sent_bytes;
        sums->traffic.offered_bytes += factor * traffic.offered_bytes;
    }
}

static void play_match(const Scenario *scenario, Netcode netcode, uint32_t seed, Sums *sums)
{
    Sim *sim = sim_create(seed);
    /* In pinball, more would only wait longer for a turn. */
    uint32_t players = scenario->mode->least_players > 2 ? scenario->mode->max_seats : 2;
    for (uint32_t i = 0; i < players; i++) {
        ClientConfig *config = &sim_add(sim, &scenario->conditions)->config;
        text_copy(config->join.mode, sizeof config->join.mode, scenario->mode->name);
        config->is_plain_rollback = netcode != NETCODE_CAROM;
        config->input_delay_ticks = netcode == NETCODE_DELAYED ? PLAIN_DELAY_TICKS : 0;
    }
    sim_run(sim, WARM_UP_SECONDS);
    add_counts(sums, sim, -1);
    sim->watcher = (SimWatcher){.context = sums, .drawn = measure_frame};
    sim_run(sim, scenario->seconds);
    add_counts(sums, sim, 1);
    sums->player_seconds += players * scenario->seconds;
    sim_free(sim);
}

Figures netcode_run(const Scenario *scenario, Netcode netcode)
{
    Sums *sums = must_allocate(1, sizeof *sums);
    sums->jumps.bin_width = 0.1;
    sums->rates.bin_width = 0.01;
    for (uint32_t seed = 1; seed <= scenario->seeds; seed++) {
        play_match(scenario, netcode, seed, sums);
    }
    const NetClientStats *stats = &sums->stats;
    Figures figures = {
        .rival_plays = sums->mispredictions.rival_plays,
        .phantoms = sums->mispredictions.phantoms,
        .withdrawn_scores = sums->mispredictions.withdrawn_scores,
        .desyncs = stats->desyncs,
        .jump_px = percentile(&sums->jumps, 99),
        .worst_jump_px = percentile(&sums->jumps, 100),
        .wall_crossings = sums->wall_crossings,
        .slowest = percentile(&sums->rates, 1),
        .fastest = percentile(&sums->rates, 99),
        .off_speed_percent =
            100 * (double)sums->off_speed_frames / fmax((double)sums->rates.count, 1),
        .late_percent = 100 * (double)stats->late_inputs / (double)stats->inputs_sent,
        .lead_ticks = stats_mean_lead(stats),
        .rollback_ticks =
            (double)stats->rolled_back_ticks / (double)max_int((int64_t)stats->rollbacks, 1),
        .up_kbps = 8e-3 * (double)sums->traffic.sent_bytes / sums->player_seconds,
        .down_kbps = 8e-3 * (double)sums->traffic.offered_bytes / sums->player_seconds,
    };
    free(sums);
    return figures;
}
