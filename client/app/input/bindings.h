/* Which keys and buttons do what. Keys go by their place, so W, A, S and D are where they are on
 * any layout. */
#pragma once

#include "client/app/input/user_event.h"

/* A table has paddles or flippers, so one key can serve both. */
typedef enum Control {
    CONTROL_UP,
    CONTROL_DOWN,
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_LEFT_FLIPPER,
    CONTROL_RIGHT_FLIPPER,
    CONTROL_PLUNGER,
    CONTROL_NUDGE,
    CONTROL_COUNT,
    PADDLE_CONTROLS = CONTROL_LEFT_FLIPPER,
} Control;

/* Of two at one machine each has one of the first two. Someone alone has all. */
typedef enum BindingSlot { SLOT_FIRST, SLOT_SECOND, SLOT_SPARE, SLOT_PAD, SLOT_COUNT } BindingSlot;

enum { UNBOUND = -1 };

typedef struct Bindings {
    int codes[CONTROL_COUNT][SLOT_COUNT]; /* scancodes, or a pad's inputs */
} Bindings;

typedef struct InputName {
    char text[32];
} InputName;

extern const Bindings default_bindings;

/* For people, and for the settings file. */
const char *control_label(Control control);
const char *control_id(Control control);

/* Not the keys and the button that work the game itself. */
bool binding_is_allowed(BindingSlot slot, int code);

/* If it had another use on the same kind of table, that one gets this one's old key. */
void bindings_assign(Bindings *bindings, Control control, BindingSlot slot, int code);

bool bindings_have_key(const Bindings *bindings, int scancode);

/* As the keyboard's layout names it. */
InputName binding_label(BindingSlot slot, int code);

/* The same on every layout. */
InputName binding_id(BindingSlot slot, int code);
bool binding_parse(BindingSlot slot, const char *id, int *code);
