#include "tests/sim/chaos.h"

#include "base/log.h"
#include "game/netcode.h"
#include "tests/sim/chaos_commands.h"
#include "tests/sim/invariants.h"

enum { MAX_VICTIMS = 10, STEPS_PER_SECOND = 25 };

const char *const fault_names[FAULT_COUNT] = {
    "new routes",      "bursts",       "spikes",      "outages",
    "new addresses",   "freezes",      "restarts",    "joins",
    "leaves",          "kills",        "desyncs",     "server stalls",
    "server restarts", "narrow links", "link stalls", "bursts of commands",
    "pauses",          "idlings",
};

static double between(Chaos *chaos, float low, float high)
{
    return (double)random_between(&chaos->random, low, high);
}

static bool one_in(Chaos *chaos, uint32_t count)
{
    return random_below(&chaos->random, count) == 0;
}

static int64_t seconds_on(Chaos *chaos, float least, float most)
{
    return chaos->sim->now_us + (int64_t)(between(chaos, least, most) * SECOND_US);
}

/* Mostly about the time-outs of 1 and 5 s, and now and then about that of a held place. */
static int64_t end_of_absence(Chaos *chaos)
{
    return one_in(chaos, 12) ? seconds_on(chaos, 55, 70)
                             : seconds_on(chaos, 0.1f, one_in(chaos, 2) ? 2 : 12);
}

static void relieve(Victim *victim)
{
    net_sim_set_conditions(victim->player->link, &victim->up, &victim->down);
    victim->player->is_frozen = false;
    victim->relief_us = 0;
}

static void pick_routes(Chaos *chaos, Victim *victim)
{
    double rtt_ms = between(chaos, 0, chaos->longest_rtt_ms);
    double up_share = one_in(chaos, 3) ? between(chaos, 0, 1) : 0.5;
    victim->up = victim->down = (NetConditions){
        .jitter_ms = one_in(chaos, 4) ? 0 : between(chaos, 0, one_in(chaos, 4) ? 60 : 12),
        .loss_percent = one_in(chaos, 3) ? 0 : between(chaos, 0, one_in(chaos, 5) ? 30 : 6),
        .duplicate_percent = one_in(chaos, 3) ? between(chaos, 0, 20) : 0,
    };
    victim->up.rtt_ms = 2 * rtt_ms * up_share;
    victim->down.rtt_ms = 2 * rtt_ms * (1 - up_share);
    relieve(victim);
}

static void add_victim(Chaos *chaos)
{
    static const int64_t frame_rates[] = {30, 60, 60, 60, 60, 75, 144, 240};
    Player *player = sim_add(chaos->sim, &outage);
    Join *join = &player->config.join;
    text_copy(join->table, sizeof join->table, chaos->options.table);
    text_copy(join->room, sizeof join->room, chaos->options.room);
    join->spectate = chaos->victim_count > 0 && one_in(chaos, 6);
    join->is_always_ready = one_in(chaos, 2);
    player->clock_rate = one_in(chaos, 2) ? between(chaos, 0.99f, 1.01f) : 1;
    player->frame_us = SECOND_US / frame_rates[random_below(&chaos->random, COUNT_OF(frame_rates))];
    player->update_us = one_in(chaos, 2) ? player->frame_us : 4 * MS_US;
    if (chaos->sim->has_gateways && !one_in(chaos, 5)) {
        sim_put_in_browser(player, random_below(&chaos->random, PIPE_KIND_COUNT));
    }
    chaos->victims[chaos->victim_count] = (Victim){.player = player};
    pick_routes(chaos, &chaos->victims[chaos->victim_count++]);
}

static void count_play(Tally *tally, const Player *player)
{
    const NetClientStats *stats = stats_of(player);
    tally->hashes_checked += stats->hashes_checked;
    if (player->page != NULL) {
        tally->hashes_checked_by_pipe[player->pipe_kind] += stats->hashes_checked;
    }
    tally->touches += status_of(player)->touches;
    tally->rollbacks += stats->rollbacks;
    tally->repairs += stats->repairs;
    tally->resumes += stats->resumes;
}

static void remove_victim(Chaos *chaos, Victim *victim)
{
    count_play(chaos->tally, victim->player);
    sim_remove(victim->player);
    *victim = chaos->victims[--chaos->victim_count];
}

static void restart(Chaos *chaos, Victim *victim)
{
    count_play(chaos->tally, victim->player);
    sim_restart(victim->player, &outage);
    relieve(victim);
}

