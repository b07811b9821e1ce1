/* An event from the keyboard, the mouse, a gamepad or a finger, with the command that it means in
 * a menu. */
#pragma once

#include <SDL.h>
#include <carom/physics.h>

typedef enum Device { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_PAD, DEVICE_TOUCH } Device;

enum { MAX_FINGERS = 10 };

/* A gamepad's inputs are numbered as SDL's buttons, followed by these. */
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
    UI_COMPOSE, /* an input method's text so far, which is not typed yet */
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
    int code; /* a scancode, a mouse button, a pad's input, or a finger's number */
    /* The key's symbol; for a non-Latin letter, the QWERTY letter in its place. */
    SDL_Keycode symbol;
    uint32_t pad; /* the gamepad's index */
    UiCommand command;
    PhysVec at; /* of the mouse or the finger, in the window's pixels */
    int amount; /* how many rows to scroll down */
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} UserEvent;

/* Returns false unless `raw` is a keyboard or mouse event. `pixel_scale` is the ratio of pixels to
 * SDL's window coordinates. */
bool user_event_read(UserEvent *event, const SDL_Event *raw, float pixel_scale);
