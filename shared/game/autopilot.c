#include "game/autopilot.h"

#include "game/flipper.h"
#include "game/paddle.h"

Autopilot autopilot_start(uint32_t seed)
{
    return (Autopilot){
        .random = seed, .aim_random = ~seed, .hand = AXIS_CENTER, .input = {.axis = AXIS_CENTER}};
}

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
        /* Beyond about 1 it misses, which it does once in six or so. */
        pilot->error = random_between(&pilot->aim_random, -0.9f, 0.9f);
        pilot->error += random_between(&pilot->aim_random, -0.9f, 0.9f);
        pilot->foresight_seconds = random_between(&pilot->aim_random, 0.3f, 0.7f);
    }
    pilot->is_coming = is_coming;
    if (!is_coming) {
        return first.place;
    }
    /* Like a person it follows the ball, a little ahead, and is still moving when that arrives. */
    PhysVec place =
        first.seconds <= pilot->foresight_seconds
            ? first.place
            : phys_add_scaled(coming->position, coming->velocity, pilot->foresight_seconds);
    return phys_add_scaled(place, paddle_direction(paddle), pilot->error * paddle->length / 2);
}

/* A damped spring, with a tremor. */
static void move_hand(Autopilot *pilot, float target)
{
    float pull = (target - pilot->hand) * 0.03f + random_between(&pilot->random, -1.5f, 1.5f);
    pilot->hand_speed = clampf(pilot->hand_speed * 0.72f + pull, -30, 30);
    pilot->hand = clampf(pilot->hand + pilot->hand_speed, 0, AXIS_MAX);
    pilot->input.axis = (uint16_t)pilot->hand;
}

/* A person times a flip by watching the ball come, so it has an error and no delay. */
static bool wants_button(Autopilot *pilot, const Element *element, const View *view)
{
    for (int i = 0; i < MAX_BALLS; i++) {
        const BallView *ball = &view->balls[i];

        bool is_wanted = element->kind == ELEMENT_PLUNGER
                             ? phys_length(phys_sub(ball->position, element->a)) < 10 &&
                                   random_below(&pilot->random, 20) == 0
                             : flipper_has_shot(element, ball->position, ball->velocity,
                                                pilot->flip_lead_ticks, 0.75f);
        if (ball->id != 0 && is_wanted) {
            return true;
        }
    }
    return false;
}

static void work_button(Autopilot *pilot, const Element *element, const View *view)
{
    if (pilot->ticks % (TICKS_PER_SECOND / 2) == 0) {
        pilot->flip_lead_ticks = random_between(&pilot->random, -5, 6);
    }
    Button button = element->kind == ELEMENT_PLUNGER ? BUTTON_ACTION : flipper_button(element);
    if (!input_held(pilot->input, button) && wants_button(pilot, element, view)) {
        pilot->hold_ticks[button] =
            6 + random_below(&pilot->random, button == BUTTON_ACTION ? 50 : 8);
    }
}

Input autopilot_decide(Autopilot *pilot, const Table *table, uint32_t seat, const View *view)
{
    BallView *noticed = pilot->seen[pilot->ticks++ % REACTION_TICKS];
    for (uint32_t mover = 0; mover < table->mover_count; mover++) {
        const Element *element = mover_element(table, mover);
        if (element_serves(element, seat) && element->kind == ELEMENT_PADDLE) {
            move_hand(pilot,
                      paddle_axis_for(element, choose_place(pilot, table, element, noticed)));
        } else if (element_serves(element, seat)) {
            work_button(pilot, element, view);
        }
    }
    memcpy(noticed, view->balls, sizeof view->balls);

    if (view->scoreboard.phase == PHASE_RESULT) {
        pilot->hold_ticks[BUTTON_ACTION] = view->scoreboard.phase_ticks > 2 * TICKS_PER_SECOND;
    }
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        input_set_button(&pilot->input, button, pilot->hold_ticks[button] > 0);
        pilot->hold_ticks[button] -= pilot->hold_ticks[button] > 0;
    }
    return pilot->input;
}
