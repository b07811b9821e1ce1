#include "client/app/input/bindings.h"

#include "base/text.h"

const Bindings default_bindings = {{
    [CONTROL_UP] = {SDL_SCANCODE_W, SDL_SCANCODE_UP, UNBOUND, SDL_CONTROLLER_BUTTON_DPAD_UP},
    [CONTROL_DOWN] = {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, UNBOUND, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [CONTROL_LEFT] = {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, UNBOUND, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    [CONTROL_RIGHT] = {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, UNBOUND,
                       SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [CONTROL_LEFT_FLIPPER] = {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_SCANCODE_LSHIFT,
                              PAD_LEFT_TRIGGER},
    [CONTROL_RIGHT_FLIPPER] = {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RSHIFT,
                               PAD_RIGHT_TRIGGER},
    [CONTROL_PLUNGER] = {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, SDL_SCANCODE_SPACE,
                         SDL_CONTROLLER_BUTTON_A},
    [CONTROL_NUDGE] = {SDL_SCANCODE_W, SDL_SCANCODE_UP, UNBOUND, SDL_CONTROLLER_BUTTON_X},
}};

static const char *const control_names[CONTROL_COUNT][2] = {
    {"Paddle up", "up"},
    {"Paddle down", "down"},
    {"Paddle left", "left"},
    {"Paddle right", "right"},
    {"Left flipper", "left-flipper"},
    {"Right flipper", "right-flipper"},
    {"Plunger", "plunger"},
    {"Nudge", "nudge"},
};

const char *control_label(Control control)
{
    return control_names[control][0];
}

const char *control_id(Control control)
{
    return control_names[control][1];
}

bool binding_is_allowed(BindingSlot slot, int code)
{
    if (slot == SLOT_PAD) {
        return code != SDL_CONTROLLER_BUTTON_START && code != SDL_CONTROLLER_BUTTON_GUIDE;
    }
    return code != SDL_SCANCODE_UNKNOWN && code != SDL_SCANCODE_ESCAPE &&
           (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12);
}

static bool can_clash(Control a, BindingSlot a_slot, Control b, BindingSlot b_slot)
{
    return (a_slot == SLOT_PAD) == (b_slot == SLOT_PAD) &&
           (a < PADDLE_CONTROLS) == (b < PADDLE_CONTROLS);
}

void bindings_assign(Bindings *bindings, Control control, BindingSlot slot, int code)
{
    for (Control other = 0; other < CONTROL_COUNT && code != UNBOUND; other++) {
        for (BindingSlot place = 0; place < SLOT_COUNT; place++) {
            if (bindings->codes[other][place] == code && can_clash(control, slot, other, place)) {
                bindings->codes[other][place] = bindings->codes[control][slot];
            }
        }
    }
    bindings->codes[control][slot] = code;
}

bool bindings_have_key(const Bindings *bindings, int scancode)
{
    bool has_key = false;
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        for (BindingSlot slot = 0; slot < SLOT_PAD; slot++) {
            has_key |= bindings->codes[control][slot] == scancode;
        }
    }
    return has_key;
}

bool bindings_have_pad_input(const Bindings *bindings, int input)
{
    bool has = false;
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        has |= bindings->codes[control][SLOT_PAD] == input;
    }
    return has;
}

Control bindings_find_clash(const Bindings *bindings, Control control, BindingSlot slot, int code)
{
    for (Control other = 0; other < CONTROL_COUNT && code != UNBOUND; other++) {
        for (BindingSlot place = 0; place < SLOT_COUNT; place++) {
            if (other != control && bindings->codes[other][place] == code &&
                can_clash(control, slot, other, place)) {
                return other;
            }
        }
    }
    return CONTROL_COUNT;
}

/* A layout with no such letter takes the key in its place on a US keyboard, as UserEvent does. */
static int scancode_of_letter(SDL_Keycode letter)
{
    SDL_Scancode scancode = SDL_GetScancodeFromKey(letter);
    return scancode != SDL_SCANCODE_UNKNOWN ? (int)scancode : SDL_SCANCODE_A + (letter - SDLK_a);
}

SDL_Keycode bindings_chat_key(const Bindings *bindings)
{
    /* There are fewer bindings than letters. */
    const char *letter = "tyuiocvbnmghjklfrezxqpwasd";
    while (letter[1] != '\0' && bindings_have_key(bindings, scancode_of_letter(*letter))) {
        letter++;
    }
    return *letter;
}

static InputName named(const char *text)
{
    InputName name;
    text_copy(name.text, sizeof name.text, text);
    return name;
}

static const char *pad_id(int input)
{
    static const char *const ids[] = {"lefttrigger", "righttrigger", "stickup",
                                      "stickdown",   "stickleft",    "stickright"};
    return input >= PAD_LEFT_TRIGGER ? ids[input - PAD_LEFT_TRIGGER]
                                     : SDL_GameControllerGetStringForButton(input);
}

static InputName pad_label(int input)
{
    static const char *const labels[PAD_INPUT_COUNT] = {
        "A",      "B",       "X",       "Y",
        "Back",   "Guide",   "Start",   "L3",
        "R3",     "LB",      "RB",      "Pad ↑",
        "Pad ↓",  "Pad ←",   "Pad →",   [PAD_LEFT_TRIGGER] = "LT",
        "RT",     "Stick ↑", "Stick ↓", "Stick ←",
        "Stick →"};
    return named(labels[input] != NULL ? labels[input] : pad_id(input));
}

InputName binding_label(BindingSlot slot, int code)
{
    static const char *const arrows[] = {"→", "←", "↓", "↑"};
    if (code == UNBOUND) {
        return named("");
    }
    if (slot == SLOT_PAD) {
        return pad_label(code);
    }
    if (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP) {
        return named(arrows[code - SDL_SCANCODE_RIGHT]);
    }
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)code));
    return name[0] != '\0' ? named(name) : binding_id(slot, code);
}

InputName binding_id(BindingSlot slot, int code)
{
    if (code == UNBOUND || slot == SLOT_PAD) {
        return named(code == UNBOUND ? "none" : pad_id(code));
    }
    /* Some keys have no name, and some share one. */
    InputName name = named(SDL_GetScancodeName((SDL_Scancode)code));
    if ((int)SDL_GetScancodeFromName(name.text) != code) {
        text_format(name.text, sizeof name.text, "Key %d", code);
    }
    return name;
}

bool binding_parse(BindingSlot slot, const char *id, int *code)
{
    int count = slot == SLOT_PAD ? PAD_INPUT_COUNT : SDL_NUM_SCANCODES;
    for (int each = UNBOUND; each < count; each++) {
        if (binding_is_allowed(slot, each) &&
            SDL_strcasecmp(binding_id(slot, each).text, id) == 0) {
            *code = each;
            return true;
        }
    }
    return false;
}
