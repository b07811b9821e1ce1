/* The rules of pinball, duel and arena. */
#include "game/paddle.h"
#include "tests/modes/fixture.h"

TestSuite(rules, .init = open_catalog, .fini = close_world);

static Scoreboard scoreboard(void)
{
    View view;
    view_of_world(world, &view);
    return view.scoreboard;
}

static void tap(uint32_t seat, Button button)
{
    press(seat, button, true);
    press(seat, button, false);
    play(1);
}

/* Throws ball 0 into each part of a kind that serves the seat, from the side of its flippers. */
static void hit_each(ElementKind kind, uint32_t seat)
{
    const TableSpec *spec = &world->table->spec;
    for (const Element *part = spec->elements; part < spec->elements + spec->element_count;
         part++) {
        if (part->kind == kind && element_serves(part, seat)) {
            bool is_round = element_is(part, TRAIT_ROUND);
            PhysVec middle = is_round ? part->a : phys_scale(phys_add(part->a, part->b), 0.5f);
            PhysVec out =
                is_round ? phys_vec(0, 0) : phys_perp(phys_normalize(phys_sub(part->b, part->a)));
            throw_ball(0, phys_add_scaled(middle, out, kind == ELEMENT_GOAL ? 0 : 12),
                       phys_scale(out, -300), seat);
            play(1);
        }
    }
}

static void lose_the_turn(uint32_t seat)
{
    tap(seat, BUTTON_ACTION);
    for (int drains = 0; drains < 2; drains++) {
        hit_each(ELEMENT_GOAL, NO_SEAT);
        play(1);
    }
}

Test(rules, pinball_gives_three_balls_each_in_turn_and_saves_one_early_drain)
{
    start_with_people("starlight", 2);
    for (uint32_t turn = 0; turn < 6; turn++) {
        cr_assert(scoreboard().turn == turn % 2 &&
                  scoreboard().seats[turn % 2].balls_left == 3 - turn / 2);
        tap(1 - turn % 2, BUTTON_ACTION);
        cr_assert_not(happened(EVENT_SERVE), "out of turn");
        if (turn == 1) {
            hit_each(ELEMENT_LOCK, NO_SEAT);
            throw_ball(0, table_find(&world->table->spec, ELEMENT_PLUNGER, 0)->a, phys_vec(0, 0),
                       1);
        }
        lose_the_turn(turn % 2);
    }
    cr_assert(world->match->phase == PHASE_RESULT && world->match->winner == 1 &&
              world->match->high_score == 500);
}

Test(rules, a_score_that_a_bot_helped_with_is_no_high_score)
{
    start_with_people("starlight", 1);
    inputs.commands[0] = SEAT_AWAY;
    while (world->match->phase != PHASE_RESULT) {
        play(1);
    }
    cr_assert(world->seats[0].score > 0 && world->match->high_score == 0);
}

Test(rules, lanes_multiply_and_the_bank_lights_the_lock_for_multiball)
{
    start_with_people("starlight", 1);
    tap(0, BUTTON_ACTION);
    hit_each(ELEMENT_SENSOR, NO_SEAT);
    cr_assert(world->seats[0].score == 3 * 100 + 2000 && scoreboard().seats[0].multiplier == 2);
    hit_each(ELEMENT_LOCK, NO_SEAT);
    cr_assert_neq(scoreboard().seats[0].notice, NOTICE_MULTIBALL);
    hit_each(ELEMENT_TARGET, NO_SEAT);
    hit_each(ELEMENT_LOCK, NO_SEAT);
    play(2 * TICKS_PER_SECOND);
    cr_assert(balls_in_play(world, NO_SEAT) == 3 && scoreboard().seats[0].multiplier >= 4);
    cr_assert_not(lamp_is_lit(world, table_find(&world->table->spec, ELEMENT_TARGET, 0)),
                  "the bank is up again");
}

Test(rules, a_third_quick_nudge_tilts_and_kills_flippers_and_scoring)
{
    start_with_people("starlight", 1);
    tap(0, BUTTON_ACTION);
    static const Notice notices[] = {NOTICE_BALL_SAVE, NOTICE_DANGER, NOTICE_TILT};
    for (size_t i = 0; i < COUNT_OF(notices); i++) {
        throw_ball(0, phys_vec(150, 280), phys_vec(0, 0), 0);
        tap(0, BUTTON_NUDGE);
        cr_assert(ball_state(world, 0).velocity.y < -80 &&
                  scoreboard().seats[0].notice == notices[i]);
    }
    press(0, BUTTON_LEFT, true);
    hit_each(ELEMENT_SENSOR, NO_SEAT);
    cr_assert(world->seats[0].score == 0 && mover_state(world, 1).angle == 0);
    hit_each(ELEMENT_GOAL, NO_SEAT);
    cr_assert(scoreboard().seats[0].balls_left == 2 &&
              scoreboard().seats[0].notice == NOTICE_LAUNCH);
}

Test(rules, a_pinball_player_cannot_keep_the_others_waiting_with_a_cradle)
{
    start_with_people("starlight", 2);
    press(0, BUTTON_LEFT, true);
    press(0, BUTTON_RIGHT, true);
    for (int second = 0; scoreboard().turn == 0; second++) {
        cr_assert_lt(second, 300);
        play(TICKS_PER_SECOND);
    }
}

Test(rules, who_takes_over_a_pinball_seat_starts_with_a_fresh_ball)
{
    start_with_people("starlight", 2);
    tap(0, BUTTON_ACTION);
    hit_each(ELEMENT_SENSOR, NO_SEAT);
    inputs.commands[0] = SEAT_JOIN;
    play(1);
    cr_assert(scoreboard().seats[0].notice == NOTICE_LAUNCH &&
              scoreboard().seats[0].multiplier == 1);
}

