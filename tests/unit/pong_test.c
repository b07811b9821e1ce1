#include "game/paddle.h"
#include "tests/unit/fixture.h"

TestSuite(pong, .init = open_pong, .fini = close_world);

static TickInputs inputs = {.seats = {{AXIS_CENTER, 0}, {AXIS_CENTER, 0}}};

/* Steps until an event of this kind, and returns its seat. */
static uint32_t play_until(EventKind kind)
{
    for (int tick = 0; tick < 30 * 60 * TICKS_PER_SECOND; tick++) {
        Events events;
        match_step(world, &inputs, &events);
        memset(inputs.commands, 0, sizeof inputs.commands);
        for (uint32_t i = 0; i < events.count; i++) {
            if (events.items[i].kind == kind) {
                return events.items[i].seat;
            }
        }
    }
    cr_assert_fail("event %d never came", kind);
    return NO_SEAT;
}

static void play_ticks(int count)
{
    for (; count > 0; count--) {
        match_step(world, &inputs, &(Events){0});
        memset(inputs.commands, 0, sizeof inputs.commands);
    }
}

static void start_with_two_people(void)
{
    inputs.commands[0] = inputs.commands[1] = SEAT_JOIN;
    play_until(EVENT_SERVE);
}

static void shoot_at_left(PhysVec from, PhysVec heading)
{
    ball_place(world, 0, from, 1);
    ball_set_velocity(world, 0, phys_scale(phys_normalize(heading), 550));
}

Test(pong, the_paddle_aims_by_where_it_is_hit_and_forgets_the_incoming_angle)
{
    start_with_two_people();
    for (int offset = -4; offset <= 4; offset++) {
        for (int slope = -1; slope <= 1; slope++) {
            float y = paddle_center(world, 0).y + 48 * (float)offset / 5;
            shoot_at_left(phys_vec(51 + 30, y - 30 * (float)slope), phys_vec(-1, (float)slope));
            cr_assert_eq(play_until(EVENT_BALL_TOUCH), 0);
            PhysVec velocity = ball_state(world, 0).velocity;
            assert_near(velocity.y / velocity.x, 2 * offset / 5.0, 0.001);
            assert_near(phys_length(velocity), 550, 0.01);
        }
    }
}

Test(pong, a_ball_past_the_face_is_not_rescued)
{
    start_with_two_people();
    shoot_at_left(phys_vec(42, 236), phys_vec(-1, 2));
    inputs.seats[0].axis = 0;
    cr_assert_eq(play_until(EVENT_SCORE), 1);
}

Test(pong, a_ball_that_comes_back_from_behind_a_paddle_can_be_hit_again)
{
    start_with_two_people();
    shoot_at_left(phys_vec(200, 300), phys_vec(-1, 0));
    ball_ignore(world, 0, LAYER_PADDLE);
    cr_assert_eq(play_until(EVENT_BALL_TOUCH), 0);
    cr_assert_eq(world->seats[1].score, 0);
}

Test(pong, the_players_serve_in_turn_after_a_pause_whoever_scores)
{
    start_with_two_people();
    for (uint32_t point = 0, last = NO_SEAT; point < 10; point++) {
        shoot_at_left(phys_vec(100, 30), phys_vec(-1, 0));
        cr_assert_eq(play_until(EVENT_SCORE), 1);
        Tick scored = world->match->tick;
        uint32_t server = play_until(EVENT_SERVE);
        PhysVec velocity = ball_state(world, 0).velocity;
        assert_near(world->match->tick - scored, TICKS_PER_SECOND, 1);
        cr_assert(server != last && (velocity.x < 0) == server);
        cr_assert_leq(fabsf(velocity.y), 0.6f * fabsf(velocity.x));
        last = server;
    }
}

Test(pong, a_ball_that_is_thrown_past_the_goals_line_is_a_goal)
{
    start_with_two_people();
    shoot_at_left(phys_vec(-62, 570), phys_vec(-1, 0));
    play_ticks(3);
    cr_assert(world->seats[1].score == 1 && world->match->rescues == 0);
}

