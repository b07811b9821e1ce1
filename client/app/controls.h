/* Turns the mouse and the keys into inputs. Whichever was used last has the paddle. */
#pragma once

#include "client/app/camera.h"
#include "game/view.h"

#include <SDL.h>

/* The arrow keys. They move a paddle, and they are also the flippers, the plunger and the nudge. */
typedef enum Way { WAY_UP, WAY_DOWN, WAY_LEFT, WAY_RIGHT, WAY_COUNT } Way;

/* Zero is a fresh start. */
typedef struct Controls {
    Input input;
    uint16_t sent_buttons;
    bool uses_mouse;
    PhysVec mouse;           /* in the window's pixels */
    uint8_t held[WAY_COUNT]; /* a bit for each key that goes that way */
    bool tapped[WAY_COUNT];  /* since the last tick, so that no tap is too short to count */
    float key_speed;         /* pixels a tick */
} Controls;

/* `pixel_scale` is the window's pixels for each of the event's points. Returns whether the event
 * was a press of one of the keys of play. */
bool controls_handle(Controls *controls, const SDL_Event *event, float pixel_scale);

/* Call it once a tick. */
Input controls_decide(Controls *controls, const Camera *camera, const Table *table, uint32_t seat,
                      const View *view);
