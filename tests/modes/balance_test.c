/* Seeded matches between bots on every table. */
#include "tables/survey.h"
#include "tests/modes/series.h"

TestSuite(balance, .init = open_catalog, .fini = close_world);

enum { LONGEST_TICKS = 60 * 60 * TICKS_PER_SECOND, RANDOM_FLIPS = SKILL_COUNT };

typedef struct Series {
    uint32_t matches;
    uint32_t wins[MAX_SEATS];
    double points[MAX_SEATS];
    double total_points;
    double seconds;
    bool was_hit[MAX_ELEMENTS];
} Series;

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
    for (uint32_t match = 0; match < series.matches; match++) {
        uint32_t seed = seed_of(match);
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
        bool counts = survey_expects_hit(world->table, part);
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
    assert_fair_and_skilful("gauntlet");
}

Test(balance, the_normal_pong_bot_beats_a_still_paddle_wherever_it_is)
{
    enum { PLACES = 21 };
    for (uint32_t turn = 0; turn < 2 * PLACES; turn++) {
        const char *table = turn < PLACES ? "classic" : "gauntlet";
        uint32_t matches = (uint32_t)max_int(match_count() / (match_count() < 200 ? 6 : 1), 1);
        uint32_t wins = 0;
        for (uint32_t match = 0; match < matches; match++) {
            open_table(table, seed_of(match));
            inputs.commands[match % 2] = SEAT_JOIN;
            inputs.seats[match % 2].axis = (uint16_t)(AXIS_MAX * (turn % PLACES) / (PLACES - 1));
            while (world->match->phase != PHASE_RESULT) {
                play(1);
            }
            wins += world->match->winner == 1 - match % 2;
        }
        cr_log_info("%s, still at place %u: the bot won %u of %u", table, turn % PLACES, wins,
                    matches);
        cr_expect_geq(wins, 0.95 * matches, "%s, place %u", table, turn % PLACES);
    }
}

Test(balance, between_two_idle_pong_players_no_lead_feeds_itself)
{
    double losers_points = 0;
    for (uint32_t match = 0; match < match_count(); match++) {
        open_table("classic", seed_of(match));
        memset(inputs.commands, SEAT_JOIN, 2);
        inputs.seats[0].axis = inputs.seats[1].axis = AXIS_CENTER;
        while (world->match->phase != PHASE_RESULT) {
            play(1);
        }
        losers_points +=
            (double)min_int(world->seats[0].score, world->seats[1].score) / match_count();
    }
    cr_log_info("the idle loser has %.1f points", losers_points);
    cr_assert_gt(losers_points, 7);
}

Test(balance, duel_is_fair_and_skill_wins)
{
    assert_fair_and_skilful("ridge");
    assert_fair_and_skilful("flyover");
}

static void assert_bays_are_even(const char *table)
{
    uint32_t seats = catalog_find(&catalog, "", table)->spec.seat_count;
    Series series = play_series(table, seats, SKILL_NORMAL, SKILL_NORMAL);
    assert_all_parts_were_hit(&series);
    for (uint32_t seat = 0; seat < seats; seat++) {
        double share = series.points[seat] * seats / series.total_points;
        cr_log_info("%s: bay %u has %.2f of an even share", table, seat, share);
        assert_near(share, 1, widened(0.25));
    }
    assert_skill_wins(table, 3);
}

Test(balance, no_bay_of_an_arena_is_favoured_and_skill_wins)
{
    assert_bays_are_even("octagon");
    assert_bays_are_even("whirlpool");
}

Test(balance, a_race_is_fair_and_skill_wins)
{
    assert_fair_and_skilful("harbor-race");
}

Test(balance, in_pinball_timed_flips_score_three_times_what_random_ones_do)
{
    static const char *const tables[] = {"starlight", "orchard", "harbor", "heist", "comet"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Series timed = play_series(tables[i], 1, SKILL_HARD, SKILL_HARD);
        assert_all_parts_were_hit(&timed);
        Series random = play_series(tables[i], 1, RANDOM_FLIPS, SKILL_HARD);
        cr_expect_geq(timed.total_points, 3 * random.total_points, "%s", tables[i]);
        Series turns = play_series(tables[i], 2, SKILL_HARD, SKILL_EASY);
        cr_expect_geq(turns.wins[0], (0.85 - widened(0.1)) * turns.matches, "%s", tables[i]);
    }
}
