#include "netcode/client/session.h"

#include "base/scalar.h"
#include "proto/common/failure.h"

#include <stdlib.h>

/* Until the first deadlines are known. A spectator waits for a batch of ticks, and a little more.
 */
enum { FIRST_MARGIN_MS = 50, FIRST_SPECTATOR_DELAY_MS = 167 };

static bool load_level(Session *s)
{
    const NetGame *game = &s->context->game.def;
    const char *problem =
        game->load_level != NULL ? game->load_level(game->context, &s->simulation.level) : NULL;
    s->is_level_loaded = problem == NULL;
    return problem == NULL || failure_set(&s->context->failure, NET_ERROR_BAD_LEVEL,
                                          "the server sent a bad level: %s", problem);
}

Session *session_create(ClientContext *context, const NetLevel *level)
{
    const NetAllocator *allocator = &context->def.allocator;
    Session *s = allocator_take(allocator, 1, sizeof *s);
    if (s == NULL) {
        failure_no_memory(&context->failure);
        return NULL;
    }
    s->context = context;
    s->times = allocator_take(allocator, context->game.ring_ticks, sizeof *s->times);
    if (!(s->times != NULL || failure_no_memory(&context->failure)) ||
        !simulation_init(&s->simulation, &context->game, allocator, level, &context->failure) ||
        !load_level(s) || !rollback_init(&s->rollback, &s->simulation, &context->failure)) {
        session_destroy(s);
        return NULL;
    }
    return s;
}

void session_destroy(Session *s)
{
    if (s == NULL) {
        return;
    }
    const NetGame *game = &s->context->game.def;
    const NetAllocator *allocator = &s->context->def.allocator;
    rollback_release(&s->rollback);
    if (s->is_level_loaded && game->unload_level != NULL) {
        game->unload_level(game->context, &s->simulation.level);
    }
    simulation_release(&s->simulation);
    buffer_release(&s->desync.own_state, allocator);
    buffer_release(&s->events.reported, allocator);
    allocator_release(allocator, s->times);
    allocator_release(allocator, s);
}

/* ---- The clock ---- */

static uint32_t input_delay(const Session *s)
{
    return s->is_player ? s->context->def.input_delay_ticks : 0;
}

/* From news of the server's tick, which is half a round trip old. An input needs the other half. */
static void guess_player_clock(Session *s, NetTick tick)
{
    const ClientContext *context = s->context;
    time_sync_start(&s->clock, &context->game, SYNC_PLAYER,
                    tick + game_ticks_in_ms(&context->game, FIRST_MARGIN_MS),
                    context->now_us - s->rtt_us, context->now_us);
}

static void reset_clock(Session *s, NetTick server_tick)
{
    const ClientContext *context = s->context;
    s->clock_resets++;
    s->first_timed = s->sent_until = s->history->own_until;
    s->congestion = congestion_start(context->game.tick_us, INT64_MAX);
    congestion_ignore_delay(&s->congestion, context->now_us + s->rtt_us);
    s->is_player = s->history->slot != NET_NO_SLOT;
    if (s->is_player) {
        guess_player_clock(s, server_tick);
    } else {
        time_sync_start(&s->clock, &context->game, SYNC_SPECTATOR,
                        server_tick - game_ticks_in_ms(&context->game, FIRST_SPECTATOR_DELAY_MS),
                        context->now_us, context->now_us);
    }
}

static InputTimes *times_of(const Session *s, NetTick tick)
{
    return &s->times[tick & (s->context->game.ring_ticks - 1)];
}

/* The clock goes by when an input was decided on, so that it allows for a wait to be sent. */
void session_observe_margin(Session *s, const Margin *margin)
{
    const GameSpec *game = &s->context->game;
    if (!s->is_player || !margin->is_known || tick_precedes(margin->tick, s->first_timed) ||
        s->history->own_until - 1 - margin->tick >= game->ring_ticks) {
        return;
    }
    const InputTimes *times = times_of(s, margin->tick);
    time_sync_observe(&s->clock, margin->tick, times->decided_us + margin->ms * MS_US);
    if (abs(margin->ms) < MAX_MARGIN_MS) {
        int64_t arrived_us = (margin->tick - s->first_timed) * game->tick_us - margin->ms * MS_US;
        congestion_observe(&s->congestion, arrived_us - times->sent_us, s->context->now_us);
    }
}

