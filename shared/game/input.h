/* Ticks, and everything that enters the simulation from outside in one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TICKS_PER_SECOND = 60, TICK_US = 16667, MAX_SEATS = 8, NO_SEAT = 255 };
#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)

/* A world at tick T, stepped with the inputs of tick T, is the world at T + 1. Ticks wrap, so
 * compare them only through ticks_between. */
typedef uint32_t Tick;

static inline int32_t ticks_between(Tick from, Tick to)
{
    return (int32_t)(to - from);
}

static inline bool tick_is_before(Tick a, Tick b)
{
    return ticks_between(a, b) > 0;
}

typedef enum Button { BUTTON_ACTION, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_NUDGE, BUTTON_COUNT } Button;

enum {
    AXIS_BITS = 10,
    AXIS_MAX = (1 << AXIS_BITS) - 1,
    AXIS_CENTER = AXIS_MAX / 2,
    BUTTONS_BITS = 3 * BUTTON_COUNT,
};

typedef struct Input {
    uint16_t axis; /* where along its rail the paddle should go */
    /* For each button a held bit and, above it, a 2-bit count of presses. A press is a change of
     * the count, so one that arrives late or lasts under a tick still happens, and only once. */
    uint16_t buttons;
} Input;

typedef enum SeatCommand {
    SEAT_NO_COMMAND,
    SEAT_JOIN,   /* a person takes the seat */
    SEAT_LEAVE,  /* the seat is left empty, or in a warm-up a bot may take it */
    SEAT_AWAY,   /* a bot stands in for the person, who keeps the seat and its score */
    SEAT_RETURN, /* the person takes over from the stand-in */
    SEAT_COMMAND_COUNT,
} SeatCommand;

/* Everything that enters the simulation in one tick. The entries of seats that the table lacks are
 * zeros. */
typedef struct TickInputs {
    Input seats[MAX_SEATS];
    uint8_t commands[MAX_SEATS];
    uint16_t interrupts; /* 1 to stop play for a countdown; this wide so that there is no padding */
} TickInputs;

static inline bool input_equal(Input a, Input b)
{
    return a.axis == b.axis && a.buttons == b.buttons;
}

static inline bool input_held(Input input, Button button)
{
    return (input.buttons >> (3 * button) & 1) != 0;
}

static inline bool input_pressed(Input before, Input now, Button button)
{
    return ((before.buttons ^ now.buttons) >> (3 * button) & 6) != 0;
}

static inline void input_set_button(Input *input, Button button, bool held)
{
    uint32_t shift = 3 * button;
    uint32_t presses = (input->buttons >> (shift + 1)) + (held && !input_held(*input, button));
    uint32_t others = input->buttons & ~(7U << shift);
    input->buttons = (uint16_t)(others | ((presses & 3) << 1 | held) << shift);
}
