#include "netcode/client/rollback.h"

#include "base/scalar.h"
#include "proto/common/failure.h"

static TickRecord *record_at(const Rollback *r, NetTick tick)
{
    return &r->records[tick & (r->inputs.capacity - 1)];
}

bool rollback_init(Rollback *r, const Simulation *simulation, NetFailure *failure)
{
    const NetAllocator *allocator = simulation->allocator;
    const GameSpec *game = simulation->game;
    *r = (Rollback){
        .simulation = simulation,
        .failure = failure,
        .state = simulation_create_state(simulation, NULL),
        .records = allocator_take(allocator, game->ring_ticks, sizeof(TickRecord)),
        .spare = allocator_take(allocator, game->ring_ticks, sizeof(Buffer)),
        .past = {{simulation_create_state(simulation, NULL)},
                 {simulation_create_state(simulation, NULL)}},
    };
    return (r->state != NULL && r->records != NULL && r->spare != NULL &&
            r->past[0].state != NULL && r->past[1].state != NULL &&
            event_sink_init(&r->events, game, allocator) &&
            input_ring_init(&r->inputs, allocator, game, simulation->level.slot_count,
                            game->ring_ticks)) ||
           failure_no_memory(failure);
}

void rollback_release(Rollback *r)
{
    if (r->simulation == NULL) {
        return;
    }
    const NetAllocator *allocator = r->simulation->allocator;
    for (uint32_t i = 0; r->inputs.rows != NULL && i < r->inputs.capacity; i++) {
        buffer_release(&r->records[i].events, allocator);
        buffer_release(&r->records[i].saved, allocator);
    }
    for (uint32_t i = 0; i < r->spare_count; i++) {
        buffer_release(&r->spare[i], allocator);
    }
    simulation_destroy_state(r->simulation, r->state);
    simulation_destroy_state(r->simulation, r->past[0].state);
    simulation_destroy_state(r->simulation, r->past[1].state);
    allocator_release(allocator, r->records);
    allocator_release(allocator, r->spare);
    allocator_release(allocator, r->events.items);
    input_ring_release(&r->inputs, allocator);
}

static void drop_state(Rollback *r, NetTick tick)
{
    Buffer *saved = &record_at(r, tick)->saved;
    if (saved->data != NULL) {
        r->spare[r->spare_count++] = *saved;
        *saved = (Buffer){0};
    }
}

static bool keep_state(Rollback *r)
{
    Buffer *saved = &record_at(r, r->now)->saved;
    if (saved->data == NULL && r->spare_count > 0) {
        *saved = r->spare[--r->spare_count];
    }
    if (simulation_save(r->simulation, r->state, saved, r->failure)) {
        return true;
    }
    drop_state(r, r->now);
    return false;
}

/* The newest kept tick up to this one, which is from `oldest` to `now`. */
static NetTick kept_tick(const Rollback *r, NetTick tick)
{
    while (tick != r->oldest && record_at(r, tick)->saved.data == NULL) {
        tick--;
    }
    return tick;
}

void rollback_trim(Rollback *r, NetTick needed)
{
    NetTick first = kept_tick(r, rollback_nearest(r, tick_earlier(needed, r->confirmed)));
    for (; r->oldest != first; r->oldest++) {
        drop_state(r, r->oldest);
    }
}

/* Makes `state` the one of a tick that has a record, and forgets the ticks after it. */
static bool start_from(Rollback *r, NetTick tick)
{
    for (; r->now != tick; r->now--) {
        drop_state(r, r->now);
    }
    r->confirmed = tick;
    record_at(r, tick)->revision = ++r->revisions;
    return keep_state(r);
}

/* Keeps the events of the confirmed ticks up to a snapshot's, if they are recent. The game may not
 * have been told of them yet, or only that they were predicted. */
static void keep_confirmed_events(Rollback *r, NetTick tick)
{
    NetTick recent = tick - r->simulation->game->max_behind_ticks;
    if (r->revisions == 0 || tick_precedes(tick, r->oldest_record) ||
        tick_precedes(r->confirmed, recent)) {
        r->oldest_record = tick;
        record_at(r, tick)->events.size = 0;
        return;
    }
    r->oldest_record = tick_later(r->oldest_record, recent);
    for (NetTick each = tick; tick_precedes(r->confirmed, each); each--) {
        record_at(r, each)->events.size = 0;
    }
}

bool rollback_restart(Rollback *r, NetTick tick, NetPresence presence, Bytes saved)
{
    for (NetTick each = r->oldest; each != r->now + 1; each++) {
        drop_state(r, each);
    }
    simulation_load(r->simulation, r->state, saved);
    keep_confirmed_events(r, tick);
    r->now = r->oldest = tick;
    record_at(r, tick)->presence = presence;
    return start_from(r, tick);
}

bool rollback_rewrite(Rollback *r, NetTick tick, const void *state)
{
    Buffer *saved = &record_at(r, tick)->saved;
    if (!simulation_save(r->simulation, state, saved, r->failure)) {
        return false;
    }
    simulation_load(r->simulation, r->state, buffer_bytes(saved));
    return start_from(r, tick);
}

