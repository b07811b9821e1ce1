#include "game/pinball_autopilot.h"

#include "game/flipper.h"

/* A person times a flip by watching the ball come, so it has an error and no delay. */
static bool wants_button(Autopilot *pilot, const Element *element, const BallView balls[MAX_BALLS])
{
    for (int i = 0; i < MAX_BALLS; i++) {
        const BallView *ball = &balls[i];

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

void pinball_autopilot(Autopilot *pilot, const Element *element, const AutopilotSight *sight)
{
    if (pilot->ticks % (TICKS_PER_SECOND / 2) == 0) {
        pilot->flip_lead_ticks = random_between(&pilot->random, -5, 6);
    }
    Button button = element->kind == ELEMENT_PLUNGER ? BUTTON_ACTION : flipper_button(element);
    if (!input_held(pilot->input, button) && wants_button(pilot, element, sight->balls)) {
        pilot->hold_ticks[button] =
            6 + random_below(&pilot->random, button == BUTTON_ACTION ? 50 : 8);
    }
}
