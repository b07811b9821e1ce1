#include "client/app/input/controls.h"

#include "game/paddle.h"

#include <math.h>

/* Paddle speeds, in pixels a tick. A tap moves the paddle a little, and a held key soon crosses the
 * field. */
static const float first_key_speed = 5;
static const float key_acceleration = 1.5f;
static const float top_speed = 13;

/* The paddle goes further than the finger, so that a thumb covers the whole rail. */
static const float drag_gain = 1.4f;

/* Controls.held has a bit for each key slot, then for each gamepad, then for each mouse button. */
enum { FIRST_PAD_BIT = SLOT_PAD, FIRST_MOUSE_BIT = FIRST_PAD_BIT + MAX_PADS };

uint32_t controls_pads(const Controls *controls)
{
    uint32_t present = pads_present(controls->pads);
    uint32_t after_first = present & (present - 1);
    uint32_t second_player_pads = after_first != 0 ? after_first : present;
    return controls->device_set == DEVICES_ALL            ? present
           : controls->device_set == DEVICES_FIRST_PLAYER ? present & ~second_player_pads
                                                          : second_player_pads;
}

uint32_t controls_slots(const Controls *controls)
{
    static const uint32_t keys[] = {[DEVICES_ALL] = (1U << SLOT_PAD) - 1,
                                    [DEVICES_FIRST_PLAYER] = 1U << SLOT_FIRST,
                                    [DEVICES_SECOND_PLAYER] = 1U << SLOT_SECOND};
    return keys[controls->device_set] | (uint32_t)(controls_pads(controls) != 0) << SLOT_PAD;
}

/* Either flipper's button also works the plunger, which does nothing without a ball. */
static bool is_mouse_button_for(Control control, int button)
{
    return (button == SDL_BUTTON_LEFT &&
            (control == CONTROL_LEFT_FLIPPER || control == CONTROL_PLUNGER)) ||
           (button == SDL_BUTTON_RIGHT &&
            (control == CONTROL_RIGHT_FLIPPER || control == CONTROL_PLUNGER)) ||
           (button == SDL_BUTTON_MIDDLE && control == CONTROL_NUDGE);
}

/* The bit in Controls.held for the event's key or button, or 0 if that is not bound to the control.
 * A gamepad's release counts even if the pad now belongs to the other player. */
static uint32_t bit_for(const Controls *controls, Control control, const UserEvent *event)
{
    const int *codes = controls->bindings->codes[control];
    if (event->device == DEVICE_MOUSE) {
        return controls->device_set != DEVICES_SECOND_PLAYER &&
                       is_mouse_button_for(control, event->code)
                   ? 1U << (FIRST_MOUSE_BIT + event->code)
                   : 0;
    }
    if (event->device == DEVICE_PAD) {
        bool is_ours = event->change == CHANGE_RELEASE || controls_pads(controls) >> event->pad & 1;
        return is_ours && codes[SLOT_PAD] == event->code ? 1U << (FIRST_PAD_BIT + event->pad) : 0;
    }
    uint32_t bits = 0;
    for (BindingSlot slot = 0; slot < SLOT_PAD; slot++) {
        bits |= (uint32_t)(codes[slot] == event->code) << slot;
    }
    return bits & controls_slots(controls);
}

static bool is_held(const Controls *controls, Control control)
{
    return controls->held[control] != 0 || touch_holds(&controls->touch, control);
}

/* Sets the input's buttons from the held controls. The second player's end is at the top of the
 * window, so their left and right flippers are swapped. */
static void set_buttons(Controls *controls)
{
    bool is_across = controls->device_set == DEVICES_SECOND_PLAYER;
    Input *buttons = &controls->buttons;
    input_set_button(buttons, is_across ? BUTTON_RIGHT : BUTTON_LEFT,
                     is_held(controls, CONTROL_LEFT_FLIPPER));
    input_set_button(buttons, is_across ? BUTTON_LEFT : BUTTON_RIGHT,
                     is_held(controls, CONTROL_RIGHT_FLIPPER));
    input_set_button(buttons, BUTTON_ACTION, is_held(controls, CONTROL_PLUNGER));
    input_set_button(buttons, BUTTON_NUDGE, is_held(controls, CONTROL_NUDGE));
}

