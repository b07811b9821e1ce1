/* Whether the pinball tables with missions are worth mastering. */
#include "base/memory.h"
#include "game/flipper.h"
#include "tables/survey.h"
#include "tests/modes/series.h"

TestSuite(depth, .init = open_catalog, .fini = close_world);

static const char *const tables[] = {"harbor", "heist", "comet"};

static Survey *survey_of(const char *name, int32_t bot_level)
{
    Survey *survey = must_allocate(1, sizeof *survey);
    for (uint32_t match = 0; match < match_count(); match++) {
        survey_play(survey, catalog_find(&catalog, "", name), seed_of(match), bot_level,
                    UINT64_MAX);
    }
    cr_expect(survey->rescues == 0 && survey->limited_ticks == 0, "%s: stuck near %g, %g", name,
              (double)survey->last_rescue.x, (double)survey->last_rescue.y);
    return survey;
}

Test(depth, the_hard_bot_finishes_every_mission_and_the_normal_ones_ball_lasts_20_to_90_s)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const Rules *rules = &catalog_find(&catalog, "", tables[i])->spec.rules;
        Survey *hard = survey_of(tables[i], 1);
        Survey *normal = survey_of(tables[i], 0);
        double ball_seconds =
            ((double)normal->ticks / normal->matches - COUNTDOWN_TICKS) / 3 / TICKS_PER_SECOND;
        cr_log_info(
            "%s: a normal ball lasts %.0f s; a mission in %u hard and %u normal games; %u finales",
            tables[i], ball_seconds, hard->matches_with_a_finish, normal->matches_with_a_finish,
            hard->finishes[rules->mission_count - 1]);
        cr_expect(ball_seconds >= 20 && ball_seconds <= 90, "%s", tables[i]);
        cr_expect(rules->mission_count >= 5 && rules->has_finale &&
                  2 * hard->matches_with_a_finish > hard->matches);
        for (uint32_t mission = 0; mission < rules->mission_count; mission++) {
            cr_expect_gt(hard->finishes[mission], 0, "%s", rules->missions[mission].name);
        }
        free(hard);
        free(normal);
    }
}

Test(depth, random_flipping_seldom_finishes_a_mission)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        uint32_t finishes = 0;
        for (uint32_t match = 0; match < match_count(); match++) {
            uint32_t random = seed_of(match);
            bool has_finished = false;
            open_table(tables[i], seed_of(match));
            for (inputs.commands[0] = SEAT_JOIN; world->match->phase != PHASE_RESULT; play(1)) {
                has_finished |= happened(EVENT_MISSION);
                flip_at_random(&random);
            }
            finishes += has_finished;
        }
        cr_log_info("%s: random flipping finished a mission in %u games", tables[i], finishes);
        cr_expect_leq(finishes, (0.05 + widened(0.1)) * match_count(), "%s", tables[i]);
    }
}

/* The hard bot's mean score, if it always goes for these shots, or with none for what is lit. */
static double mean_score(const char *table, uint32_t shots, uint32_t matches)
{
    double score = 0;
    for (uint32_t match = 0; match < matches; match++) {
        open_table(table, seed_of(match));
        world->seats[0].skill = SKILL_HARD;
        for (inputs.commands[0] = shots != 0 ? SEAT_JOIN : 0; world->match->phase != PHASE_RESULT;
             play(1)) {
            inputs.seats[0] = shots != 0 ? pinball_bot(world, 0, shots) : (Input){0};
        }
        score += (double)world->seats[0].score / matches;
    }
    return score;
}

/* A few games say too little for each shot, so a short run compares their mean. */
Test(depth, no_one_repeated_shot_outscores_the_missions)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const Table *table = catalog_find(&catalog, "", tables[i]);
        bool is_short = match_count() < 200;
        double missions = mean_score(tables[i], 0, match_count());
        double best = 0;
        for (uint32_t arrow = 0; arrow < table->arrow_count; arrow++) {
            double score = mean_score(tables[i], table->spec.elements[table->arrows[arrow]].shots,
                                      is_short ? 3 : match_count());
            best = is_short ? best + score / table->arrow_count : fmax(best, score);
        }
        cr_log_info("%s: %.0f by the missions, %.0f by one shot", tables[i], missions, best);
        cr_expect_gt(missions, best, "%s", tables[i]);
    }
}

static bool is_low(const Element *flipper)
{
    return flipper->kind == ELEMENT_FLIPPER && flipper->a.y > 0.8f * world->table->spec.size.y;
}

/* Cradles a ball, lets it roll for `wait` ticks and flips. The hard bot works any upper flipper.
 * Returns the shots that are made before anything solid is hit. */
