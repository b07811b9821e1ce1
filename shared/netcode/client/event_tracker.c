#include "netcode/client/event_tracker.h"

#include "base/scalar.h"

enum { MAX_REPORTS_PER_POLL = 1024 };

typedef struct TrackedEvent {
    uint32_t id;
    NetEventState state;
    NetTick tick;
    alignas(max_align_t) uint8_t data[];
} TrackedEvent;

static const NetGame *game_of(const EventPoll *poll)
{
    return &poll->rollback->simulation->game->def;
}

static size_t entry_size(const EventPoll *poll)
{
    size_t unit = alignof(TrackedEvent);
    return sizeof(TrackedEvent) + (game_of(poll)->event_size + unit - 1) / unit * unit;
}

static TrackedEvent *entry_at(const EventTracker *tracker, size_t offset)
{
    return (TrackedEvent *)(tracker->reported.data + offset);
}

static const void *event_in(const EventPoll *poll, NetEventList events, uint32_t index)
{
    return (const uint8_t *)events.items + (size_t)index * game_of(poll)->event_size;
}

static bool is_same(const EventPoll *poll, const void *a, const void *b)
{
    const NetGame *game = game_of(poll);
    return game->is_same_event != NULL ? game->is_same_event(a, b)
                                       : memcmp(a, b, game->event_size) == 0;
}

/* An entry is kept until its fate is known and no tick that is still looked at can match it. */
static void forget_finished(EventTracker *tracker, const EventPoll *poll)
{
    size_t kept = 0;
    for (size_t offset = 0; offset < tracker->reported.size; offset += entry_size(poll)) {
        const TrackedEvent *entry = entry_at(tracker, offset);
        if (entry->state == NET_EVENT_PREDICTED ||
            !tick_precedes(entry->tick + game_of(poll)->event_slack_ticks, tracker->next_tick)) {
            memmove(entry_at(tracker, kept), entry, entry_size(poll));
            kept += entry_size(poll);
        }
    }
    tracker->reported.size = kept;
}

/* Moves the entry to the nearest tick that now has its event. False if none near has. */
static bool follow(TrackedEvent *entry, const EventPoll *poll)
{
    for (uint32_t i = 0; i <= 2 * game_of(poll)->event_slack_ticks; i++) {
        NetTick tick = i % 2 == 0 ? entry->tick + i / 2 : entry->tick - (i + 1) / 2;
        NetEventList events = rollback_events(poll->rollback, tick);
        for (uint32_t n = 0; n < events.count; n++) {
            if (is_same(poll, event_in(poll, events, n), entry->data)) {
                entry->tick = tick;
                memcpy(entry->data, event_in(poll, events, n), game_of(poll)->event_size);
                return true;
            }
        }
    }
    return false;
}

static void report_fates(const EventTracker *tracker, EventPoll *poll)
{
    for (size_t offset = 0; offset < tracker->reported.size && poll->count < poll->capacity;
         offset += entry_size(poll)) {
        TrackedEvent *entry = entry_at(tracker, offset);
        if (entry->state != NET_EVENT_PREDICTED) {
            continue;
        }
        bool happens = follow(entry, poll);
        if (!tick_precedes(poll->verified,
                           entry->tick + (happens ? 0 : game_of(poll)->event_slack_ticks))) {
            entry->state = happens ? NET_EVENT_VERIFIED : NET_EVENT_CANCELLED;
            poll->reports[poll->count++] =
                (NetEvent){entry->id, entry->state, false, entry->tick, entry->data};
        }
    }
}

static bool was_reported(const EventTracker *tracker, const EventPoll *poll, const NetEvent *event)
{
    uint32_t slack = game_of(poll)->event_slack_ticks;
    for (size_t offset = 0; offset < tracker->reported.size; offset += entry_size(poll)) {
        const TrackedEvent *entry = entry_at(tracker, offset);
        if (entry->tick + slack - event->tick <= 2 * slack &&
            is_same(poll, entry->data, event->data)) {
            return true;
        }
    }
    return false;
}

/* Returns whether the event has been reported, now or earlier. */
static bool offer(EventTracker *tracker, EventPoll *poll, NetTick tick, const void *data)
{
    NetEventState state =
        tick_precedes(poll->verified, tick) ? NET_EVENT_PREDICTED : NET_EVENT_VERIFIED;
    NetEvent event = {0, state, true, tick, data};
    if (was_reported(tracker, poll, &event)) {
        return true;
    }
    if (poll->count == poll->capacity ||
        (poll->filter != NULL ? !poll->filter(poll->context, &event)
                              : tick_precedes(poll->present, tick))) {
        return false;
    }
    TrackedEvent *entry = entry_at(tracker, tracker->reported.size);
    event.id = ++tracker->last_id;
    *entry = (TrackedEvent){event.id, state, tick};
    memcpy(entry->data, data, game_of(poll)->event_size);
    tracker->reported.size += entry_size(poll);
    poll->reports[poll->count++] = event;
    return true;
}

/* Returns whether every event of the tick has been reported, now or earlier. */
static bool offer_tick(EventTracker *tracker, EventPoll *poll, NetTick tick)
{
    NetEventList events = rollback_events(poll->rollback, tick);
    if (events.count == 0 || rollback_record(poll->rollback, tick)->are_events_reported) {
        return true;
    }
    bool are_reported = true;
    for (uint32_t i = 0; i < events.count; i++) {
        are_reported &= offer(tracker, poll, tick, event_in(poll, events, i));
    }
    if (are_reported) {
        rollback_mark_reported(poll->rollback, tick);
    }
    return are_reported;
}

static void report_new(EventTracker *tracker, EventPoll *poll)
{
    const Rollback *rollback = poll->rollback;
    NetTick oldest = rollback->now - rollback->simulation->game->max_behind_ticks;
    tracker->next_tick = tick_later(tracker->next_tick, oldest);
    for (NetTick tick = tracker->next_tick; !tick_precedes(rollback->now, tick); tick++) {
        bool are_reported = offer_tick(tracker, poll, tick);
        tracker->next_tick +=
            are_reported && tick == tracker->next_tick && !tick_precedes(poll->verified, tick);
    }
}

void event_tracker_poll(EventTracker *tracker, EventPoll *poll)
{
    forget_finished(tracker, poll);
    /* Reports point into the buffer, so it must not move while they are made. */
    poll->capacity = (uint32_t)min_int(poll->capacity, MAX_REPORTS_PER_POLL);
    size_t needed = tracker->reported.size + poll->capacity * entry_size(poll);
    if (needed <= tracker->reported.capacity ||
        buffer_reserve(&tracker->reported, poll->rollback->simulation->allocator, 2 * needed)) {
        report_fates(tracker, poll);
        report_new(tracker, poll);
    }
}
