#include "client/app/input/touch_controls.h"

#include "base/scalar.h"
#include "base/time_units.h"
#include "game/world.h"

#define STALE_DRAG_US (500 * MS_US)

/* In layout units. `least_pull` and `least_flick` are more than a thumb slips on a flipper. */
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
        bool is_own_half = !area->is_shared || phys_dot(offset, area->towards_player) >= 0;
        *finger =
            (PlayingFinger){.is_down = is_own_half,
                            .flipper = offset.x < 0 ? CONTROL_LEFT_FLIPPER : CONTROL_RIGHT_FLIPPER,
                            .start = event->at,
                            .at = event->at};
        touch->dragging_finger = finger->is_down ? event->code : touch->dragging_finger;
        return finger->is_down;
    }
    if (!finger->is_down) {
        return false;
    }
    move(touch, event->code, event->at, area);
    if (event->change == CHANGE_RELEASE) {
        if (finger->pull > 0) {
            touch->pull_ticks = (uint32_t)(finger->pull * FULL_CHARGE_TICKS);
        }
        finger->is_down = false;
    }
    return true;
}

bool touch_holds(const TouchControls *touch, Control control)
{
    bool is_held = control == CONTROL_PLUNGER && touch->plunger_ticks < touch->pull_ticks;
    for (const PlayingFinger *each = touch->fingers; each < touch->fingers + MAX_FINGERS; each++) {
        is_held |= each->is_down && (control == CONTROL_PLUNGER ? each->pull > 0
                                     : control == CONTROL_NUDGE ? each->is_nudging
                                                                : each->flipper == control);
    }
    return is_held;
}

void touch_count_tick(TouchControls *touch)
{
    if (touch_holds(touch, CONTROL_PLUNGER)) {
        touch->plunger_ticks++;
    } else {
        touch->plunger_ticks = touch->pull_ticks = 0;
    }
}

void touch_pass_time(TouchControls *touch, int64_t elapsed_us)
{
    touch->untaken_us += elapsed_us;
    if (touch->untaken_us > STALE_DRAG_US) {
        touch->drag = phys_vec(0, 0);
    }
}

PhysVec touch_take_drag(TouchControls *touch)
{
    touch->untaken_us = 0;
    PhysVec drag = touch->drag;
    touch->drag = phys_vec(0, 0);
    return drag;
}