void chaos_start(Chaos *chaos, Sim *sim, Tally *tally)
{
    *chaos = (Chaos){.sim = sim, .tally = tally, .random = random_next(&sim->random)};
    const TableSpec *spec =
        &sim->catalog.tables[random_below(&chaos->random, sim->catalog.count)]->spec;
    text_copy(chaos->options.table, sizeof chaos->options.table, spec->name);
    text_copy(chaos->options.room, sizeof chaos->options.room, one_in(chaos, 2) ? "soak" : "");
    /* Faults that are always all there hide each other. */
    chaos->faults = random_next(&chaos->random);
    chaos->faults |= random_next(&chaos->random); /* so each is on in three trials of four */
    chaos->faults_per_second = (float)between(chaos, 0.02f, one_in(chaos, 4) ? 2 : 0.3f);
    chaos->longest_rtt_ms = one_in(chaos, 8) ? 900 : 300;
    sim->step_us = 2 * MS_US;
    sim->config.storage = memory_storage_hooks(&sim->storage);
    sim->config.live.score_limit = one_in(chaos, 2) ? 1 + random_below(&chaos->random, 5) : 0;
    sim->config.first_tick = one_in(chaos, 3) ? 0 - random_below(&chaos->random, 6000) : 0;
    for (uint32_t count = 1 + random_below(&chaos->random, spec->seat_count + 2); count > 0;
         count--) {
        add_victim(chaos);
    }
}

static void trouble_routes(Chaos *chaos, Victim *victim, Fault fault)
{
    NetConditions routes[] = {victim->up, victim->down};
    uint32_t ways = 1 + random_below(&chaos->random, 3);
    for (uint32_t way = 0; way < 2; way++) {
        if (ways >> way & 1) {
            routes[way].rtt_ms += fault == FAULT_SPIKE ? between(chaos, 40, 600) : 0;
            routes[way].loss_percent += fault == FAULT_SPIKE   ? 0
                                        : fault == FAULT_BURST ? between(chaos, 60, 120)
                                                               : 100;
        }
    }
    net_sim_set_conditions(victim->player->link, &routes[0], &routes[1]);
    victim->relief_us =
        fault == FAULT_OUTAGE ? end_of_absence(chaos) : seconds_on(chaos, 0.03f, 0.5f);
}

static bool deal_commands(Chaos *chaos, Fault fault)
{
    bool is_sent = false;
    for (Victim *each = chaos->victims; each < chaos->victims + chaos->victim_count; each++) {
        Player *player = each->player;
        if (player->client != NULL && fault == FAULT_PAUSE) {
            is_sent |= client_command(player->client, COMMAND(pause, true));
        } else if (player->client != NULL &&
                   (status_is_host(status_of(player)) || one_in(chaos, 3))) {
            is_sent |= chaos_send_command(player, &chaos->random);
        }
    }
    return is_sent;
}

static void narrow_link(Chaos *chaos, Victim *victim)
{
    victim->up.kbit = between(chaos, 24, 128);
    victim->down.kbit = between(chaos, 32, 256);
    victim->up.queue_kib = victim->down.queue_kib = between(chaos, 2, 64);
    relieve(victim);
}

static bool stop_server(Chaos *chaos)
{
    if (chaos->sim->is_server_down) {
        return false;
    }
    sim_stop_server(chaos->sim, one_in(chaos, 2));
    chaos->server_relief_us = seconds_on(chaos, 0.05f, one_in(chaos, 4) ? 20 : 2);
    return true;
}

