/* Turns one player's keys, mouse and gamepad into inputs. Whichever was used last has the paddle.
 */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/draw/hint_rows.h"
#include "client/app/input/bindings.h"
#include "client/app/input/pads.h"
#include "game/view.h"

typedef enum DeviceSet {
    DEVICES_ALL,
    DEVICES_FIRST_PLAYER,  /* of two at one machine: the first keys, the mouse, and the first of two
                              pads */
    DEVICES_SECOND_PLAYER, /* the second keys, and the other pads */
} DeviceSet;

/* Set the first three members, which are borrowed, and the rest to zero. */
typedef struct Controls {
    const Bindings *bindings;
    const Pads *pads;
    DeviceSet device_set;

    Device device;                /* the last that was used */
    uint32_t held[CONTROL_COUNT]; /* a bit for each key or button that holds it */
    bool tapped[PADDLE_CONTROLS]; /* since the last tick, so that no tap is too short to count */
    Input buttons;
    Input ready_buttons; /* the buttons that go with a paddle: others would only cause rollbacks */
    PhysVec mouse;       /* in the window's pixels */
    float key_speed;     /* pixels a tick */
} Controls;

/* Returns whether it was a press of one of this player's keys or buttons. */
bool controls_handle(Controls *controls, const UserEvent *event);

/* Lets go of everything. */
void controls_release(Controls *controls);

/* Says that the player is ready for the rematch. */
void controls_press_ready(Controls *controls);

/* Call it once a tick. */
Input controls_decide(Controls *controls, const Camera *camera, const Table *table, uint32_t seat,
                      const View *view);

/* A bit for each of the pads that are this player's. */
uint32_t controls_pads(const Controls *controls);

/* A bit for each Slot that is. */
uint32_t controls_slots(const Controls *controls);
