/* What a player sees in each mode on each kind of link, beside plain rollback, in virtual time. */
#include "base/log.h"
#include "base/memory.h"
#include "game/mode_list.h"
#include "tests/bench/bench_options.h"
#include "tests/bench/netcode_chart.h"

#include <jansson.h>
#include <string.h>

static const double rtts_ms[] = {0, 50, 100, 200, 300};

static const char *const netcode_names[NETCODE_COUNT] = {"carom", "plain-rollback", "delay-3"};

/* Which rows to run. */
typedef struct Choice {
    bool is_quick, as_json, is_ours_alone;
    const char *mode; /* or NULL for all */
    int64_t rtt_ms;   /* or -1 for all */
} Choice;

static void print_heading(void)
{
    puts("Where there are three figures, they are Carom's, plain rollback's, and plain rollback's "
         "with 3 ticks of input delay.\n\n"
         "| Mode | RTT | Loss | Plays | Phantoms per 100 | Apparent speed | Jump p99, px | "
         "Worst jump, px | Late | Lead | kbit/s up, down |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
}

static void print_row(const Comparison *c)
{
    const Figures *ours = &c->figures[NETCODE_CAROM];
    const Figures *plain = &c->figures[NETCODE_PLAIN];
    const Figures *delayed = &c->figures[NETCODE_DELAYED];
    printf("| %-7s | %3.0f | %.0f%% | %5d | %4.2f / %4.1f / %4.1f "
           "| %.2f-%.2f / %.2f-%.2f / %.2f-%.2f | %3.1f / %4.1f / %4.1f | %3.0f / %3.0f / %3.0f "
           "| %.2f%% | %4.1f | %.0f, %.0f |\n",
           c->scenario.mode->name, c->scenario.conditions.rtt_ms,
           c->scenario.conditions.loss_percent, (int)ours->rival_plays, phantoms_per_100(ours),
           phantoms_per_100(plain), phantoms_per_100(delayed), ours->slowest, ours->fastest,
           plain->slowest, plain->fastest, delayed->slowest, delayed->fastest, ours->jump_px,
           plain->jump_px, delayed->jump_px, ours->worst_jump_px, plain->worst_jump_px,
           delayed->worst_jump_px, ours->late_percent, ours->lead_ticks, ours->up_kbps,
           ours->down_kbps);
}

static void print_json(const Scenario *scenario, const char *netcode, const Figures *f)
{
    json_t *json = must_have(json_pack(
        "{ss ss sf sf sf sI sI sf sI sI sI sf sf sf sf sf sf sf sf sf sf}", "mode",
        scenario->mode->name, "netcode", netcode, "rtt_ms", scenario->conditions.rtt_ms,
        "jitter_ms", scenario->conditions.jitter_ms, "loss_percent",
        scenario->conditions.loss_percent, "rival_plays", (json_int_t)f->rival_plays, "phantoms",
        (json_int_t)f->phantoms, "phantoms_per_100", phantoms_per_100(f), "withdrawn_scores",
        (json_int_t)f->withdrawn_scores, "desyncs", (json_int_t)f->desyncs, "wall_crossings",
        (json_int_t)f->wall_crossings, "jump_p99_px", f->jump_px, "jump_max_px", f->worst_jump_px,
        "speed_p1", f->slowest, "speed_p99", f->fastest, "off_speed_percent", f->off_speed_percent,
        "late_percent", f->late_percent, "mean_lead_ticks", f->lead_ticks, "mean_rollback_ticks",
        f->rollback_ticks, "up_kbps", f->up_kbps, "down_kbps", f->down_kbps));
    json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(json);
}

static Comparison compare(const Scenario *scenario, const Choice *choice)
{
    Comparison comparison = {*scenario};
    for (Netcode netcode = 0; netcode < (choice->is_ours_alone ? 1 : NETCODE_COUNT); netcode++) {
        comparison.figures[netcode] = netcode_run(scenario, netcode);
        if (choice->as_json) {
            print_json(scenario, netcode_names[netcode], &comparison.figures[netcode]);
        }
    }
    if (!choice->as_json) {
        print_row(&comparison);
    }
    fflush(stdout);
    return comparison;
}

/* Returns how many comparisons it has added. */
static size_t compare_links(const Mode *mode, const Choice *choice, Comparison *comparisons)
{
    /* Eight players see many more plays in a match than two. */
    bool is_crowd = mode->least_players > 2;
    Scenario scenario = {mode, .seeds = is_crowd ? 2 : 10, .seconds = 240};
    if (choice->is_quick) {
        scenario = (Scenario){mode, .seeds = 1, .seconds = is_crowd ? 10 : 40};
    }
    size_t count = 0;
    for (size_t n = 0; n < 2 * COUNT_OF(rtts_ms); n++) {
        scenario.conditions = (NetConditions){rtts_ms[n / 2], n % 2 ? 10 : 0, n % 2 ? 5 : 0, 0};
        if (choice->rtt_ms < 0 || (double)choice->rtt_ms == scenario.conditions.rtt_ms) {
            comparisons[count++] = compare(&scenario, choice);
        }
    }
    return count;
}

int main(int argc, char **argv)
{
    Choice choice = {.rtt_ms = -1};
    const char *chart_path = NULL;
    const Option own[] = {
        {"mode", "MODE", "only this mode", .text = &choice.mode},
        {"rtt", "MS", "only this round trip: 0, 50, 100, 200 or 300", .integer = &choice.rtt_ms,
         .low = 0, .high = 300},
        {"no-peers", .help = "leave out plain rollback", .flag = &choice.is_ours_alone},
        {"chart", "FILE.svg", "also draw the phantoms", .text = &chart_path},
        {0},
    };
    BenchOptions options = bench_options_read(
        "netcode", "one short match for each, to end within 40 s", own, argc, argv);
    choice.is_quick = options.is_quick;
    choice.as_json = options.as_json;
    if (!choice.as_json) {
        print_heading();
    }
    static Comparison comparisons[256];
    size_t count = 0;
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        if (choice.mode == NULL || strcmp(choice.mode, mode_at(i)->name) == 0) {
            count += compare_links(mode_at(i), &choice, comparisons + count);
        }
    }
    Error error = {"no row has that mode and round trip"};
    if (count == 0 ||
        (chart_path != NULL && !netcode_chart_write(chart_path, comparisons, count, &error))) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}
