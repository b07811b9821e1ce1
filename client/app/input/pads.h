/* The gamepads, as they come and go. Triggers and the left stick also count as buttons. */
#pragma once

#include "client/app/input/user_event.h"

enum { MAX_PADS = 4 };

typedef struct Pad {
    SDL_GameController *handle; /* NULL for a free slot */
    SDL_JoystickID id;
    uint32_t held, reported; /* a bit for each input */
    PhysVec stick;           /* each way from -1 to 1 */
    int repeating;           /* the last input pressed */
    int64_t repeat_us;
} Pad;

/* Zero has none. */
typedef struct Pads {
    Pad slots[MAX_PADS];
} Pads;

/* Where SDL cannot look for any, there are none. */
void pads_start(void);
void pads_close(Pads *pads);

void pads_handle(Pads *pads, const SDL_Event *raw);

/* Call it until it returns false, after each event and once a frame. A pad that is unplugged, or
 * whose window loses the focus, releases what it held. */
bool pads_next_event(Pads *pads, int64_t now_us, UserEvent *event);

/* A bit for each that is plugged in. */
uint32_t pads_present(const Pads *pads);

/* These take a bit for each pad that is meant. */
PhysVec pads_stick(const Pads *pads, uint32_t which);
void pads_rumble(const Pads *pads, uint32_t which, float strength, uint32_t duration_ms);
