#include "game/pinball_bot.h"

#include "game/carry.h"
#include "game/chance.h"
#include "game/flipper.h"
#include "game/pinball_aim.h"
#include "game/pinball_common.h"

static bool has_aimed_shot(const World *world, uint32_t seat, const Element *flipper, uint32_t ball,
                           uint32_t lit_shots)
{
    /* As a share of the flipper's length, either way. */
    static const float errors[SKILL_COUNT] = {0.3f, 0.1f, 0.03f};
    PhysBodyState state = ball_state(world, ball);
    float place = 0;
    if (!pinball_is_in_reach(flipper, state.position, state.velocity, &place)) {
        return false;
    }
    uint32_t shot = ball_shot_id(world, ball);
    float error = errors[world->seats[seat].skill] * (2 * chance(world, seat, shot) - 1);
    uint32_t choice = (uint32_t)(chance(world, seat, ~shot) * MAX_ARROWS);
    float goal = pinball_choose_place(world->table, flipper, lit_shots, place - error, choice);
    return place >= clampf(goal + error, 0, 0.95f);
}

static bool has_shot(const World *world, uint32_t seat, const Element *flipper, uint32_t ball)
{
    PhysBodyState state = ball_state(world, ball);
    float aim = 0.5f + 0.42f * chance(world, seat, ball_shot_id(world, ball));
    return flipper_has_shot(flipper, state.position, state.velocity, 1, aim);
}

static bool flips(const World *world, uint32_t seat, uint32_t mover, uint32_t lit_shots)
{
    /* The share of quarter seconds in which the bot is not looking. A flipper that aims leaves it
     * less time, since it waits for the right place. */
    static const float lapses[2][SKILL_COUNT] = {{0.55f, 0.22f, 0.03f}, {0.42f, 0.15f, 0.03f}};
    const Element *flipper = mover_element(world->table, mover);
    bool aims = flipper->speed > 0;
    if (!flipper_is_down(world, mover) ||
        chance(world, seat, world->match->tick / 15) < lapses[aims][world->seats[seat].skill]) {
        return false;
    }
    BallRange range = balls_of(world->table, seat);
    for (uint32_t i = range.first; i < range.end; i++) {
        if (ball_in_play(world, i) && ball_carrier(world, i) == NULL &&
            (aims ? has_aimed_shot(world, seat, flipper, i, lit_shots)
                  : has_shot(world, seat, flipper, i))) {
            return true;
        }
    }
    return false;
}

static bool pulls(const World *world, uint32_t seat, uint32_t mover)
{
    uint32_t ball = pinball_ball_on(world, mover_element(world->table, mover));
    return ball != NO_BALL && world->balls[ball].idle_ticks > TICKS_PER_SECOND / 2 &&
           (float)world->movers[mover].ticks <=
               (FULL_CHARGE_TICKS - 1) * chance(world, seat, ball_shot_id(world, ball));
}

Input pinball_bot(const World *world, uint32_t seat, uint32_t lit_shots)
{
    bool wanted[BUTTON_COUNT] = {0};
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        const Element *element = mover_element(world->table, mover);
        if (element->kind == ELEMENT_FLIPPER && element_serves(element, seat)) {
            wanted[flipper_button(element)] |= flips(world, seat, mover, lit_shots);
        } else if (element->kind == ELEMENT_PLUNGER && element_serves(element, seat)) {
            wanted[BUTTON_ACTION] |= pulls(world, seat, mover);
        }
    }
    Input input = world->seats[seat].input;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        input_set_button(&input, button, wanted[button]);
    }
    return input;
}
