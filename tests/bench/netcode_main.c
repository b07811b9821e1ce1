/* What a player sees in each mode on each kind of link, beside plain rollback, in virtual time. */
#include "base/log.h"
#include "base/memory.h"
#include "base/options.h"
#include "game/mode_list.h"
#include "tests/bench/netcode_chart.h"

#include <jansson.h>

static const double rtts_ms[] = {0, 50, 100, 200, 300};

static void print_heading(void)
{
    puts("Where there are two figures, the second is plain rollback's.\n\n"
         "| Mode | RTT | Loss | Plays | Phantoms per 100 | Jump p99, px | Apparent speed | Late | "
         "Lead | Rollback | kbit/s up, down |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
}

static void print_row(const Comparison *c)
{
    const Figures *ours = &c->ours;
    printf("| %-7s | %3.0f | %.0f%% | %5d | %5.2f / %5.2f | %4.1f / %4.1f | %.2f to %.2f | %.2f%% "
           "| %4.1f | %4.1f | %.0f, %.0f |\n",
           c->scenario.mode->name, c->scenario.conditions.rtt_ms,
           c->scenario.conditions.loss_percent, (int)ours->rival_plays, phantoms_per_100(ours),
           phantoms_per_100(&c->plain), ours->jump_px, c->plain.jump_px, ours->slowest,
           ours->fastest, ours->late_percent, ours->lead_ticks, ours->rollback_ticks, ours->up_kbps,
           ours->down_kbps);
}

static void print_json(const Scenario *scenario, const char *netcode, const Figures *f)
{
    json_t *json = must_have(json_pack(
        "{ss ss sf sf sf sI sI sf sI sI sI sf sf sf sf sf sf sf sf sf}", "mode",
        scenario->mode->name, "netcode", netcode, "rtt_ms", scenario->conditions.rtt_ms,
        "jitter_ms", scenario->conditions.jitter_ms, "loss_percent",
        scenario->conditions.loss_percent, "rival_plays", (json_int_t)f->rival_plays, "phantoms",
        (json_int_t)f->phantoms, "phantoms_per_100", phantoms_per_100(f), "withdrawn_scores",
        (json_int_t)f->withdrawn_scores, "desyncs", (json_int_t)f->desyncs, "wall_crossings",
        (json_int_t)f->wall_crossings, "jump_p99_px", f->jump_px, "jump_max_px", f->worst_jump_px,
        "speed_p1", f->slowest, "speed_p99", f->fastest, "late_percent", f->late_percent,
        "mean_lead_ticks", f->lead_ticks, "mean_rollback_ticks", f->rollback_ticks, "up_kbps",
        f->up_kbps, "down_kbps", f->down_kbps));
    json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(json);
}

static Comparison compare(Scenario scenario, bool as_json)
{
    Comparison comparison = {.scenario = scenario, .ours = netcode_run(&scenario)};
    scenario.is_plain_rollback = true;
    comparison.plain = netcode_run(&scenario);
    if (as_json) {
        print_json(&scenario, "carom", &comparison.ours);
        print_json(&scenario, "plain-rollback", &comparison.plain);
    } else {
        print_row(&comparison);
    }
    fflush(stdout);
    return comparison;
}

int main(int argc, char **argv)
{
    bool is_quick = false;
    bool as_json = false;
    const char *chart_path = NULL;
    const Option options[] = {
        {"quick", .help = "one short match for each, to end within 40 s", .flag = &is_quick},
        {"json", .help = "one JSON object a line", .flag = &as_json},
        {"chart", "FILE.svg", "also draw the phantoms", .text = &chart_path},
        {0},
    };
    const Command command = {"bench-netcode", "Usage: ./run bench netcode [OPTIONS]\n",
                             .tables = {options}};
    int status = EXIT_OK;
    log_start(command.name, LOG_ERROR);
    if (!options_read(&command, argc, argv, &status)) {
        return status;
    }
    if (!as_json) {
        print_heading();
    }
    static Comparison comparisons[256];
    size_t count = 0;
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        /* Eight players see many more plays in a match than two. */
        bool is_crowd = mode_at(i)->least_players > 2;
        Scenario scenario = {mode_at(i),
                             .seeds = is_quick   ? 1
                                      : is_crowd ? 2
                                                 : 10,
                             .seconds = is_quick ? is_crowd ? 15 : 60 : 240};
        for (size_t n = 0; n < 2 * COUNT_OF(rtts_ms); n++) {
            scenario.conditions = (NetConditions){rtts_ms[n / 2], n % 2 ? 10 : 0, n % 2 ? 5 : 0, 0};
            comparisons[count++] = compare(scenario, as_json);
        }
    }
    Error error;
    if (chart_path != NULL && !netcode_chart_write(chart_path, comparisons, count, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}
