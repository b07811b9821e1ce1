#include "client/app/input/touch_controls.h"

#include "base/scalar.h"

/* In page units. The first and the last are more than a thumb slips while it works a flipper. */
static const float least_pull = 24;
static const float full_pull = 150;
static const float least_flick = 70;

static void move(TouchControls *touch, int number, PhysVec to, const TouchArea *area)
{
    PlayingFinger *finger = &touch->fingers[number];
    if (number == touch->dragging_finger || !touch->fingers[touch->dragging_finger].is_down) {
        touch->dragging_finger = number;
        touch->drag = phys_add(touch->drag, phys_sub(to, finger->at));
    }
    finger->at = to;
    float pulled = phys_dot(phys_sub(to, finger->start), area->towards_player) / area->unit;
    /* Once the plunger is in hand, it stays there until the finger lifts. */
    if (pulled >= least_pull || finger->pull > 0) {
        finger->pull = clampf(pulled / full_pull, least_pull / full_pull, 1);
    }
    finger->is_nudging = pulled <= -least_flick;
}

bool touch_handle(TouchControls *touch, const UserEvent *event, const TouchArea *area)
{
    PlayingFinger *finger = &touch->fingers[event->code];
    PhysVec offset = phys_sub(event->at, area->middle);
    if (event->change == CHANGE_PRESS) {
        *finger = (PlayingFinger){!area->is_shared || phys_dot(offset, area->towards_player) >= 0,
                                  offset.x < 0 ? CONTROL_LEFT_FLIPPER : CONTROL_RIGHT_FLIPPER,
                                  event->at, event->at};
        touch->dragging_finger = finger->is_down ? event->code : touch->dragging_finger;
        return finger->is_down;
    }
    if (!finger->is_down) {
        return false;
    }
    move(touch, event->code, event->at, area);
    if (event->change == CHANGE_RELEASE) {
        touch->owed_charge = finger->pull > 0 ? finger->pull : touch->owed_charge;
        finger->is_down = false;
    }
    return true;
}

bool touch_holds(const TouchControls *touch, Control control)
{
    bool is_held = control == CONTROL_PLUNGER && touch->owed_charge > 0;
    for (const PlayingFinger *each = touch->fingers; each < touch->fingers + MAX_FINGERS; each++) {
        is_held |= each->is_down && (control == CONTROL_PLUNGER ? each->pull > 0
                                     : control == CONTROL_NUDGE ? each->is_nudging
                                                                : each->flipper == control);
    }
    return is_held;
}

/* A plunger with no ball does not charge, and is let go at the second look. */
void touch_watch_plunger(TouchControls *touch, float charge)
{
    if (charge >= touch->owed_charge || charge <= touch->last_charge) {
        touch->owed_charge = 0;
    }
    touch->last_charge = touch->owed_charge > 0 ? charge : -1;
}

PhysVec touch_take_drag(TouchControls *touch)
{
    PhysVec drag = touch->drag;
    touch->drag = phys_vec(0, 0);
    return drag;
}