Test(rules, a_ball_that_balances_on_top_of_a_part_is_shaken_off)
{
    start_with_people("orchard", 1);
    throw_ball(0, phys_vec(150, 85), phys_vec(0, 0), 0);
    play(2 * TICKS_PER_SECOND);
    assert_near(ball_state(world, 0).position.x, 150, 0.1);
    play(5 * TICKS_PER_SECOND);
    cr_assert_eq(world->match->rescues, 0);
}

Test(rules, a_ball_that_is_lost_is_counted_and_served_again)
{
    for (uint32_t i = 0; i < catalog.count; i++) {
        start_with_people(catalog.tables[i]->spec.name, 1);
        throw_ball(0, phys_vec(-500, -500), phys_vec(0, 0), 0);
        play(3);
        cr_assert(world->match->rescues == 1 && ball_state(world, 0).position.x > 0);
    }
}

Test(rules, in_a_duel_cleared_targets_double_the_next_attack_only)
{
    start_with_people("ridge", 2);
    hit_each(ELEMENT_TARGET, 0);
    for (uint32_t expected = 2; expected <= 3; expected++) {
        throw_ball(0, phys_vec(250, 362), phys_vec(0, -300), 0);
        play(2);
        phys_body_set_position(world->physics, world->balls[0].body, phys_vec(170, 5));
        play(5);
        cr_assert(world->seats[0].score == expected && world->seats[1].score == 0);
        cr_assert_gt(ball_state(world, 0).position.y, 690, "it is back on its own plunger");
    }
}

Test(rules, in_a_duel_two_locks_start_multiball_and_a_cradle_is_kicked_free)
{
    start_with_people("ridge", 2);
    hit_each(ELEMENT_LOCK, 0);
    cr_assert_eq(scoreboard().seats[0].notice, NOTICE_NONE);
    hit_each(ELEMENT_LOCK, 0);
    cr_assert_eq(scoreboard().seats[0].notice, NOTICE_MULTIBALL);
    play(3 * TICKS_PER_SECOND + 20);
    cr_assert_eq(balls_in_play(world, NO_SEAT), 3);

    start_with_people("ridge", 2);
    press(0, BUTTON_LEFT, true);
    play(10);
    throw_ball(0, phys_vec(87, 658), phys_vec(0, 0), 0);
    play(5 * TICKS_PER_SECOND - 5);
    cr_assert_lt(phys_length(ball_state(world, 0).velocity), 1);
    play(10);
    cr_assert(phys_length(ball_state(world, 0).velocity) > 200 && world->match->rescues == 0);
}

static void throw_into_first_goal(uint32_t owner, bool is_hollow)
{
    throw_ball(0, phys_vec(360, 696), phys_vec(0, 300), owner);
    world->balls[0].hits = 1;
    world->balls[0].idle_ticks = is_hollow ? 0 : TICKS_PER_SECOND;
    play(1);
}

Test(rules, an_arena_goal_is_worth_one_or_three_and_nothing_if_own_or_hollow)
{
    start_with_people("octagon", 3);
    const Element *brick = table_find(&world->table->spec, ELEMENT_TARGET, 0);
    lamp_set(world, brick, true);
    throw_into_first_goal(0, false);
    throw_into_first_goal(1, true);
    cr_assert(match_sole_leader(world) == NO_SEAT && lamp_is_lit(world, brick));
    throw_into_first_goal(1, false);
    cr_assert(world->seats[1].score == 1 && !lamp_is_lit(world, brick));
    world->seats[0].score = 2;
    throw_into_first_goal(2, false);
    cr_assert_eq(world->seats[2].score, 3);
}

Test(rules, an_arena_takes_people_in_mid_heat_and_goes_on_until_one_is_left)
{
    start_with_people("octagon", 3);
    const Element *shutter = table_find(&world->table->spec, ELEMENT_SHUTTER, 3);
    world->seats[0].score = world->seats[1].score = 7;
    world->seats[2].score = 4;
    cr_assert(balls_in_play(world, NO_SEAT) == 2 && !lamp_is_lit(world, shutter));
    inputs.commands[3] = SEAT_JOIN;
    play(1);
    cr_assert(world->match->phase == PHASE_PLAY && world->seats[3].score == 4 &&
              balls_in_play(world, NO_SEAT) == 3);
    play(3 * TICKS_PER_SECOND - 5);
    cr_assert_not(lamp_is_lit(world, shutter), "the shield");
    play(10);
    cr_assert(lamp_is_lit(world, shutter));
    inputs.commands[0] = inputs.commands[1] = SEAT_LEAVE;
    play(1);
    cr_assert(match_player_count(world) == 2 && world->match->phase == PHASE_PLAY);
    inputs.commands[2] = SEAT_LEAVE;
    play(1);
    cr_assert(world->match->phase == PHASE_RESULT && world->match->winner == 3, "not a leaver");
}

Test(rules, a_score_stops_at_the_largest_that_it_can_hold)
{
    open_table("starlight", 1);
    world->seats[0].score = UINT32_MAX - 5;
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND && world->seats[0].score == UINT32_MAX - 5;
         tick++) {
        play(1);
    }
    cr_assert_eq(world->seats[0].score, UINT32_MAX);
}

Test(rules, a_last_placed_arena_player_cannot_rise_by_coming_back_as_someone_new)
{
    start_with_people("octagon", 4);
    const uint32_t scores[] = {9, 7, 5, 1};
    for (uint32_t seat = 0; seat < COUNT_OF(scores); seat++) {
        world->seats[seat].score = scores[seat];
    }
    inputs.commands[3] = SEAT_LEAVE;
    play(1);
    inputs.commands[4] = SEAT_JOIN;
    play(1);
    cr_assert_eq(world->seats[4].score, 1);
}
