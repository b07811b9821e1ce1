/* The parts and the rules of format 2, on the sample table, with the ball put where it is needed.
 */
#include "game/carry.h"
#include "tests/modes/fixture.h"

static void start(void)
{
    open_catalog();
    cr_assert_not_null(
        catalog_add_file(&catalog, SOURCE_DIR "/tests/samples/table-2.json", false, &(Error){0}));
    start_with_people("sample-2", 2);
}

TestSuite(missions, .init = start, .fini = close_world);

static MissionView mission_of(uint32_t seat)
{
    View view;
    view_of_world(world, &view);
    return view.missions[seat];
}

static void tap(Button button)
{
    press(0, button, true);
    play(1);
    press(0, button, false);
    play(1);
}

static const Element *part_named(const char *name)
{
    const TableSpec *spec = &world->table->spec;
    uint32_t shot = 0;
    while (strcmp(spec->rules.shot_names[shot], name) != 0) {
        shot++;
    }
    const Element *part = spec->elements;
    while (part->shots != 1U << shot) {
        part++;
    }
    return part;
}

/* Returns the points of the tick in which the part was hit, and leaves that tick's events. */
static uint32_t shoot(const char *name)
{
    const Element *part = part_named(name);
    PhysVec way = part->kind == ELEMENT_RAMP ? element_direction(part) : phys_vec(0, -1);
    throw_ball(0, phys_add_scaled(element_center(part), way, -18), phys_scale(way, 600), 0);
    for (int tick = 0;; tick++) {
        uint32_t before = world->seats[0].score;
        play(1);
        if (happened(EVENT_STRIKE)) {
            return world->seats[0].score - before;
        }
        require(tick < 30, "%s was not hit", name);
    }
}

static void drain(void)
{
    throw_ball(0, phys_vec(150, 480), phys_vec(0, 600), 0);
    play(2);
}

static void finish_first(void)
{
    shoot("left-post");
    shoot("right-post");
    shoot("hill");
    shoot("hill");
}

Test(missions, a_ramp_lifts_a_fast_ball_over_everything_and_lets_a_slow_one_roll_back)
{
    cr_assert_eq(shoot("hill"), 1000);
    cr_assert_eq(ball_height(world, 0), 1);
    for (int tick = 0; ball_carrier(world, 0) != NULL; tick++, play(1)) {
        require(tick < 120 && !happened(EVENT_BOUNCE), "tick %d", tick);
    }
    assert_near(phys_length(phys_sub(ball_state(world, 0).position, phys_vec(266, 380))), 0, 0.01);
    assert_near(phys_length(ball_state(world, 0).velocity), 125, 20);

    const Element *ramp = part_named("hill");
    PhysVec way = element_direction(ramp);
    throw_ball(0, phys_add_scaled(ramp->a, way, -14), phys_scale(way, 330), 0);
    play(8);
    cr_assert_gt(ball_height(world, 0), 0);
    play(34);
    cr_assert(ball_carrier(world, 0) == NULL && ball_state(world, 0).position.y > ramp->a.y);
    cr_assert_eq(world->seats[0].score, 1000);
}

Test(missions, a_saucer_holds_and_kicks_and_an_orbit_counts_only_one_way)
{
    shoot("hole");
    play(40);
    cr_assert_eq(ball_state(world, 0).position.y, 110);
    play(14);
    cr_assert(ball_state(world, 0).position.y > 115 && world->seats[0].score == 500);
    throw_ball(0, phys_vec(24, 190), phys_vec(0, 600), 0);
    play(4);
    cr_assert_eq(world->seats[0].score, 500);
    cr_assert_eq(shoot("loop"), 300);
}

Test(missions, a_kickback_saves_one_ball_until_the_stand_ups_light_it_again)
{
    for (int visit = 0; visit < 3; visit++) {
        throw_ball(0, phys_vec(24, 345), phys_vec(0, 300), 0);
        play(3);
        cr_assert_eq(ball_state(world, 0).velocity.y < 0, visit != 1, "visit %d", visit);
        if (visit == 1) {
            shoot("left-post");
            shoot("right-post");
        }
    }
}

