#include "netcode/client/session.h"

#include "base/memory.h"
#include "proto/protocol.h"

/* Until the first deadlines are known. */
enum { FIRST_MARGIN_TICKS = 3, FIRST_SPECTATOR_DELAY_TICKS = 10 };

Replica *replica_create(const Table *table, const ClientObserver *observer, ClientStats *stats)
{
    Replica *replica = must_allocate(1, sizeof *replica);
    replica->observer = observer;
    replica->stats = stats;
    replica->predictor = predictor_create(table);
    return replica;
}

void replica_free(Replica *replica)
{
    if (replica != NULL) {
        desync_close(&replica->desync);
        predictor_free(replica->predictor);
        free(replica);
    }
}

void replica_reconnect(Replica *replica, int64_t rtt_us)
{
    replica->rtt_us = rtt_us;
    replica->is_reconnected = true;
}

static void report_confirmed(Replica *r)
{
    while (tick_is_before(r->reported, r->predictor->settled)) {
        const Moment *moment = predictor_moment(r->predictor, ++r->reported);
        for (uint32_t i = 0; i < moment->events.count; i++) {
            const Event *event = &moment->events.items[i];
            r->stats->touches += event->kind == EVENT_TOUCH && event->seat == replica_seat(r);
        }
        if (r->observer->confirmed != NULL) {
            r->observer->confirmed(r->observer->context, r->reported,
                                   snapshot_hash(moment->snapshot), &moment->events);
        }
    }
}

static void report_verified(const Replica *r)
{
    Predictor *p = r->predictor;
    for (Tick tick = predictor_nearest(p, r->verified);
         r->observer->verified != NULL && tick != r->hash_tick; tick++) {
        const Moment *moment = predictor_moment(p, tick);
        world_restore(p->spare, moment->snapshot);
        r->observer->verified(r->observer->context, p->spare, &moment->inputs,
                              snapshot_hash(predictor_moment(p, tick + 1)->snapshot));
    }
}

static void corrupt(Replica *r)
{
    Predictor *p = r->predictor;
    world_restore(p->spare, predictor_moment(p, p->settled)->snapshot);
    if (r->corruption.apply(r->corruption.context, p->spare)) {
        predictor_rewrite(p, p->spare);
        r->corruption = (Corruption){0};
    }
}

static void check_hash(Replica *r)
{
    if (!r->has_hash || r->hash_tick != r->predictor->settled || desync_is_open(&r->desync)) {
        return;
    }
    r->has_hash = false;
    if (r->corruption.apply != NULL) {
        corrupt(r);
    }
    Bytes snapshot = predictor_moment(r->predictor, r->hash_tick)->snapshot;
    r->stats->hashes_checked++;
    if ((uint32_t)snapshot_hash(snapshot) != r->hash) {
        desync_open(&r->desync, r->hash_tick, snapshot, r->hash);
        r->stats->desyncs++;
        r->wants_repair = true;
    } else {
        report_verified(r);
        r->verified = r->hash_tick;
    }
}

static void settle(Replica *r)
{
    uint32_t depth = predictor_reconcile(r->predictor, &r->timeline);
    r->stats->rollbacks += depth > 0;
    r->stats->rolled_back_ticks += depth;
    r->stats->max_rollback_ticks = (uint32_t)max_int(r->stats->max_rollback_ticks, depth);
    report_confirmed(r);
    check_hash(r);
}

static void finish_repair(Replica *r)
{
    desync_explain(&r->desync, r->predictor->world, r->predictor->spare);
    desync_close(&r->desync);
    r->wants_repair = false;
    r->stats->repairs++;
    if (r->observer->desynced != NULL) {
        r->observer->desynced(r->observer->context, &r->desync.report);
    }
}

static TickInputs last_played(const World *world)
{
    TickInputs inputs = {0};
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        inputs.seats[seat] = world->seats[seat].input;
    }
    return inputs;
}

/* From news of the server's tick, which is half a round trip old. An input needs the other half. */
static void guess_player_clock(Replica *r, Tick tick, int64_t now_us)
{
    pacer_start(&r->pacer, PACE_PLAYER, tick + FIRST_MARGIN_TICKS, now_us - r->rtt_us, now_us);
}

static void start_clock(Replica *r, Tick tick, int64_t now_us)
{
    r->clock_starts++;
    r->paced_from = r->timeline.own_until;
    if (replica_seat(r) != NO_SEAT) {
        guess_player_clock(r, tick, now_us);
    } else {
        pacer_start(&r->pacer, PACE_SPECTATOR, tick - FIRST_SPECTATOR_DELAY_TICKS, now_us, now_us);
    }
}

static void take_seat(Replica *r, uint32_t seat, int64_t now_us)
{
    const World *world = r->predictor->world;
    Tick tick = world->match->tick;
    TickInputs latest = last_played(world);
    timeline_start(&r->timeline, (StreamShape){world->table->spec.seat_count, seat}, tick, &latest);
    r->first_own = tick;
    start_clock(r, tick, now_us);
}

