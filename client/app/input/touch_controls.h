/* What one player's fingers do in a match. A drag anywhere moves the paddle, so that no finger need
 * cover it. Each half of the screen is a flipper, a pull towards the player is the plunger, and a
 * flick away from them nudges. */
#pragma once

#include "client/app/input/bindings.h"

typedef struct PlayingFinger {
    bool is_down;
    Control flipper;
    PhysVec start, at;
    float pull; /* of the plunger, from 0 to 1 */
    bool is_nudging;
} PlayingFinger;

/* A zeroed TouchControls has no finger down. */
typedef struct TouchControls {
    PlayingFinger fingers[MAX_FINGERS];
    int dragging_finger; /* the latest that came down */
    PhysVec drag;        /* since it was last taken, in pixels */
    int64_t untaken_us;  /* the time since then */
    /* A plunger charges with time, so after a quick pull it is held until it has charged that far.
     * The ticks are counted here, since with an input delay the view's charge lags. */
    uint32_t plunger_ticks; /* for which it has been held */
    uint32_t pull_ticks;    /* that the latest finished pull stands for */
} TouchControls;

/* The screen as this player has it. */
typedef struct TouchArea {
    PhysVec middle;         /* in pixels */
    PhysVec towards_player; /* a unit vector */
    float unit;             /* the size of a layout unit */
    bool is_shared;         /* fingers that come down on the far half are another player's */
} TouchArea;

/* Returns whether the event was of one of this player's fingers. */
bool touch_handle(TouchControls *touch, const UserEvent *event, const TouchArea *area);

bool touch_holds(const TouchControls *touch, Control control);

/* Call it once a tick, after reading that tick's controls. */
void touch_count_tick(TouchControls *touch);

/* Call it at each update. Drags are forgotten while nothing takes them, as in a pause, on a pinball
 * table or without a seat, so that they do not add up and throw the paddle later. */
void touch_pass_time(TouchControls *touch, int64_t elapsed_us);

/* How far the player has dragged since the last call, in pixels. */
PhysVec touch_take_drag(TouchControls *touch);
