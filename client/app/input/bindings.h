/* Which keys and buttons do what. Keys go by their place, so W, A, S and D are where they are on
 * any layout. */
#pragma once

#include "client/app/input/user_event.h"

/* A table has paddles or flippers, so one key can serve both. */
typedef enum Action {
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_LEFT_FLIPPER,
    ACTION_RIGHT_FLIPPER,
    ACTION_PLUNGER,
    ACTION_NUDGE,
    ACTION_COUNT,
    PADDLE_ACTIONS = ACTION_LEFT_FLIPPER,
} Action;

/* Of two at one machine each has one of the first two. Someone alone has all. */
typedef enum Slot { SLOT_FIRST, SLOT_SECOND, SLOT_SPARE, SLOT_PAD, SLOT_COUNT } Slot;

enum { UNBOUND = -1 };

typedef struct Bindings {
    int codes[ACTION_COUNT][SLOT_COUNT]; /* scancodes, or a pad's inputs */
} Bindings;

typedef struct InputName {
    char text[32];
} InputName;

extern const Bindings default_bindings;

/* For people, and for the settings file. */
const char *action_label(Action action);
const char *action_id(Action action);

/* Not the keys and the button that work the game itself. */
bool binding_is_allowed(Slot slot, int code);

/* If it had another use on the same kind of table, that one gets this one's old key. */
void bindings_assign(Bindings *bindings, Action action, Slot slot, int code);

bool bindings_have_key(const Bindings *bindings, int scancode);

/* As the keyboard's layout names it. */
InputName binding_label(Slot slot, int code);

/* The same on every layout. */
InputName binding_id(Slot slot, int code);
bool binding_parse(Slot slot, const char *id, int *code);
