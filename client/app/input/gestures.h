/* Turns the fingers on a touch screen into events. Each finger's press, motions and release become
 * one event each, which for the menus also say whether it was a tap, a drag or a scroll. */
#pragma once

#include "client/app/draw/canvas.h"
#include "client/app/input/user_event.h"

typedef struct TrackedFinger {
    bool is_down;
    SDL_FingerID id;
    PhysVec start;
    UiCommand gesture; /* UI_DRAG or UI_SCROLL once it has moved, and until then UI_NONE */
    int scrolled_rows;
} TrackedFinger;

/* A zeroed Gestures has no finger down. */
typedef struct Gestures {
    TrackedFinger fingers[MAX_FINGERS];
} Gestures;

/* Returns false unless `raw` is about a finger on a screen. */
bool gestures_read(Gestures *gestures, const SDL_Event *raw, const Canvas *canvas,
                   UserEvent *event);