const char *replica_load(Replica *r, Bytes blob, uint32_t seat, int64_t now_us)
{
    World *world = r->predictor->world;
    if (r->is_running) {
        settle(r);
    }
    const char *problem = world_import(world, blob);
    if (problem != NULL) {
        return problem;
    }
    if (desync_is_open(&r->desync)) {
        finish_repair(r);
    }
    predictor_restart(r->predictor);

    /* A repair is from the recent past, and the confirmed inputs since then still hold. */
    Tick tick = r->verified = world->match->tick;
    int32_t age = ticks_between(tick, r->timeline.confirmed_until);
    bool is_continuous = r->is_running && age >= 0 && age <= MAX_BEHIND_TICKS;
    if (r->is_reconnected || seat != replica_seat(r) || age > MAX_BEHIND_TICKS) {
        take_seat(r, seat, now_us);
    } else if (age < 0) {
        TickInputs latest = last_played(world);
        timeline_skip_to(&r->timeline, tick, &latest);
    }
    if (!is_continuous) {
        r->reported = tick - 1;
    }
    r->is_running = true;
    r->is_reconnected = false;
    settle(r);
    return NULL;
}

static void observe_timing(Replica *r, const ConfirmPacket *packet, int64_t now_us)
{
    Tick unconfirmed = r->timeline.confirmed_until;
    if (replica_seat(r) == NO_SEAT) {
        if (tick_is_before(unconfirmed, packet->first + packet->count)) {
            pacer_observe(&r->pacer, unconfirmed, now_us);
        }
        return;
    }
    const Margin *margin = &packet->margin;
    if (margin->is_known && !tick_is_before(margin->tick, r->paced_from) &&
        r->timeline.own_until - 1 - margin->tick < TIMELINE_TICKS) {
        pacer_observe(&r->pacer, margin->tick,
                      r->decided_us[margin->tick % TIMELINE_TICKS] + margin->ms * MS_US);
    }
    for (uint32_t i = unconfirmed - packet->first; i < packet->count; i++) {
        r->stats->late_inputs +=
            packet->substituted[i] && packet->first + i - r->first_own >= TICKS_PER_SECOND;
    }
}

/* Whether the packet is the first to tell that the server has dropped time. */
static bool brings_interruption(const Replica *r, const ConfirmPacket *packet)
{
    bool any = false;
    for (uint32_t i = r->timeline.confirmed_until - packet->first; i < packet->count; i++) {
        any |= packet->ticks[i].interrupts != 0;
    }
    return any;
}

bool replica_receive(Replica *r, const ConfirmPacket *packet, int64_t now_us)
{
    Tick end = packet->first + packet->count;
    if (r->timeline.confirmed_until - packet->first > TIMELINE_TICKS) {
        return false;
    }
    if (ticks_between(r->predictor->settled, end) > MAX_BEHIND_TICKS) {
        settle(r); /* before the history would overflow */
    }
    observe_timing(r, packet, now_us);
    if (brings_interruption(r, packet)) {
        start_clock(r, end, now_us);
    }
    if (tick_is_before(r->timeline.confirmed_until, end)) {
        r->has_hash = true;
        r->hash_tick = end;
        r->hash = packet->hash;
    }
    timeline_confirm(&r->timeline, packet);
    return true;
}

static void decide(Replica *r, int64_t now_us)
{
    Tick tick = r->predictor->now;
    Input input = {.axis = AXIS_CENTER};
    if (r->observer->decide != NULL) {
        View view;
        view_of_world(r->predictor->world, &view);
        input = r->observer->decide(r->observer->context, &view);
    }
    timeline_add_own(&r->timeline, input);
    r->decided_us[tick % TIMELINE_TICKS] = now_us;
    r->stats->inputs_sent++;
    r->stats->lead_ticks += r->timeline.own_until - r->timeline.confirmed_until;
}

static void predict(Replica *r, int64_t now_us)
{
    Predictor *p = r->predictor;
    /* A clock that the server has overtaken sends no inputs, so no deadline would ever correct it.
     */
    if (tick_is_before(pacer_time(&r->pacer, now_us).tick + 1, p->settled)) {
        guess_player_clock(r, p->settled, now_us);
    }
    Tick due = pacer_time(&r->pacer, now_us).tick;
    while (!tick_is_before(due, p->now) && p->now - p->settled < MAX_LEAD_TICKS) {
        if (p->now == r->timeline.own_until) {
            decide(r, now_us);
        }
        predictor_advance(p, &r->timeline);
    }
    pacer_hold(&r->pacer, p->now, now_us);
}

bool replica_update(Replica *r, int64_t now_us)
{
    uint64_t decided = r->stats->inputs_sent;
    pacer_steer(&r->pacer, now_us);
    settle(r);
    if (replica_seat(r) != NO_SEAT) {
        predict(r, now_us);
    }
    return r->stats->inputs_sent != decided;
}

TickTime replica_present(const Replica *r, int64_t now_us)
{
    TickTime time = pacer_time(&r->pacer, now_us);
    Tick nearest = predictor_nearest(r->predictor, time.tick);
    return nearest == time.tick && nearest != r->predictor->now ? time : (TickTime){nearest, 0};
}
