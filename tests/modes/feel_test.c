/* How plungers and flippers behave on the real tables. */
#include "game/flipper.h"
#include "tests/modes/fixture.h"

TestSuite(feel, .init = open_catalog, .fini = close_world);

static const char *const machines[] = {"starlight", "orchard", "ridge"};

static const Element *left_flipper(void)
{
    return table_find(&world->table->spec, ELEMENT_FLIPPER, 0);
}

static PhysVec ball_at(void)
{
    return ball_state(world, 0).position;
}

/* Lays the ball on the guide above the left flipper. */
static void roll_from_guide(const char *table, float speed)
{
    start_with_people(table, 1);
    PhysVec down_guide =
        phys_normalize(phys_vec(1, strcmp(table, "ridge") == 0 ? 0.6947f : 0.5603f));
    PhysVec end = phys_add(left_flipper()->a, phys_vec(0.9f, -1.8f));
    PhysVec start =
        phys_add_scaled(phys_add_scaled(end, down_guide, -25), phys_perp(down_guide), -8.01f);
    throw_ball(0, start, phys_scale(down_guide, speed), 0);
}

Test(feel, every_strength_of_the_plunger_reaches_the_playfield)
{
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        for (int charge = 0; charge <= FULL_CHARGE_TICKS + 1; charge++) {
            start_with_people(machines[i], 1);
            press(0, BUTTON_ACTION, true);
            play(charge);
            press(0, BUTTON_ACTION, false);
            for (int tick = 0; ball_at().x > 280; tick++) {
                require(tick < 150, "%s: a charge of %d ticks stays in the channel", machines[i],
                        charge);
                play(1);
            }
        }
    }
}

Test(feel, a_ball_rolls_from_the_guide_onto_the_flipper_without_a_hop)
{
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        for (int speed = 0; speed <= 400; speed += 20) {
            roll_from_guide(machines[i], (float)speed);
            for (PhysVec on = {0, 0}; on.x < 45; play(1)) {
                on = flipper_frame(left_flipper(), phys_sub(ball_at(), left_flipper()->a));
                require(on.x < 2 || on.x > 45 || on.y < 11, "%s: at %d px/s it is %g above",
                        machines[i], speed, (double)on.y - 10);
            }
        }
    }
}

Test(feel, a_held_flipper_cradles_and_timing_then_aims_the_shot)
{
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        double angles[] = {180, -180};
        float highest = INFINITY;
        for (int wait = 8; wait < 50; wait++) {
            roll_from_guide(machines[i], 0);
            press(0, BUTTON_LEFT, true);
            play(4 * TICKS_PER_SECOND);
            require(phys_length(ball_state(world, 0).velocity) < 1 &&
                        pinball_cradle(world, 0) != NULL,
                    "%s: no cradle", machines[i]);
            press(0, BUTTON_LEFT, false);
            play(wait);
            press(0, BUTTON_LEFT, true);
            play(4);
            PhysVec shot = ball_state(world, 0).velocity;
            double angle = atan2((double)shot.x, (double)-shot.y) * 57.29578;
            if (shot.y < -300) {
                angles[0] = fmin(angles[0], angle);
                angles[1] = fmax(angles[1], angle);
            }
            for (; ball_state(world, 0).velocity.y < 0; play(1)) {
                highest = fminf(highest, ball_at().y);
            }
        }
        cr_log_info("%s: shots from %.0f to %.0f degrees, up to y = %.0f", machines[i], angles[0],
                    angles[1], (double)highest);
        cr_expect_geq(angles[1] - angles[0], 25, "%s", machines[i]);
        /* In a duel, what counts is the ridge. */
        cr_expect_lt(highest, world->table->spec.size.y / (i == 2 ? 2 : 3), "%s", machines[i]);
    }
}

Test(feel, no_ball_passes_through_a_flipper_whenever_it_is_pressed_or_released)
{
    uint32_t random = 1;
    start_with_people("starlight", 1);
    uint8_t buffer[SNAPSHOT_ROOM];
    Bytes start = world_save(world, buffer);
    for (int shot = 0; shot < 20000; shot++) {
        world_restore(world, start);
        inputs = (TickInputs){0};
        float x = random_between(&random, 100, 130);
        throw_ball(0, phys_vec(x, 400), phys_vec(0, random_between(&random, 50, 1600)), 0);
        float height = 1;
        for (int tick = 0; tick < 30 && ball_in_play(world, 0); tick++) {
            if (random_below(&random, 4) == 0) {
                press(0, BUTTON_LEFT, !input_held(inputs.seats[0], BUTTON_LEFT));
            }
            play(1);
            PhysVec turn = phys_direction(
                -mover_state(world, table_mover_of(world->table, left_flipper())).angle);
            PhysVec arm = phys_sub(ball_at(), left_flipper()->a);
            PhysVec on = flipper_frame(
                left_flipper(), phys_add_scaled(phys_scale(arm, turn.x), phys_perp(arm), turn.y));
            bool is_beside = on.x > 0 && phys_length(on) < 50;
            require(!is_beside || (fabsf(on.y) > 9.5f && on.y * height >= 0), "shot %d, tick %d",
                    shot, tick);
            height = is_beside ? on.y : 0;
        }
    }
}

Test(feel, in_a_duel_no_ball_gets_from_flipper_to_flipper_in_under_600_ms)
{
    uint32_t quickest = UINT32_MAX;
    for (uint32_t seed = 0; seed < 20; seed++) {
        open_table("ridge", seed);
        Tick left_reach[MAX_BALLS][2] = {{0}};
        for (; world->match->phase != PHASE_RESULT; play(1)) {
            for (uint32_t i = 0; i < world->table->spec.mode->max_balls; i++) {
                float from_ridge = ball_state(world, i).position.y - 360;
                if (!ball_in_play(world, i)) {
                    left_reach[i][0] = left_reach[i][1] = 0;
                } else if (fabsf(from_ridge) > 270) {
                    left_reach[i][from_ridge < 0] = world->match->tick;
                    quickest = (uint32_t)min_int(quickest, left_reach[i][from_ridge > 0]
                                                               ? world->match->tick -
                                                                     left_reach[i][from_ridge > 0]
                                                               : UINT32_MAX);
                }
            }
        }
    }
    cr_log_info("the quickest took %u ticks", quickest);
    cr_assert(quickest >= 36 && quickest < 200);
}
