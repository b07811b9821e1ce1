/* Seeded matches between bots on every table. CAROM_MATCHES sets how many, and with --verbose each
 * test prints its figures. */
#include "tests/modes/fixture.h"

#include <stdlib.h>

TestSuite(balance, .init = open_catalog, .fini = close_world);

enum { LONGEST_TICKS = 30 * 60 * TICKS_PER_SECOND, RANDOM_FLIPS = SKILL_COUNT };

typedef struct Series {
    uint32_t matches;
    uint32_t wins[MAX_SEATS];
    double points[MAX_SEATS];
    double total_points;
    double seconds;
    bool was_hit[MAX_ELEMENTS];
} Series;

static uint32_t match_count(void)
{
    const char *text = getenv("CAROM_MATCHES");
    return text != NULL ? (uint32_t)strtoul(text, NULL, 10) : 24;
}

/* A share's allowed error is for 200 matches, and grows as chance does with fewer. */
static double widened(double tolerance)
{
    return tolerance * fmax(1, sqrt(200.0 / match_count()));
}

/* About two flips a second on each side, with no look at the ball. */
static void flip_at_random(uint32_t *random)
{
    press(0, BUTTON_ACTION, input_held(pinball_bot(world, 0), BUTTON_ACTION));
    for (Button side = BUTTON_LEFT; side <= BUTTON_RIGHT; side++) {
        bool held = input_held(inputs.seats[0], side);
        press(0, side, held != (random_below(random, held ? 10 : 20) == 0));
    }
}

static void play_match(Series *series, uint32_t seed, bool is_random)
{
    uint32_t random = seed;
    for (int tick = 0; world->match->phase != PHASE_RESULT; tick++) {
        if (is_random) {
            flip_at_random(&random);
        }
        play(1);
        for (uint32_t i = 0; i < events.count; i++) {
            if (events.items[i].element != NO_ELEMENT) {
                series->was_hit[events.items[i].element] = true;
            }
        }
        require(tick < LONGEST_TICKS && world->match->rescues == 0, "%s, seed %u, tick %d: %s",
                world->table->spec.name, seed, tick,
                world->match->rescues ? "a ball was lost or stuck" : "no end");
        series->seconds += 1.0 / TICKS_PER_SECOND / series->matches;
    }
}

/* Seat 0 has the skill `first`, and the other players `rest`. */
static Series play_series(const char *table, uint32_t players, int first, Skill rest)
{
    Series series = {.matches = match_count()};
    for (uint32_t seed = 1; seed <= series.matches; seed++) {
        open_table(table, seed);
        for (uint32_t seat = 0; seat < players; seat++) {
            world->seats[seat].occupant = first == RANDOM_FLIPS ? OCCUPANT_PERSON : OCCUPANT_BOT;
            world->seats[seat].skill =
                (uint8_t)(seat == 0 && first != RANDOM_FLIPS ? first : (int)rest);
        }
        play_match(&series, seed, first == RANDOM_FLIPS);
        for (uint32_t seat = 0; seat < players; seat++) {
            series.wins[seat] += world->match->winner == seat;
            series.points[seat] += (double)world->seats[seat].score / series.matches;
            series.total_points += (double)world->seats[seat].score / series.matches;
        }
    }
    cr_log_info(
        "%s, %u players, skills %d and %d: %.0f s, seat 0 won %u of %u with %.1f of %.1f points",
        table, players, first, rest, series.seconds, series.wins[0], series.matches,
        series.points[0], series.total_points);
    return series;
}

static void assert_all_parts_were_hit(const Series *series)
{
    const TableSpec *spec = &world->table->spec;
    for (uint32_t i = 0; i < spec->element_count; i++) {
        const Element *part = &spec->elements[i];
        bool counts = part->kind == ELEMENT_GOAL ||
                      (element_is(part, TRAIT_LAMP | TRAIT_MOVES) && part->kind != ELEMENT_SHUTTER);
        cr_expect(!counts || series->was_hit[i], "%s: nothing hit the part at %g, %g", spec->name,
                  (double)part->a.x, (double)part->a.y);
    }
}

static void assert_skill_wins(const char *table, uint32_t players)
{
    for (Skill skill = SKILL_NORMAL; skill <= SKILL_HARD; skill++) {
        Series series = play_series(table, players, (int)skill, skill - 1);
        cr_expect_geq(series.wins[0], (0.85 - widened(0.1)) * series.matches, "%s, skill %d", table,
                      skill);
    }
}

static void assert_fair_and_skilful(const char *table)
{
    Series series = play_series(table, 2, SKILL_NORMAL, SKILL_NORMAL);
    assert_all_parts_were_hit(&series);
    for (uint32_t seat = 0; seat < 2; seat++) {
        assert_near((double)series.wins[seat] / series.matches, 0.5, widened(0.1));
    }
    assert_skill_wins(table, 2);
}

Test(balance, pong_is_fair_and_skill_wins)
{
    assert_fair_and_skilful("classic");
}

Test(balance, duel_is_fair_and_skill_wins)
{
    assert_fair_and_skilful("ridge");
}

Test(balance, no_bay_of_the_arena_is_favoured_and_skill_wins)
{
    Series series = play_series("octagon", MAX_SEATS, SKILL_NORMAL, SKILL_NORMAL);
    assert_all_parts_were_hit(&series);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        double share = series.points[seat] * MAX_SEATS / series.total_points;
        cr_log_info("bay %u has %.2f of an even share", seat, share);
        assert_near(share, 1, widened(0.25));
    }
    assert_skill_wins("octagon", 3);
}

Test(balance, in_pinball_timed_flips_score_three_times_what_random_ones_do)
{
    static const char *const tables[] = {"starlight", "orchard"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Series timed = play_series(tables[i], 1, SKILL_HARD, SKILL_HARD);
        assert_all_parts_were_hit(&timed);
        Series random = play_series(tables[i], 1, RANDOM_FLIPS, SKILL_HARD);
        cr_expect_geq(timed.total_points, 3 * random.total_points, "%s", tables[i]);
        Series turns = play_series(tables[i], 2, SKILL_HARD, SKILL_EASY);
        cr_expect_geq(turns.wins[0], (0.85 - widened(0.1)) * turns.matches, "%s", tables[i]);
    }
}