bool session_try_send(Session *s)
{
    int64_t now_us = s->context->now_us;
    NetTick own_until = s->history->own_until;
    s->sent_until = tick_later(s->sent_until, s->history->confirmed_until);
    if (!s->is_player || s->context->is_away) {
        congestion_ignore_delay(&s->congestion, now_us + s->rtt_us);
    }
    if (!congestion_try_send(&s->congestion, now_us)) {
        return false;
    }
    for (; tick_precedes(s->sent_until, own_until); s->sent_until++) {
        times_of(s, s->sent_until)->sent_us = now_us;
    }
    return true;
}

void session_time_packet(Session *s, const ConfirmPacket *packet)
{
    const InputHistory *history = s->history;
    NetTick end = packet->first + packet->count;
    if (!s->is_player && tick_precedes(history->confirmed_until, end)) {
        time_sync_observe(&s->clock, history->confirmed_until, s->context->now_us);
    }
    bool is_interrupted = false;
    for (NetTick tick = history->confirmed_until; tick_precedes(tick, end); tick++) {
        is_interrupted |= *input_ring_interruption(&history->incoming, tick) != 0;
        s->context->status.stats.late_inputs +=
            packet->substituted[tick - packet->first] &&
            tick - s->first_in_slot >= s->context->game.def.ticks_per_second;
    }
    if (is_interrupted) {
        reset_clock(s, end);
    }
}

SyncTime session_present(const Session *s, int64_t now_us)
{
    SyncTime time = time_sync_now(&s->clock, now_us);
    time.tick -= input_delay(s);
    NetTick nearest = rollback_nearest(&s->rollback, time.tick);
    return nearest == time.tick && nearest != s->rollback.now ? time : (SyncTime){nearest, 0};
}

/* ---- Confirming and verifying ---- */

/* Keeps the states that the game may ask for, and those that the hook `verified` has yet to get. */
static void trim(Session *s)
{
    const ClientContext *context = s->context;
    NetTick present = tick_later(session_present(s, context->now_us).tick,
                                 s->rollback.now - context->game.max_lead_ticks);
    NetTick needed = present - context->def.history_ticks;
    rollback_trim(&s->rollback,
                  context->def.hooks.verified != NULL ? tick_earlier(needed, s->verified) : needed);
}

static void report_confirmed(Session *s)
{
    const NetClientHooks *hooks = &s->context->def.hooks;
    while (tick_precedes(s->reported, s->rollback.confirmed)) {
        s->reported++;
        if (hooks->confirmed != NULL) {
            hooks->confirmed(hooks->context, s->reported);
        }
    }
}

static void report_verified(Session *s, NetTick until)
{
    const NetClientHooks *hooks = &s->context->def.hooks;
    Rollback *rollback = &s->rollback;
    for (NetTick tick = rollback_nearest(rollback, s->verified);
         hooks->verified != NULL && tick_precedes(tick, until); tick++) {
        NetStep step =
            simulation_describe_step(&s->simulation, tick, input_ring_row(&rollback->inputs, tick),
                                     rollback_record(rollback, tick)->presence);
        hooks->verified(hooks->context, rollback_state_at(rollback, tick), &step);
    }
    s->verified = until;
}

static bool corrupt(Session *s, NetTick tick, Bytes saved)
{
    void *state = rollback_scratch(&s->rollback);
    simulation_load(&s->simulation, state, saved);
    if (!s->corruption.alter(s->corruption.context, state)) {
        return true;
    }
    s->corruption = (Corruption){0};
    return rollback_rewrite(&s->rollback, tick, state);
}

static bool check_hash(Session *s)
{
    InputHistory *history = s->history;
    NetClientStats *stats = &s->context->status.stats;
    NetTick tick = history->hash_tick;
    const TickRecord *record = rollback_record(&s->rollback, tick);
    if (!history->has_hash || s->desync.is_open || record == NULL || record->saved.data == NULL) {
        return true;
    }
    history->has_hash = false;
    if (s->corruption.alter != NULL && !corrupt(s, tick, buffer_bytes(&record->saved))) {
        return false;
    }
    stats->hashes_checked++;
    if ((uint32_t)saved_state_hash(buffer_bytes(&record->saved)) == history->hash) {
        report_verified(s, tick);
    } else {
        desync_open(&s->desync, &s->rollback, tick, history->hash);
        stats->desyncs++;
        logger_write(&s->context->def.logger, NET_LOG_WARNING, "desynced at tick %u", tick);
    }
    return true;
}

