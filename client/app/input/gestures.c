#include "client/app/input/gestures.h"

#include <math.h>

/* In layout units. A finger that has moved further than the first is no longer tapping. */
static const float tap_radius = 14;
static const float scroll_per_row = 56;

/* The finger with this id, or for a new one a free entry; NULL if there is neither. */
static TrackedFinger *find(Gestures *gestures, const SDL_TouchFingerEvent *raw)
{
    TrackedFinger *unused = NULL;
    for (TrackedFinger *finger = gestures->fingers + MAX_FINGERS; finger-- > gestures->fingers;) {
        if (finger->is_down && finger->id == raw->fingerId) {
            return finger;
        }
        unused = finger->is_down ? unused : finger;
    }
    return raw->type == SDL_FINGERDOWN ? unused : NULL;
}

static void follow(TrackedFinger *finger, float unit, UserEvent *event)
{
    PhysVec moved = phys_scale(phys_sub(event->at, finger->start), 1 / unit);
    if (finger->gesture == UI_NONE && phys_length(moved) > tap_radius) {
        finger->gesture = fabsf(moved.x) > fabsf(moved.y) ? UI_DRAG : UI_SCROLL;
    }
    int rows = (int)roundf(-moved.y / scroll_per_row);
    event->command = finger->gesture;
    event->amount = rows - finger->scrolled_rows;
    finger->scrolled_rows = rows;
}

bool gestures_read(Gestures *gestures, const SDL_Event *raw, const Canvas *canvas, UserEvent *event)
{
    const SDL_TouchFingerEvent *touch = &raw->tfinger;
    bool is_finger =
        raw->type == SDL_FINGERDOWN || raw->type == SDL_FINGERMOTION || raw->type == SDL_FINGERUP;
    /* A laptop's touchpad reports its fingers too, as an indirect device. */
    TrackedFinger *finger =
        is_finger && SDL_GetTouchDeviceType(touch->touchId) <= SDL_TOUCH_DEVICE_DIRECT
            ? find(gestures, touch)
            : NULL;
    if (finger == NULL) {
        return false;
    }
    *event = (UserEvent){DEVICE_TOUCH, .code = (int)(finger - gestures->fingers),
                         .at = {touch->x * canvas->size.x, touch->y * canvas->size.y}};
    if (raw->type == SDL_FINGERDOWN) {
        *finger = (TrackedFinger){true, touch->fingerId, event->at};
        event->change = CHANGE_PRESS;
        event->command = UI_POINT;
    } else if (raw->type == SDL_FINGERMOTION) {
        follow(finger, canvas->unit, event);
    } else {
        finger->is_down = false;
        event->change = CHANGE_RELEASE;
        event->command = finger->gesture == UI_NONE ? UI_CLICK : UI_NONE;
    }
    return true;
}
