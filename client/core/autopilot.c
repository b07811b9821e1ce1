#include "client/core/autopilot.h"

#include "game/paddle.h"

#include <math.h>

Autopilot autopilot_start(uint32_t seed)
{
    return (Autopilot){.random = seed, .hand = AXIS_CENTER, .input = {.axis = AXIS_CENTER}};
}

/* A coordinate that runs on past the walls, folded back between them. */
static float fold(float value, float low, float high)
{
    float span = high - low;
    float along = fmodf(fabsf(value - low), 2 * span);
    return low + (along > span ? 2 * span - along : along);
}

/* Where to hold the paddle's centre for a ball. */
static PhysVec choose_place(Autopilot *pilot, const TableSpec *spec, const Element *paddle,
                            const BallView *ball)
{
    PhysVec home = paddle_position(paddle, AXIS_CENTER);
    PhysVec across = phys_perp(paddle_direction(paddle));
    float distance = phys_dot(phys_sub(home, ball->position), across);
    float speed = phys_dot(ball->velocity, across);
    bool is_coming = ball->id != 0 && distance * speed > 0;
    if (is_coming && !pilot->is_coming) {
        /* Beyond about 1 it misses, which it does once in six or so. */
        pilot->error = random_between(&pilot->random, -0.9f, 0.9f) +
                       random_between(&pilot->random, -0.9f, 0.9f);
    }
    pilot->is_coming = is_coming;
    if (!is_coming) {
        return home;
    }
    PhysVec arrival = phys_add_scaled(ball->position, ball->velocity, distance / speed);
    arrival.y = fold(arrival.y, spec->ball_radius, spec->size.y - spec->ball_radius);
    return phys_add_scaled(arrival, paddle_direction(paddle), pilot->error * paddle->length / 2);
}

/* A damped spring, with a tremor. */
static void move_hand(Autopilot *pilot, float target)
{
    float pull = (target - pilot->hand) * 0.03f + random_between(&pilot->random, -1.5f, 1.5f);
    pilot->hand_speed = clampf(pilot->hand_speed * 0.72f + pull, -30, 30);
    pilot->hand = clampf(pilot->hand + pilot->hand_speed, 0, AXIS_MAX);
    pilot->input.axis = (uint16_t)pilot->hand;
}

Input autopilot_decide(Autopilot *pilot, const Table *table, uint32_t seat, const View *view)
{
    BallView *slot = &pilot->seen[pilot->ticks++ % REACTION_TICKS];
    BallView noticed = *slot;
    *slot = view->balls[0];

    const Element *paddle = table_find(&table->spec, ELEMENT_PADDLE, seat);
    if (paddle != NULL) {
        move_hand(pilot,
                  paddle_axis_for(paddle, choose_place(pilot, &table->spec, paddle, &noticed)));
    }
    const Standing *standing = &view->standing;
    input_set_button(&pilot->input, BUTTON_ACTION,
                     standing->phase == PHASE_RESULT &&
                         standing->phase_ticks > 2 * TICKS_PER_SECOND);
    return pilot->input;
}
