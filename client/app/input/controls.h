/* Turns one player's keys, mouse, gamepad and fingers into inputs. The device that was used last
 * moves the paddle. */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/draw/hint_rows.h"
#include "client/app/input/bindings.h"
#include "client/app/input/pads.h"
#include "client/app/input/touch_controls.h"
#include "game/view.h"

typedef enum DeviceSet {
    DEVICES_ALL,
    DEVICES_FIRST_PLAYER,  /* the first key slot, the mouse, and the first of two pads */
    DEVICES_SECOND_PLAYER, /* the second key slot, and the other pads */
} DeviceSet;

/* The caller sets the first four members and zeroes the rest. The pointers are borrowed. */
typedef struct Controls {
    const Bindings *bindings;
    const Pads *pads;
    DeviceSet device_set;
    Device device; /* the device that was used last */

    uint32_t held[CONTROL_COUNT]; /* a bit for each key or button that holds the control down */
    bool tapped[PADDLE_CONTROLS]; /* pressed since the last tick, so that a very short tap counts */
    Input buttons;   /* not sent on a paddle table, where they would only cause rollbacks */
    PhysVec mouse;   /* in the window's pixels */
    float key_speed; /* pixels a tick */
    TouchControls touch;
    bool has_drag_goal;
    PhysVec drag_goal; /* where on the table the drags so far have sent the paddle */
} Controls;

/* Returns whether the event was a press of one of this player's keys or buttons. */
bool controls_handle(Controls *controls, const UserEvent *event);

/* The same for a finger's event. */
bool controls_handle_touch(Controls *controls, const UserEvent *event, const Camera *camera,
                           const Canvas *canvas);

/* Releases every held control. */
void controls_release(Controls *controls);

/* Returns the player's input for the next tick. Call it once a tick. */
Input controls_decide(Controls *controls, const Camera *camera, const Table *table, uint32_t seat,
                      const View *view);

/* A mask of the gamepads that belong to this player. */
uint32_t controls_pads(const Controls *controls);

/* A mask of the BindingSlots that this player uses. */
uint32_t controls_slots(const Controls *controls);
