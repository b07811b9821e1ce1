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

typedef enum ButtonChange {
    CHANGE_OTHER,
    CHANGE_PRESS,
    CHANGE_REPEAT,
    CHANGE_RELEASE
} ButtonChange;

typedef enum UiCommand {
    UI_NONE,
    UI_UP,
    UI_DOWN,
    UI_LEFT,
    UI_RIGHT,
    UI_NEXT,
    UI_PREVIOUS,
    UI_ACCEPT,
    UI_BACK,
    UI_POINT,
    UI_CLICK,
    UI_DRAG,
    UI_SCROLL,
    UI_TYPE,
    UI_PASTE,
    UI_ERASE,
    UI_DELETE,
    UI_CLEAR,
    UI_HOME,
    UI_END,
} UiCommand;

typedef struct UserEvent {
    Device device;
    ButtonChange change;
    int code;           /* a scancode, a mouse button, or a pad's input */
    SDL_Keycode symbol; /* on the key, or where that is no Latin letter, on QWERTY's there */
    uint32_t pad;       /* which one */
    UiCommand command;
    PhysVec at; /* of the mouse, in the window's pixels */
    int amount; /* scrolled, downwards */
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} UserEvent;

/* False if it is not from the keyboard or the mouse. `pixel_scale` is the window's pixels for each
 * of the event's points. */
bool user_event_read(UserEvent *event, const SDL_Event *raw, float pixel_scale);