Test(missions, each_shot_of_a_step_counts_once_and_its_reward_opens_the_door_until_the_end)
{
    uint32_t left = part_named("left-post")->shots;
    shoot("left-post");
    shoot("left-post");
    cr_assert(mission_of(0).count == 1 && !(mission_of(0).lit_shots & left));
    cr_assert_not(lamp_is_lit(world, part_named("door")));
    shoot("right-post");
    play(1);
    cr_assert(mission_of(0).step == 1 && lamp_is_lit(world, part_named("door")));
    shoot("hill");
    cr_assert_eq(shoot("hill"), 11000);
    play(1);
    cr_assert(mission_of(0).done == 1 && !lamp_is_lit(world, part_named("door")));
    cr_assert_eq(mission_of(0).mission, 2, "its reward starts the third");
}

Test(missions, a_step_whose_time_runs_out_starts_again)
{
    tap(BUTTON_ACTION);
    shoot("left-post");
    shoot("right-post");
    shoot("hill");
    cr_assert_eq(mission_of(0).seconds_left, 5);
    for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
        throw_ball(0, phys_vec(150, 300), phys_vec(0, 0), 0);
        play(1);
    }
    cr_assert(mission_of(0).step == 1 && mission_of(0).count == 0);
}

Test(missions, before_the_launch_the_flippers_choose_among_the_open_missions)
{
    tap(BUTTON_RIGHT);
    cr_assert_eq(mission_of(0).mission, 1);
    tap(BUTTON_RIGHT);
    cr_assert_eq(mission_of(0).mission, 0, "the third is locked, and the finale is not chosen");
    tap(BUTTON_ACTION);
    tap(BUTTON_LEFT);
    cr_assert_eq(mission_of(0).mission, 0);
}

Test(missions, the_finale_comes_after_all_the_others_and_then_they_start_again)
{
    tap(BUTTON_ACTION);
    finish_first();
    shoot("loop");
    cr_assert_eq(shoot("hole"), 30500);
    cr_assert_eq(shoot("hole"), 500, "with one ball a jackpot is won once");
    shoot("left-post");
    cr_assert_eq(mission_of(0).count, 0, "a sequence must be shot in order");
    shoot("loop");
    shoot("left-post");
    cr_assert(happened(EVENT_FINALE) && mission_of(0).mission == 3);
    cr_assert_eq(shoot("hole"), 3 * 500);
    shoot("right-post");
    cr_assert(mission_of(0).mission == 0 && mission_of(0).done == 0);
    for (int tick = 0; balls_in_play(world, 0) < 3; tick++, play(1)) {
        require(tick < 2 * TICKS_PER_SECOND, "there is no multiball");
    }
}

Test(missions, a_combo_needs_another_shot_each_time_and_a_skill_shot_the_first_lane)
{
    cr_assert_eq(shoot("left-lane"), 7010);
    cr_assert_eq(shoot("left-lane"), 10);
    cr_assert_eq(shoot("hill"), 1000);
    cr_assert_eq(shoot("hill"), 1000);
    cr_assert_eq(shoot("loop"), 300 + 900);
    cr_assert_eq(shoot("hill"), 1000 + 2 * 900);
}

Test(missions, the_flippers_move_the_lit_lanes_round)
{
    tap(BUTTON_ACTION);
    shoot("left-lane");
    tap(BUTTON_LEFT);
    cr_assert(lamp_is_lit(world, part_named("right-lane")) &&
              !lamp_is_lit(world, part_named("left-lane")));
    tap(BUTTON_RIGHT);
    cr_assert(lamp_is_lit(world, part_named("left-lane")));
}

Test(missions, a_ball_ends_with_its_bonus_and_an_extra_ball_and_each_player_keeps_their_missions)
{
    finish_first();
    uint32_t score = world->seats[0].score;
    drain();
    play(2 * TICKS_PER_SECOND);
    cr_assert(world->seats[0].score == score + 4 * 100 && match_progress(world).turn == 0);
    drain();
    play(2);
    cr_assert(match_progress(world).turn == 1 && mission_of(1).done == 0 &&
              mission_of(0).done == 1);
}