static uint32_t shots_from_cradle(const char *table, uint32_t mover, int wait)
{
    start_with_people(table, 1);
    const Element *flipper = mover_element(world->table, mover);
    Button button = flipper_button(flipper);
    world->seats[0].skill = SKILL_HARD;
    press(0, button, true);
    play(10);
    throw_ball(0, phys_add(flipper->a, phys_vec(button == BUTTON_LEFT ? -25 : 25, -26)),
               phys_vec(0, 0), 0);
    play(150);
    require(pinball_cradle(world, 0) == flipper, "%s: no cradle", table);
    press(0, button, false);
    play(wait);
    press(0, button, true);
    uint32_t shots = 0;
    for (int tick = 0; tick < 10 || (tick < 300 && ball_state(world, 0).position.y < 480); tick++) {
        play(1);
        inputs.seats[0] = tick > 10 ? pinball_bot(world, 0, UINT32_MAX) : inputs.seats[0];
        for (const Event *event = events.items; event < events.items + events.count; event++) {
            const Element *part =
                event->kind == EVENT_STRIKE ? &world->table->spec.elements[event->element] : NULL;
            shots |= part != NULL ? part->shots : 0;
            if (part != NULL && (!element_is(part, TRAIT_SENSES) || part->piece_count > 0)) {
                return shots;
            }
        }
    }
    return shots;
}

Test(depth, each_arrows_shot_can_be_made_from_a_cradle)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        open_table(tables[i], 1);
        const Table *table = world->table;
        uint32_t made = 0;
        for (uint32_t mover = 0; mover < table->mover_count; mover++) {
            for (int wait = 4; wait < 50 && is_low(mover_element(table, mover)); wait++) {
                made |= shots_from_cradle(tables[i], mover, wait);
            }
        }
        cr_expect_geq(table->arrow_count, 5);
        for (uint32_t arrow = 0; arrow < table->arrow_count; arrow++) {
            cr_expect_neq(table->spec.elements[table->arrows[arrow]].shots & made, 0,
                          "%s, arrow %u", tables[i], arrow);
        }
        for (const Element *part = table->spec.elements;
             part < table->spec.elements + table->spec.element_count; part++) {
            cr_expect(!(part->kind == ELEMENT_RAMP || part->kind == ELEMENT_ORBIT) ||
                          (part->shots & made) != 0,
                      "%s: %g, %g", tables[i], (double)part->a.x, (double)part->a.y);
        }
    }
}

Test(depth, on_every_pinball_table_each_launch_scores_before_it_drains)
{
    for (uint32_t i = 0; i < catalog.count; i++) {
        const TableSpec *spec = &catalog.tables[i]->spec;
        for (int charge = 0; mode_has_high_scores(spec->mode) && charge <= FULL_CHARGE_TICKS;
             charge++) {
            start_with_people(spec->name, 1);
            press(0, BUTTON_ACTION, true);
            play(charge);
            press(0, BUTTON_ACTION, false);
            bool has_met_a_flipper = false;
            for (int tick = 0; !happened(EVENT_DRAIN); tick++, play(1)) {
                require(tick < 120 * TICKS_PER_SECOND, "%s: %d does not come down", spec->name,
                        charge);
                for (uint32_t j = 0; j < events.count; j++) {
                    has_met_a_flipper |=
                        events.items[j].element != NO_ELEMENT &&
                        spec->elements[events.items[j].element].kind == ELEMENT_FLIPPER;
                }
            }
            cr_expect_gt(world->seats[0].score, 0, "%s: a charge of %d ticks", spec->name, charge);
            cr_expect(has_met_a_flipper || charge < FULL_CHARGE_TICKS,
                      "%s: a full launch cannot be saved", spec->name);
        }
    }
}

Test(depth, a_snapshot_of_pinball_stays_under_2_kib)
{
    static uint8_t buffer[MAX_SNAPSHOT_BYTES];
    for (uint32_t i = 0; i < catalog.count; i++) {
        const Table *table = catalog.tables[i];
        size_t largest = 0;
        for (uint32_t match = 0; table->spec.mode->has_rules && match < match_count() / 12;
             match++) {
            world_free(world);
            world = world_create(
                table, &(MatchSettings){seed_of(match), .bot_level = 1,
                                        .bot_count = table->spec.mode->plays_apart ? 4 : 1});
            for (; world->match->phase != PHASE_RESULT; play(1)) {
                largest =
                    (size_t)max_int((int64_t)largest, (int64_t)world_save(world, buffer).size);
            }
        }
        if (largest > 0) {
            cr_log_info("%s: at most %zu bytes", table->spec.name, largest);
        }
        size_t playfields = table->spec.mode->plays_apart ? table->spec.seat_count : 1;
        cr_expect_lt(largest, playfields * 2048);
    }
}
