/* Turns the events of recent ticks, which every rollback makes anew, into reports that are each
 * given once. */
#pragma once

#include "netcode/client/rollback.h"

/* Set `next_tick` to the first tick that can have events, and the rest to zeros. */
typedef struct EventTracker {
    Buffer reported;   /* TrackedEvents, for as long as their events could be reported again */
    NetTick next_tick; /* every event before this tick has been reported, or is too old */
    uint32_t last_id;
} EventTracker;

typedef struct EventPoll {
    Rollback *rollback;
    NetTick present;
    NetTick verified;
    NetEventFilter *filter; /* may be NULL */
    void *context;
    NetEvent *reports;
    uint32_t capacity;
    uint32_t count; /* starts as 0 */
} EventPoll;

/* Adds to the poll's reports the fates of earlier predictions, and then the new events. */
void event_tracker_poll(EventTracker *tracker, EventPoll *poll);