/* False if it cannot be done just now. */
static bool deal(Chaos *chaos, Fault fault, Victim *victim)
{
    Player *player = victim->player;
    switch (fault) {
    case FAULT_NEW_ROUTE:
        pick_routes(chaos, victim);
        return true;
    case FAULT_NARROW_LINK:
        narrow_link(chaos, victim);
        return true;
    case FAULT_LINK_STALL:
        net_sim_stall(player->link, (int64_t)(between(chaos, 0.1f, 3) * SECOND_US));
        return true;
    case FAULT_NEW_ADDRESS:
        if (player->page != NULL && one_in(chaos, 2)) {
            sim_page_reset(player->page);
        }
        sim_move(player);
        return true;
    case FAULT_FREEZE:
        player->is_frozen = true;
        victim->relief_us = end_of_absence(chaos);
        return true;
    case FAULT_RESTART:
        restart(chaos, victim);
        return true;
    case FAULT_JOIN:
        if (chaos->victim_count >= MAX_VICTIMS ||
            one_in(chaos, 1 + MAX_VICTIMS - chaos->victim_count)) {
            return false;
        }
        add_victim(chaos);
        return true;
    case FAULT_LEAVE:
    case FAULT_KILL:
        if (chaos->victim_count <= 2) {
            return false;
        }
        if (fault == FAULT_LEAVE) {
            client_leave(player->client);
        }
        remove_victim(chaos, victim);
        return true;
    case FAULT_COMMANDS:
    case FAULT_PAUSE:
        return deal_commands(chaos, fault);
    case FAULT_IDLING:
        player->holds_still = !player->holds_still;
        return true;
    case FAULT_DESYNC:
        sim_corrupt(player, (Corruption){netcode_corrupt_ball});
        return true;
    case FAULT_STALL:
        chaos->server_relief_us = seconds_on(chaos, 0.05f, one_in(chaos, 4) ? 8 : 1);
        return true;
    case FAULT_SERVER_RESTART:
        return stop_server(chaos);
    default:
        trouble_routes(chaos, victim, fault);
        return true;
    }
}

/* A first join may be cut short, and a spectator's room may close. The player then tries again.
 * Someone whom a host keeps out goes to a quick match instead. */
static void tend(Chaos *chaos, Victim *victim)
{
    const ClientStatus *status = status_of(victim->player);
    if (victim->relief_us != 0 && chaos->sim->now_us >= victim->relief_us) {
        relieve(victim);
    }
    if (status->phase != NET_PHASE_ENDED) {
        if (one_in(chaos, chaos->faults != 0 ? 3 * STEPS_PER_SECOND : 5)) {
            chaos_get_on_with_it(victim->player);
        }
        return;
    }
    Join *join = &victim->player->config.join;
    bool has_timed_out =
        status->table == NULL &&
        (status->failure == NET_ERROR_UNREACHABLE || status->failure == NET_ERROR_LOST ||
         strstr(status->error.text, "shutting down") != NULL);
    bool has_no_room = join->spectate && (strstr(status->error.text, "no such room") != NULL ||
                                          strstr(status->error.text, "no public match") != NULL);
    bool is_kept_out = strstr(status->error.text, "the host has") != NULL ||
                       strstr(status->error.text, "this room") != NULL;
    join->room[0] = is_kept_out ? '\0' : join->room[0];
    if (!has_timed_out && !has_no_room && !is_kept_out) {
        invariants_fail(chaos->sim, victim->player, "thrown out: %s", status->error.text);
    }
    join->spectate &= !has_no_room;
    restart(chaos, victim);
}

void chaos_run(Chaos *chaos, double seconds)
{
    Sim *sim = chaos->sim;
    for (int steps = (int)(seconds * STEPS_PER_SECOND); steps > 0; steps--) {
        /* Commands come as often as all else together, since most of them are refused. */
        Fault fault = one_in(chaos, 2) ? FAULT_COMMANDS : random_below(&chaos->random, FAULT_COUNT);
        Victim *victim = &chaos->victims[random_below(&chaos->random, chaos->victim_count)];
        if (between(chaos, 0, STEPS_PER_SECOND) < 2 * (double)chaos->faults_per_second &&
            (chaos->faults >> fault & 1) && victim->player->client != NULL) {
            log_info("at %.3f s, %s: %s", (double)sim->now_us / SECOND_US,
                     victim->player->config.join.name, fault_names[fault]);
            chaos->tally->faults[fault] += deal(chaos, fault, victim);
        }
        for (uint32_t i = 0; i < chaos->victim_count; i++) {
            if (chaos->victims[i].player->client != NULL) {
                tend(chaos, &chaos->victims[i]);
            }
        }
        sim->is_server_frozen = sim->now_us < chaos->server_relief_us;
        if (sim->is_server_down && !sim->is_server_frozen) {
            sim_start_server(sim);
        }
        sim_run(sim, 1.0 / STEPS_PER_SECOND);
    }
}

void chaos_lift(Chaos *chaos, const NetConditions *conditions)
{
    chaos->faults = 0;
    chaos->server_relief_us = 0;
    for (Victim *victim = chaos->victims; victim < chaos->victims + chaos->victim_count; victim++) {
        victim->up = victim->down = *conditions;
        victim->player->holds_still = false;
        relieve(victim);
    }
}

void chaos_end(Chaos *chaos)
{
    while (chaos->victim_count > 0) {
        client_leave(chaos->victims[0].player->client);
        remove_victim(chaos, &chaos->victims[0]);
    }
}
