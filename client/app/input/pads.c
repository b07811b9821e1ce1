#include "client/app/input/pads.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/scalar.h"

#define FIRST_REPEAT_US (400 * MS_US)
#define REPEAT_US (110 * MS_US)

_Static_assert(PAD_INPUT_COUNT <= 32, "each needs a bit");

static const float dead_zone = 0.2f;

void pads_start(void)
{
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        log_info("no gamepads: %s", SDL_GetError());
    }
}

static void release(Pad *pad)
{
    pad->held = 0;
    pad->stick = phys_vec(0, 0);
}

static void unplug(Pad *pad)
{
    SDL_GameControllerClose(pad->handle);
    pad->handle = NULL;
    release(pad);
}

void pads_close(Pads *pads)
{
    for (Pad *pad = pads->slots; pad < pads->slots + MAX_PADS; pad++) {
        if (pad->handle != NULL) {
            unplug(pad);
        }
    }
}

static Pad *find(Pads *pads, SDL_JoystickID id)
{
    for (Pad *pad = pads->slots; pad < pads->slots + MAX_PADS; pad++) {
        if (pad->handle != NULL && pad->id == id) {
            return pad;
        }
    }
    return NULL;
}

static void plug_in(Pads *pads, int device_index)
{
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
    for (Pad *pad = pads->slots; pad < pads->slots + MAX_PADS && find(pads, id) == NULL; pad++) {
        if (pad->handle == NULL) {
            pad->handle = SDL_GameControllerOpen(device_index);
            pad->id = id;
        }
    }
}

static void hold(Pad *pad, int input, bool is_held)
{
    pad->held = (pad->held & ~(1U << input)) | (uint32_t)is_held << input;
}

/* Treats an axis as a button. It is released a little below the threshold at which it is pressed,
 * so that a shaky finger does not toggle it. */
static void push(Pad *pad, int input, float travel, float threshold)
{
    hold(pad, input, travel > (pad->held >> input & 1 ? threshold - 0.15f : threshold));
}

static void move_axis(Pad *pad, const SDL_ControllerAxisEvent *axis)
{
    float travel = clampf((float)axis->value / SDL_JOYSTICK_AXIS_MAX, -1, 1);
    if (axis->axis == SDL_CONTROLLER_AXIS_LEFTX) {
        pad->stick.x = travel;
        push(pad, PAD_STICK_LEFT, -travel, 0.6f);
        push(pad, PAD_STICK_RIGHT, travel, 0.6f);
    } else if (axis->axis == SDL_CONTROLLER_AXIS_LEFTY) {
        pad->stick.y = travel;
        push(pad, PAD_STICK_UP, -travel, 0.6f);
        push(pad, PAD_STICK_DOWN, travel, 0.6f);
    } else if (axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        push(pad, PAD_LEFT_TRIGGER, travel, 0.3f);
    } else if (axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        push(pad, PAD_RIGHT_TRIGGER, travel, 0.3f);
    }
}

void pads_handle(Pads *pads, const SDL_Event *raw)
{
    Pad *pad = NULL;
    bool is_button = raw->type == SDL_CONTROLLERBUTTONDOWN || raw->type == SDL_CONTROLLERBUTTONUP;
    if (raw->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(pads, raw->cdevice.which);
    } else if (raw->type == SDL_CONTROLLERDEVICEREMOVED && (pad = find(pads, raw->cdevice.which))) {
        unplug(pad);
    } else if (raw->type == SDL_CONTROLLERAXISMOTION && (pad = find(pads, raw->caxis.which))) {
        move_axis(pad, &raw->caxis);
    } else if (is_button && raw->cbutton.button < SDL_CONTROLLER_BUTTON_MAX &&
               (pad = find(pads, raw->cbutton.which))) {
        hold(pad, raw->cbutton.button, raw->cbutton.state == SDL_PRESSED);
    } else if (raw->type == SDL_WINDOWEVENT && raw->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        for (int i = 0; i < MAX_PADS; i++) {
            release(&pads->slots[i]);
        }
    }
}

static UiCommand command_of(int input)
{
    static const UiCommand commands[PAD_INPUT_COUNT] = {
        [SDL_CONTROLLER_BUTTON_A] = UI_ACCEPT,
        [SDL_CONTROLLER_BUTTON_B] = UI_BACK,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = UI_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = UI_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = UI_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = UI_RIGHT,
        [PAD_STICK_UP] = UI_UP,
        [PAD_STICK_DOWN] = UI_DOWN,
        [PAD_STICK_LEFT] = UI_LEFT,
        [PAD_STICK_RIGHT] = UI_RIGHT,
    };
    return commands[input];
}

static bool next_change(Pad *pad, int64_t now_us, UserEvent *event)
{
    for (int input = 0; input < PAD_INPUT_COUNT; input++) {
        if ((pad->held ^ pad->reported) >> input & 1) {
            pad->reported ^= 1U << input;
            *event = (UserEvent){DEVICE_PAD, CHANGE_RELEASE, input};
            if (pad->held >> input & 1) {
                *event = (UserEvent){DEVICE_PAD, CHANGE_PRESS, input, .command = command_of(input)};
                pad->repeating = input;
                pad->repeat_us = now_us + FIRST_REPEAT_US;
            }
            return true;
        }
    }
    UiCommand command = command_of(pad->repeating);
    *event = (UserEvent){DEVICE_PAD, CHANGE_REPEAT, pad->repeating, .command = command};
    bool repeats = (pad->held >> pad->repeating & 1) && command >= UI_UP && command <= UI_RIGHT &&
                   now_us >= pad->repeat_us;
    pad->repeat_us = repeats ? now_us + REPEAT_US : pad->repeat_us;
    return repeats;
}

bool pads_next_event(Pads *pads, int64_t now_us, UserEvent *event)
{
    for (uint32_t i = 0; i < MAX_PADS; i++) {
        if (next_change(&pads->slots[i], now_us, event)) {
            event->pad = i;
            return true;
        }
    }
    return false;
}

uint32_t pads_present(const Pads *pads)
{
    uint32_t present = 0;
    for (uint32_t i = 0; i < MAX_PADS; i++) {
        present |= (uint32_t)(pads->slots[i].handle != NULL) << i;
    }
    return present;
}

PhysVec pads_stick(const Pads *pads, uint32_t which)
{
    for (uint32_t i = 0; i < MAX_PADS; i++) {
        float length = phys_length(pads->slots[i].stick);
        if ((which >> i & 1) && length > dead_zone) {
            return phys_scale(pads->slots[i].stick,
                              clampf((length - dead_zone) / (1 - dead_zone), 0, 1) / length);
        }
    }
    return phys_vec(0, 0);
}

void pads_rumble(const Pads *pads, uint32_t which, float strength, uint32_t duration_ms)
{
    uint16_t level = (uint16_t)(clampf(strength, 0, 1) * UINT16_MAX);
    for (uint32_t i = 0; i < MAX_PADS; i++) {
        if ((which & pads_present(pads)) >> i & 1) {
            SDL_GameControllerRumble(pads->slots[i].handle, level, level, duration_ms);
        }
    }
}
