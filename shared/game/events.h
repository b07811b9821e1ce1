/* What happened in a tick, for those who show or count it. The simulation never reads events back.
 */
#pragma once

#include "game/ball.h"

enum { MAX_TICK_EVENTS = 16, NO_ELEMENT = UINT16_MAX };

typedef enum EventKind {
    EVENT_SERVE,      /* `seat` put a ball in play */
    EVENT_BALL_TOUCH, /* `seat` hit a ball */
    EVENT_BOUNCE,     /* a ball bounced off a plain part */
    EVENT_STRIKE,     /* a ball hit a part that lights up or drops */
    EVENT_DRAIN,      /* `seat` lost a ball, and nobody scored */
    EVENT_SCORE,      /* `seat` scored */
    EVENT_WIN,        /* `seat` won the match, or with NO_SEAT it was drawn */

    EVENT_LIFT,     /* a ball started along a track */
    EVENT_KICK,     /* a saucer or a kickback kicked one */
    EVENT_PROGRESS, /* `seat` made a shot that its mission needs */
    EVENT_MISSION,  /* `seat` finished the mission `detail`, which may be the finale */
    EVENT_FINALE,   /* `seat` has reached the finale */
    EVENT_JACKPOT,  /* `seat` won one, like the next three */
    EVENT_COMBO,    /* of `detail` shots */
    EVENT_SKILL_SHOT,
    EVENT_BONUS, /* at the end of a ball */
    EVENT_KIND_COUNT,
} EventKind;

typedef struct Event {
    EventKind kind;
    uint32_t seat; /* or NO_SEAT */
    PhysVec position;
    uint32_t element; /* or NO_ELEMENT */
    uint32_t ball;    /* its index, or NO_BALL */
    float impulse;    /* of a contact: the change in the ball's speed */
    uint32_t points;  /* that it won, in pinball */
    uint32_t detail;
} Event;

typedef struct Events {
    uint32_t count;
    Event items[MAX_TICK_EVENTS];
} Events;

/* Adds an event if there is space. Bounces and strikes may fill only half of the list, so that a
 * rattling ball cannot crowd out a goal. */
static inline void events_add(Events *events, Event event)
{
    if (events->count < (event.kind == EVENT_BOUNCE || event.kind == EVENT_STRIKE
                             ? MAX_TICK_EVENTS / 2
                             : MAX_TICK_EVENTS)) {
        events->items[events->count++] = event;
    }
}