/* The next tick takes the record of the oldest, once the ring is full. */
static void make_room(Rollback *r)
{
    if (r->now + 1 - r->oldest_record == r->inputs.capacity) {
        r->oldest_record++;
    }
    if (tick_precedes(r->oldest, r->oldest_record)) {
        rollback_trim(r, r->oldest_record + r->simulation->game->def.save_interval - 1);
    }
}

bool rollback_advance(Rollback *r, const InputHistory *history)
{
    make_room(r);
    uint8_t *row = input_ring_row(&r->inputs, r->now);
    input_history_predict(history, r->now, record_at(r, r->now)->presence, row);
    TickRecord *next = record_at(r, r->now + 1);
    next->presence = record_at(r, r->now)->presence;
    simulation_step(r->simulation, r->state, r->now, row, &next->presence, &r->events);
    r->confirmed += r->confirmed == r->now && tick_precedes(r->now, history->confirmed_until);
    r->now++;
    next->revision = ++r->revisions;
    next->events.size = 0;
    next->are_events_reported = false;
    Bytes events = {r->events.items, (size_t)r->events.count * r->events.event_size};
    if (events.size > 0 && !buffer_append(&next->events, r->simulation->allocator, events)) {
        return failure_no_memory(r->failure);
    }
    return game_saved_tick(r->simulation->game, r->now) != r->now || keep_state(r);
}

/* `now` if every prediction still holds. */
static NetTick first_wrong_tick(const Rollback *r, const InputHistory *history)
{
    alignas(max_align_t) uint8_t row[MAX_ROW_SIZE];
    NetTick tick = r->confirmed;
    for (; tick != r->now; tick++) {
        input_history_predict(history, tick, record_at(r, tick)->presence, row);
        if (memcmp(row, input_ring_row(&r->inputs, tick), r->inputs.row_size) != 0) {
            break;
        }
    }
    return tick;
}

/* Steps a state between two ticks as they were simulated, and records nothing. */
static void replay(const Rollback *r, void *state, NetTick from, NetTick to)
{
    for (NetTick tick = from; tick != to; tick++) {
        NetPresence presence = record_at(r, tick)->presence;
        simulation_step(r->simulation, state, tick, input_ring_row(&r->inputs, tick), &presence,
                        NULL);
    }
}

static void restore(const Rollback *r, void *state, NetTick tick)
{
    NetTick kept = kept_tick(r, tick);
    simulation_load(r->simulation, state, buffer_bytes(&record_at(r, kept)->saved));
    replay(r, state, kept, tick);
}

bool rollback_correct(Rollback *r, const InputHistory *history, uint32_t *depth)
{
    NetTick present = r->now;
    NetTick first_wrong = first_wrong_tick(r, history);
    *depth = present - first_wrong;
    r->confirmed = tick_earlier(first_wrong, history->confirmed_until);
    if (first_wrong != present) {
        restore(r, r->state, first_wrong);
        r->now = first_wrong;
    }
    while (r->now != present) {
        if (!rollback_advance(r, history)) {
            return false;
        }
    }
    return true;
}

NetTick rollback_nearest(const Rollback *r, NetTick tick)
{
    return r->oldest + (NetTick)clamp_int(tick_distance(r->oldest, tick), 0, r->now - r->oldest);
}

const TickRecord *rollback_record(const Rollback *r, NetTick tick)
{
    return tick - r->oldest_record <= r->now - r->oldest_record ? record_at(r, tick) : NULL;
}

static bool is_current(const Rollback *r, const PastState *past)
{
    const TickRecord *record = rollback_record(r, past->tick);
    return record != NULL && record->revision == past->revision;
}

/* The one that holds this tick, or else the one that was asked for less recently. */
static PastState *choose_past(Rollback *r, NetTick tick)
{
    const PastState *newer = &r->past[r->newer_past];
    r->newer_past ^= newer->tick != tick || !is_current(r, newer);
    return &r->past[r->newer_past];
}

const void *rollback_state_at(Rollback *r, NetTick tick)
{
    const TickRecord *record = record_at(r, tick);
    if (tick == r->now) {
        return r->state;
    }
    if (simulation_is_flat(r->simulation) && record->saved.data != NULL) {
        return record->saved.data;
    }
    PastState *past = choose_past(r, tick);
    NetTick kept = kept_tick(r, tick);
    if (is_current(r, past) && past->tick - kept <= tick - kept) {
        replay(r, past->state, past->tick, tick);
    } else {
        restore(r, past->state, tick);
    }
    past->tick = tick;
    past->revision = record->revision;
    return past->state;
}

void *rollback_scratch(Rollback *r)
{
    r->newer_past ^= 1;
    r->past[r->newer_past].revision = 0;
    return r->past[r->newer_past].state;
}

void rollback_mark_reported(Rollback *r, NetTick tick)
{
    record_at(r, tick)->are_events_reported = true;
}

NetEventList rollback_events(const Rollback *r, NetTick tick)
{
    const TickRecord *record = rollback_record(r, tick);
    if (record == NULL || record->events.size == 0) {
        return (NetEventList){0};
    }
    return (NetEventList){record->events.data,
                          (uint32_t)record->events.size / r->events.event_size};
}
