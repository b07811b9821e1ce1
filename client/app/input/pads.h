/* The gamepads, which may be plugged in and out at any time. Triggers and the left stick also count
 * as buttons. */
#pragma once

#include "client/app/input/user_event.h"

enum { MAX_PADS = 4 };

typedef struct Pad {
    SDL_GameController *handle; /* NULL for a free slot */
    SDL_JoystickID id;
    uint32_t held, reported; /* a bit for each input */
    PhysVec stick;           /* each axis from -1 to 1 */
    int repeating;           /* the last input pressed */
    int64_t repeat_us;
} Pad;

/* A zeroed Pads has no gamepads. */
typedef struct Pads {
    Pad slots[MAX_PADS];
} Pads;

/* Starts SDL's gamepad support. If that fails, the game runs without gamepads. */
void pads_start(void);
void pads_close(Pads *pads);

void pads_handle(Pads *pads, const SDL_Event *raw);

/* Takes the next press, repeat or release. Call it until it returns false, after each SDL event and
 * once a frame. A pad releases its buttons when it is unplugged or the window loses the focus. */
bool pads_next_event(Pads *pads, int64_t now_us, UserEvent *event);

/* A mask of the gamepads that are plugged in. */
uint32_t pads_present(const Pads *pads);

/* In these two, `which` is a mask of gamepads. */
PhysVec pads_stick(const Pads *pads, uint32_t which);
void pads_rumble(const Pads *pads, uint32_t which, float strength, uint32_t duration_ms);
