#include "tests/modes/fixture.h"

TestSuite(race, .init = open_catalog, .fini = close_world);

/* Seat 0 flips by the clock. Returns a sum of the places of its balls. */
static double play_beside(uint32_t bots, uint32_t *score)
{
    world_free(world);
    world = world_create(
        catalog_find(&catalog, "race", "heist"),
        &(MatchSettings){3, .bot_count = bots, .people = 1, .bot_level = (int)bots - 2});
    double sum = 0;
    for (inputs = (TickInputs){0}; world->match->phase != PHASE_RESULT; play(1)) {
        press(0, BUTTON_LEFT, world->match->tick % 23 < 6);
        press(0, BUTTON_RIGHT, world->match->tick % 29 < 6);
        press(0, BUTTON_ACTION, world->match->tick % 50 < 20);
        sum += (double)(ball_state(world, 0).position.x + ball_state(world, 1).position.y);
    }
    *score = world->seats[0].score;
    return sum;
}

Test(race, nothing_that_rivals_do_changes_a_players_own_game_and_it_lasts_three_minutes)
{
    uint32_t scores[2];
    cr_assert_eq(play_beside(1, &scores[0]), play_beside(3, &scores[1]));
    cr_assert(scores[0] == scores[1] && scores[0] > 10000 && world->seats[3].score > 10000);
    cr_assert_eq(world->match->tick, COUNTDOWN_TICKS + 3 * 60 * TICKS_PER_SECOND);
    cr_assert_eq(world->match->winner, match_sole_leader(world));
}

Test(race, a_latecomer_plays_at_once_and_a_leavers_ball_goes)
{
    start_with_people("harbor-race", 2);
    play(20 * TICKS_PER_SECOND);
    inputs.commands[2] = SEAT_JOIN;
    play(1);
    inputs.commands[1] = SEAT_LEAVE;
    play(2);
    cr_assert(balls_in_play(world, 2) == 1 && balls_in_play(world, 1) == 0);
    cr_assert(world->match->phase == PHASE_PLAY && world->seats[0].score > 0);
}
