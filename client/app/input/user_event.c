#include "client/app/input/user_event.h"

static SDL_Keycode symbol_of(const SDL_Keysym *key)
{
    bool is_letter_key = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    return is_letter_key && key->sym > 127 ? SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A)
                                           : key->sym;
}

static UiCommand command_of(SDL_Keycode symbol, uint16_t modifiers, bool is_repeat)
{
    static const struct {
        SDL_Keycode symbol;
        UiCommand command;
        uint16_t needs; /* any of these modifiers */
        bool repeats;
    } keys[] = {
        {SDLK_v, UI_PASTE, KMOD_CTRL | KMOD_GUI},
        {SDLK_INSERT, UI_PASTE, KMOD_SHIFT},
        {SDLK_u, UI_CLEAR, KMOD_CTRL},
        {SDLK_BACKSPACE, UI_CLEAR, KMOD_CTRL | KMOD_GUI},
        {SDLK_TAB, UI_PREVIOUS, KMOD_SHIFT, true},
        {SDLK_TAB, UI_NEXT, .repeats = true},
        {SDLK_UP, UI_UP, .repeats = true},
        {SDLK_DOWN, UI_DOWN, .repeats = true},
        {SDLK_LEFT, UI_LEFT, .repeats = true},
        {SDLK_RIGHT, UI_RIGHT, .repeats = true},
        {SDLK_BACKSPACE, UI_ERASE, .repeats = true},
        {SDLK_DELETE, UI_DELETE, .repeats = true},
        {SDLK_HOME, UI_HOME},
        {SDLK_END, UI_END},
        {SDLK_RETURN, UI_ACCEPT},
        {SDLK_KP_ENTER, UI_ACCEPT},
        {SDLK_SPACE, UI_ACCEPT},
        {SDLK_ESCAPE, UI_BACK},
    };
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        if (keys[i].symbol == symbol && (keys[i].needs == 0 || (keys[i].needs & modifiers) != 0)) {
            return is_repeat && !keys[i].repeats ? UI_NONE : keys[i].command;
        }
    }
    return UI_NONE;
}

static UserEvent of_key(const SDL_KeyboardEvent *key)
{
    UserEvent event = {DEVICE_KEYBOARD, CHANGE_RELEASE, key->keysym.scancode,
                       symbol_of(&key->keysym)};
    if (key->state == SDL_PRESSED) {
        event.change = key->repeat ? CHANGE_REPEAT : CHANGE_PRESS;
        event.command = command_of(event.symbol, key->keysym.mod, key->repeat);
    }
    return event;
}

static UserEvent of_button(const SDL_MouseButtonEvent *button, float pixel_scale)
{
    bool is_down = button->state == SDL_PRESSED;
    return (UserEvent){DEVICE_MOUSE, is_down ? CHANGE_PRESS : CHANGE_RELEASE, button->button,
                       .command = is_down && button->button == SDL_BUTTON_LEFT ? UI_CLICK : UI_NONE,
                       .at = phys_scale(phys_vec((float)button->x, (float)button->y), pixel_scale)};
}

bool user_event_read(UserEvent *event, const SDL_Event *raw, float pixel_scale)
{
    switch (raw->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *event = of_key(&raw->key);
        return true;
    case SDL_TEXTINPUT:
        *event = (UserEvent){DEVICE_KEYBOARD, .command = UI_TYPE};
        SDL_strlcpy(event->text, raw->text.text, sizeof event->text);
        return true;
    case SDL_TEXTEDITING:
        *event = (UserEvent){DEVICE_KEYBOARD, .command = UI_COMPOSE};
        SDL_strlcpy(event->text, raw->edit.text, sizeof event->text);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *event = of_button(&raw->button, pixel_scale);
        return true;
    case SDL_MOUSEMOTION:
        *event = (UserEvent){
            DEVICE_MOUSE, .command = raw->motion.state & SDL_BUTTON_LMASK ? UI_DRAG : UI_POINT,
            .at = phys_scale(phys_vec((float)raw->motion.x, (float)raw->motion.y), pixel_scale)};
        /* SDL also reports a motion of zero when the window opens under the mouse. Ignore it. */
        return raw->motion.xrel != 0 || raw->motion.yrel != 0;
    case SDL_MOUSEWHEEL:
        *event = (UserEvent){DEVICE_MOUSE, .command = UI_SCROLL, .amount = -raw->wheel.y};
        return true;
    default:
        return false;
    }
}
