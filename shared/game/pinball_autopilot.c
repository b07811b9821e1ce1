#include "game/pinball_autopilot.h"

#include "game/ball.h"
#include "game/flipper.h"
#include "game/pinball_aim.h"

/* A person times a flip by watching the ball come, so it has an error and no delay. */
static bool wants_flip(const Autopilot *pilot, const Element *flipper, const BallView *ball,
                       const AutopilotSight *sight)
{
    if (flipper->speed == 0) {
        return flipper_has_shot(flipper, ball->position, ball->velocity, pilot->flip_lead_ticks,
                                0.75f);
    }
    float place = 0;
    float error = 0.02f * pilot->flip_lead_ticks;
    bool is_looking = pilot->flip_lead_ticks > -3.5f;
    return is_looking && ball->height == 0 &&
           pinball_is_in_reach(flipper, ball->position, ball->velocity, &place) &&
           place + error >= pinball_choose_place(sight->table, flipper, sight->lit_shots,
                                                 place + error, ball->hits);
}

static bool wants_button(Autopilot *pilot, const Element *element, const AutopilotSight *sight)
{
    BallRange range = balls_of(sight->table, element->seat);
    for (const BallView *ball = sight->balls + range.first; ball < sight->balls + range.end;
         ball++) {
        if (ball->id != 0 && (element->kind == ELEMENT_PLUNGER
                                  ? phys_length(phys_sub(ball->position, element->a)) < 10 &&
                                        random_below(&pilot->random, 20) == 0
                                  : wants_flip(pilot, element, ball, sight))) {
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
    if (!input_held(pilot->input, button) && wants_button(pilot, element, sight)) {
        pilot->hold_ticks[button] =
            6 + random_below(&pilot->random, button == BUTTON_ACTION ? 50 : 8);
    }
}
