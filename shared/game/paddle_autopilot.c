#include "game/paddle_autopilot.h"

#include "game/paddle.h"

/* Where to hold the paddle's centre, for the ball that will come first. */
static PhysVec choose_place(Autopilot *pilot, const Table *table, const Element *paddle,
                            const BallView balls[MAX_BALLS])
{
    Forecast first = {4, paddle_position(paddle, AXIS_CENTER)};
    const BallView *coming = NULL;
    for (int i = 0; i < MAX_BALLS; i++) {
        Forecast forecast = paddle_forecast(table, paddle, balls[i].position, balls[i].velocity);
        if (forecast.seconds < first.seconds) {
            first = forecast;
            coming = &balls[i];
        }
    }
    bool is_coming = coming != NULL;
    if (is_coming && !pilot->is_coming) {
        /* With an error beyond about 1 the paddle misses, which happens once in six or so. */
        pilot->error = random_between(&pilot->aim_random, -0.9f, 0.9f);
        pilot->error += random_between(&pilot->aim_random, -0.9f, 0.9f);
        pilot->foresight_seconds = random_between(&pilot->aim_random, 0.3f, 0.7f);
    }
    pilot->is_coming = is_coming;
    if (!is_coming) {
        return first.place;
    }
    /* Like a person, the pilot follows the ball a little ahead, and is still moving when the ball
     * arrives. */
    PhysVec place =
        first.seconds <= pilot->foresight_seconds
            ? first.place
            : phys_add_scaled(coming->position, coming->velocity, pilot->foresight_seconds);
    return phys_add_scaled(place, paddle_direction(paddle), pilot->error * paddle->length / 2);
}

/* Moves the hand towards the target as a damped spring would, with a tremor. */
static void move_hand(Autopilot *pilot, float target)
{
    float pull = (target - pilot->hand) * 0.03f + random_between(&pilot->random, -1.5f, 1.5f);
    pilot->hand_speed = clampf(pilot->hand_speed * 0.72f + pull, -30, 30);
    pilot->hand = clampf(pilot->hand + pilot->hand_speed, 0, AXIS_MAX);
    pilot->input.axis = (uint16_t)pilot->hand;
}

void paddle_autopilot(Autopilot *pilot, const Element *paddle, const AutopilotSight *sight)
{
    PhysVec place = choose_place(pilot, sight->table, paddle, sight->noticed_balls);
    move_hand(pilot, paddle_axis_for(paddle, place));
}
