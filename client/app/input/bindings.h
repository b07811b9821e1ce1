/* Which keys and buttons work which controls. Keys are bound by scancode, so W, A, S and D are in
 * the same place on any layout. */
#pragma once

#include "client/app/input/user_event.h"

/* A table has either paddles or flippers, so one key can be bound to a control of each. */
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

/* The bindings that each control has. Two players at one machine get SLOT_FIRST and SLOT_SECOND
 * respectively; a lone player gets every slot. */
typedef enum BindingSlot { SLOT_FIRST, SLOT_SECOND, SLOT_SPARE, SLOT_PAD, SLOT_COUNT } BindingSlot;

enum { UNBOUND = -1 };

typedef struct Bindings {
    int codes[CONTROL_COUNT][SLOT_COUNT]; /* scancodes, or a pad's inputs */
} Bindings;

typedef struct InputName {
    char text[32];
} InputName;

extern const Bindings default_bindings;

/* A control's label is shown to the player, and its id is written in the settings file. */
const char *control_label(Control control);
const char *control_id(Control control);

/* False for what the program reserves: Esc, the function keys, and a gamepad's Start and Guide. */
bool binding_is_allowed(BindingSlot slot, int code);

/* Binds `code` to the control. If another control for the same kind of table had that code, the two
 * swap. */
void bindings_assign(Bindings *bindings, Control control, BindingSlot slot, int code);

bool bindings_have_key(const Bindings *bindings, int scancode);
bool bindings_have_pad_input(const Bindings *bindings, int input);

/* The control for the same kind of table that has this key or button, or CONTROL_COUNT. */
Control bindings_find_clash(const Bindings *bindings, Control control, BindingSlot slot, int code);

/* The key that opens chat: T, unless a control has that, and then the next letter that is free. */
SDL_Keycode bindings_chat_key(const Bindings *bindings);

/* The name to show for a key or button, in the current keyboard layout. */
InputName binding_label(BindingSlot slot, int code);

/* The name of a key or button in the settings file, which is the same in every layout. */
InputName binding_id(BindingSlot slot, int code);
bool binding_parse(BindingSlot slot, const char *id, int *code);
