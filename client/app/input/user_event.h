/* What the player did, on any device, and what that means in a menu. */
#pragma once

#include <SDL.h>
#include <carom/physics.h>

typedef enum Device { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_PAD } Device;

/* A gamepad's buttons are SDL's, and after them come these. */
enum {
    PAD_LEFT_TRIGGER = SDL_CONTROLLER_BUTTON_MAX,
    PAD_RIGHT_TRIGGER,
    PAD_STICK_UP,
    PAD_STICK_DOWN,
    PAD_STICK_LEFT,
    PAD_STICK_RIGHT,
    PAD_INPUT_COUNT,
};

typedef enum Change { CHANGE_OTHER, CHANGE_PRESS, CHANGE_REPEAT, CHANGE_RELEASE } Change;

typedef enum Gesture {
    GESTURE_NONE,
    GESTURE_UP,
    GESTURE_DOWN,
    GESTURE_LEFT,
    GESTURE_RIGHT,
    GESTURE_NEXT,
    GESTURE_PREVIOUS,
    GESTURE_ACCEPT,
    GESTURE_BACK,
    GESTURE_POINT,
    GESTURE_CLICK,
    GESTURE_DRAG,
    GESTURE_SCROLL,
    GESTURE_TYPE,
    GESTURE_PASTE,
    GESTURE_ERASE,
    GESTURE_DELETE,
    GESTURE_CLEAR,
    GESTURE_HOME,
    GESTURE_END,
} Gesture;

typedef struct UserEvent {
    Device device;
    Change change;
    int code;           /* a scancode, a mouse button, or a pad's input */
    SDL_Keycode symbol; /* on the key, or where that is no Latin letter, on QWERTY's there */
    uint32_t pad;       /* which one */
    Gesture gesture;
    PhysVec at; /* of the mouse, in the window's pixels */
    int amount; /* scrolled, downwards */
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} UserEvent;

/* False if it is not from the keyboard or the mouse. `pixel_scale` is the window's pixels for each
 * of the event's points. */
bool user_event_read(UserEvent *event, const SDL_Event *raw, float pixel_scale);