Test(pong, a_paddle_has_a_top_speed_and_stays_in_the_field)
{
    start_with_two_people();
    float before = paddle_center(world, 0).y;
    inputs.seats[0].axis = AXIS_MAX;
    play_ticks(1);
    assert_near(paddle_center(world, 0).y - before, 1100.0 / 60, 0.01);
    play_ticks(60);
    assert_near(paddle_center(world, 0).y, 600 - 48, 0.01);
}

Test(pong, wild_paddles_never_lose_slow_or_trap_the_ball)
{
    start_with_two_people();
    world->match->is_warm_up = true;
    uint32_t random = 4;
    uint32_t quiet_ticks = 0;
    for (int tick = 0; tick < 300000; tick++) {
        /* To either wall, so that they often squeeze the ball against one. */
        if (random_below(&random, 10) == 0) {
            inputs.seats[random_below(&random, 2)].axis =
                (uint16_t)(random_below(&random, 2) * AXIS_MAX);
        }
        Events events;
        match_step(world, &inputs, &events);
        PhysBodyState ball = ball_state(world, 0);
        float speed = phys_length(ball.velocity);
        require(speed == 0 || fabsf(speed - 550) < 0.1f, "tick %d: speed %g", tick, (double)speed);
        require(!ball_in_play(world, 0) || fabsf(ball.position.y - 300) < 293, "tick %d: outside",
                tick);
        bool is_at_an_end = speed > 0 && fabsf(ball.position.x - 400) > 340;
        quiet_ticks = is_at_an_end ? quiet_ticks + 1 : 0;
        require(quiet_ticks < TICKS_PER_SECOND, "tick %d: trapped", tick);
    }
    cr_assert(world->match->rescues == 0 && world->match->lineup > 20);
}

Test(pong, bots_play_to_eleven_and_the_result_stays)
{
    uint32_t winner = play_until(EVENT_WIN);
    play_ticks(60 * TICKS_PER_SECOND);
    cr_assert(world->seats[winner].score == 11 && world->seats[1 - winner].score < 11);
    cr_assert(world->match->phase == PHASE_RESULT && world->match->winner == winner);
}

Test(pong, a_warm_up_starts_again_where_a_match_would_end)
{
    world->match->is_warm_up = true;
    world->match->score_limit = 1;
    uint32_t scorer = play_until(EVENT_SCORE);
    cr_assert(world->match->phase == PHASE_PLAY && world->seats[scorer].score == 0 &&
              world->seats[scorer].wins == 0);
}

Test(pong, a_join_restarts_the_match_and_a_leaver_forfeits_it_whatever_the_score)
{
    uint32_t scorer = play_until(EVENT_SCORE);
    inputs.commands[0] = inputs.commands[1] = SEAT_JOIN;
    play_ticks(1);
    cr_assert(world->match->phase == PHASE_COUNTDOWN && world->seats[scorer].score == 0);
    scorer = play_until(EVENT_SCORE);
    inputs.commands[scorer] = SEAT_LEAVE;
    cr_assert_eq(play_until(EVENT_WIN), 1 - scorer);
    cr_assert(world->seats[scorer].occupant == OCCUPANT_NOBODY && world->seats[scorer].score == 1);
}

Test(pong, a_match_that_nobody_wins_ends_all_the_same)
{
    uint32_t scorer = play_until(EVENT_SCORE);
    world->match->phase_ticks = LONGEST_MATCH_TICKS - 1;
    play_ticks(1);
    cr_assert(world->match->phase == PHASE_RESULT && world->match->winner == scorer);
}

Test(pong, the_easy_bot_waits_for_the_ball_to_enter_its_half)
{
    world->seats[0].skill = SKILL_EASY;
    play_until(EVENT_SERVE);
    shoot_at_left(phys_vec(700, 100), phys_vec(-1, 0));
    play_ticks(30);
    assert_near(paddle_center(world, 0).y, 300, 1);
    play_ticks(10);
    float before = paddle_center(world, 0).y;
    play_ticks(12);
    assert_near(before - paddle_center(world, 0).y, 300 * 12 / 60.0, 3);
}