bool session_reconcile(Session *s)
{
    NetClientStats *stats = &s->context->status.stats;
    uint32_t depth = 0;
    if (!rollback_correct(&s->rollback, s->history, &depth)) {
        return false;
    }
    stats->rollbacks += depth > 0;
    stats->rolled_back_ticks += depth;
    stats->max_rollback_ticks = (uint32_t)max_int(stats->max_rollback_ticks, depth);
    report_confirmed(s);
    /* One tick at a time, so that catching up on many does not keep the states of all. */
    while (s->rollback.confirmed != s->history->confirmed_until) {
        trim(s);
        if (!rollback_advance(&s->rollback, s->history)) {
            return false;
        }
        report_confirmed(s);
    }
    return check_hash(s);
}

static void finish_repair(Session *s)
{
    const NetClientHooks *hooks = &s->context->def.hooks;
    desync_close(&s->desync, &s->rollback);
    s->context->status.stats.repairs++;
    if (hooks->desynced != NULL) {
        hooks->desynced(hooks->context, &s->desync.report);
    }
}

bool session_load(Session *s, const SessionSnapshot *snapshot)
{
    NetFailure *failure = &s->context->failure;
    if (!simulation_validate(&s->simulation, rollback_scratch(&s->rollback), snapshot->state,
                             failure)) {
        return failure_set(failure, failure->error, "the server sent a bad snapshot: %s",
                           failure->text);
    }
    if (!rollback_restart(&s->rollback, snapshot->tick, snapshot->presence, snapshot->state)) {
        return false;
    }
    if (s->clock_resets == 0) {
        s->events.next_tick = snapshot->tick + 1;
    }
    s->history = snapshot->history;
    s->rtt_us = snapshot->rtt_us;
    s->verified = snapshot->tick;
    s->reported = snapshot->is_gapless ? s->reported : snapshot->tick - 1;
    if (snapshot->is_new_slot) {
        s->first_in_slot = s->history->confirmed_until;
        reset_clock(s, s->history->confirmed_until);
    }
    if (s->desync.is_open) {
        finish_repair(s);
    }
    return true;
}

/* ---- Predicting ---- */

static void ask_for_input(Session *s)
{
    ClientContext *context = s->context;
    const NetClientHooks *hooks = &context->def.hooks;
    InputHistory *history = s->history;
    alignas(max_align_t) uint8_t input[NET_MAX_INPUT_SIZE];
    memcpy(input, context->game.idle_input, sizeof input);
    if (hooks->input != NULL) {
        hooks->input(hooks->context, s->rollback.state, history->own_until, input);
    }
    *times_of(s, history->own_until) = (InputTimes){context->now_us, context->now_us};
    input_history_add_own(history, input);
    context->status.stats.inputs_sent++;
    context->status.stats.lead_ticks += history->own_until - history->confirmed_until;
}

static bool predict(Session *s)
{
    const InputHistory *history = s->history;
    Rollback *rollback = &s->rollback;
    int64_t now_us = s->context->now_us;
    /* A clock that the server has overtaken sends no inputs, so no deadline would ever correct it.
     */
    if (tick_precedes(time_sync_now(&s->clock, now_us).tick + 1, history->confirmed_until)) {
        guess_player_clock(s, history->confirmed_until);
    }
    NetTick due = time_sync_now(&s->clock, now_us).tick;
    for (;;) {
        if (tick_precedes(rollback->now, history->own_until) &&
            !tick_precedes(due - input_delay(s), rollback->now)) {
            if (!rollback_advance(rollback, history)) {
                return false;
            }
        } else if (!tick_precedes(due, history->own_until) &&
                   history->own_until - history->confirmed_until <
                       s->context->game.max_lead_ticks) {
            ask_for_input(s);
        } else {
            time_sync_hold(&s->clock, history->own_until, now_us);
            return true;
        }
    }
}

bool session_update(Session *s)
{
    time_sync_steer(&s->clock, s->context->now_us);
    if (!session_reconcile(s)) {
        return false;
    }
    trim(s);
    if (s->context->is_away) {
        s->first_in_slot = s->history->confirmed_until; /* so that no input counts as late */
    }
    return !s->is_player || s->context->is_away || predict(s);
}