bool controls_handle_touch(Controls *controls, const UserEvent *event, const Camera *camera,
                           const Canvas *canvas)
{
    PhysVec near_end = camera->is_sideways ? phys_vec(-1, 0) : phys_vec(0, 1);
    const TouchArea area = {
        box_center(camera->box),
        phys_scale(near_end, controls->device_set == DEVICES_SECOND_PLAYER ? -1 : 1), canvas->unit,
        controls->device_set != DEVICES_ALL};
    if (!touch_handle(&controls->touch, event, &area)) {
        return false;
    }
    controls->device = DEVICE_TOUCH;
    controls->has_drag_goal &= event->change != CHANGE_PRESS;
    set_buttons(controls);
    return event->change == CHANGE_PRESS;
}

bool controls_handle(Controls *controls, const UserEvent *event)
{
    bool is_motion = event->command == UI_POINT || event->command == UI_DRAG;
    if (is_motion && controls->device_set != DEVICES_SECOND_PLAYER) {
        controls->device = DEVICE_MOUSE;
        controls->mouse = event->at;
    }
    bool is_press = event->change == CHANGE_PRESS;
    bool is_ours = false;
    for (Control control = 0;
         control < CONTROL_COUNT && (is_press || event->change == CHANGE_RELEASE); control++) {
        uint32_t bit = bit_for(controls, control, event);
        controls->held[control] =
            is_press ? controls->held[control] | bit : controls->held[control] & ~bit;
        if (bit != 0 && is_press && control < PADDLE_CONTROLS) {
            controls->tapped[control] = true;
        }
        is_ours |= bit != 0 && is_press;
    }
    if (is_ours && event->device != DEVICE_MOUSE) {
        controls->device = event->device;
    }
    set_buttons(controls);
    return is_ours;
}

void controls_release(Controls *controls)
{
    memset(controls->held, 0, sizeof controls->held);
    controls->touch = (TouchControls){0};
    set_buttons(controls);
}

/* How far the keys or the stick move the paddle in this tick. `rail` is the direction of its travel
 * in the window. */
static float paddle_step(Controls *controls, PhysVec rail)
{
    static const PhysVec directions[PADDLE_CONTROLS] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    float direction = 0;
    for (Control control = 0; control < PADDLE_CONTROLS; control++) {
        bool is_pushed = controls->held[control] != 0 || controls->tapped[control];
        direction += is_pushed ? roundf(phys_dot(directions[control], rail)) : 0;
        controls->tapped[control] = false;
    }
    controls->key_speed = direction * clampf(direction * controls->key_speed + key_acceleration,
                                             first_key_speed, top_speed);
    /* The stick's response is curved, for finer control near its centre. */
    float tilt = phys_dot(pads_stick(controls->pads, controls_pads(controls)), rail);
    controls->device = tilt != 0 ? DEVICE_PAD : controls->device;
    return direction != 0 ? controls->key_speed : top_speed * tilt * (0.4f + 0.6f * fabsf(tilt));
}

/* Where the drags have sent a paddle that is now at `place`. */
static PhysVec follow_drag(Controls *controls, const Camera *camera, const Element *paddle,
                           PhysVec place, PhysVec rail)
{
    float dragged = phys_dot(touch_take_drag(&controls->touch), rail) * drag_gain / camera->scale;
    PhysVec goal = phys_add_scaled(controls->has_drag_goal ? controls->drag_goal : place,
                                   paddle_direction(paddle), dragged);
    uint16_t axis = paddle_axis_for(paddle, goal);
    controls->has_drag_goal = true;
    controls->drag_goal = axis == 0 || axis == AXIS_MAX ? paddle_position(paddle, axis) : goal;
    return controls->drag_goal;
}

Input controls_decide(Controls *controls, const Camera *camera, const Table *table, uint32_t seat,
                      const View *view)
{
    const Element *paddle = table_find(&table->spec, ELEMENT_PADDLE, seat);
    if (paddle == NULL) {
        set_buttons(controls);
        touch_count_tick(&controls->touch);
        return (Input){AXIS_CENTER, controls->buttons.buttons};
    }
    PhysVec rail = phys_normalize(
        phys_sub(camera_to_window(camera, paddle->b), camera_to_window(camera, paddle->a)));
    PhysVec place = phys_add_scaled(view->movers[table_mover_of(table, paddle)].position,
                                    paddle_direction(paddle), paddle_step(controls, rail));
    if (controls->device == DEVICE_MOUSE) {
        place = camera_to_table(camera, controls->mouse);
    } else if (controls->device == DEVICE_TOUCH) {
        place = follow_drag(controls, camera, paddle, place, rail);
    }
    return (Input){.axis = paddle_axis_for(paddle, place)};
}
