#include "netcode/client/input_history.h"

bool input_history_init(InputHistory *history, const GameSpec *game, const NetAllocator *allocator,
                        uint32_t slot_count)
{
    *history = (InputHistory){.game = game, .allocator = allocator, .slot = NET_NO_SLOT};
    return input_ring_init(&history->confirmed, allocator, game, slot_count, game->ring_ticks) &&
           input_ring_init(&history->own, allocator, game, 1, game->ring_ticks) &&
           input_ring_init(&history->incoming, allocator, game, slot_count,
                           game->max_packet_ticks + 1);
}

void input_history_release(InputHistory *history)
{
    if (history->allocator != NULL) {
        input_ring_release(&history->confirmed, history->allocator);
        input_ring_release(&history->own, history->allocator);
        input_ring_release(&history->incoming, history->allocator);
    }
}

/* The ticks that the server played before the player could decide on them are never sent. */
static void confirm_until(InputHistory *history, NetTick tick)
{
    history->confirmed_until = tick;
    history->own_until = tick_later(history->own_until, tick);
}

void input_history_skip_to(InputHistory *history, NetTick tick, const void *latest)
{
    InputRing *confirmed = &history->confirmed;
    memcpy(input_ring_row(confirmed, tick - 2), latest, input_ring_inputs_size(confirmed));
    input_ring_repeat(confirmed, tick - 1);
    memset(history->schedule, 0, sizeof history->schedule);
    history->has_hash = false;
    confirm_until(history, tick);
}

void input_history_start(InputHistory *history, uint32_t slot, NetTick tick, const void *latest)
{
    history->slot = slot;
    history->own_until = tick;
    input_history_skip_to(history, tick, latest);
}

bool input_history_read(InputHistory *history, Bytes plain, ConfirmPacket *packet)
{
    return confirm_packet_read(history->game, plain, history->confirmed_until, history->slot,
                               packet, &history->incoming);
}

bool input_history_reserve(InputHistory *history, NetTick kept, NetTick end)
{
    while (tick_distance(kept, end) > (int32_t)history->confirmed.capacity) {
        if (!input_ring_grow(&history->confirmed, history->allocator, history->confirmed_until)) {
            return false;
        }
    }
    return true;
}

static void fill_in_own(const InputHistory *history, NetTick tick, uint8_t *row)
{
    size_t size = history->own.input_size;
    if (history->slot != NET_NO_SLOT) {
        memcpy(row + history->slot * size, input_ring_row(&history->own, tick), size);
    }
}

void input_history_confirm(InputHistory *history, const ConfirmPacket *packet)
{
    uint32_t known = history->confirmed_until - packet->first;
    if (known > packet->count) {
        return; /* it was overtaken on the way, so its schedule is stale too */
    }
    for (uint32_t i = known; i < packet->count; i++) {
        NetTick tick = packet->first + i;
        uint8_t *row = input_ring_row(&history->confirmed, tick);
        memcpy(row, input_ring_row(&history->incoming, tick), history->confirmed.row_size);
        if (!packet->substituted[i]) {
            fill_in_own(history, tick, row);
        }
    }
    NetTick end = packet->first + packet->count;
    NetTick hash_tick = game_saved_tick(history->game, end);
    if (tick_precedes(history->confirmed_until, hash_tick)) {
        history->has_hash = true;
        history->hash_tick = hash_tick;
        history->hash = packet->hash;
    }
    memcpy(history->schedule, packet->schedule,
           history->confirmed.slot_count * sizeof *packet->schedule);
    confirm_until(history, end);
}

void input_history_add_own(InputHistory *history, const void *input)
{
    memcpy(input_ring_row(&history->own, history->own_until++), input, history->own.input_size);
}

void input_history_predict(const InputHistory *history, NetTick tick, NetPresence presence,
                           uint8_t *row)
{
    const InputRing *confirmed = &history->confirmed;
    NetTick last = history->confirmed_until - 1;
    memcpy(row, input_ring_row(confirmed, tick_earlier(tick, last)), confirmed->row_size);
    if (!tick_precedes(last, tick)) {
        return;
    }
    uint8_t *changes = row + input_ring_inputs_size(confirmed);
    changes[confirmed->slot_count] = 0; /* an interruption cannot be foreseen */
    for (uint32_t slot = 0; slot < confirmed->slot_count; slot++) {
        const ScheduledChange *scheduled = &history->schedule[slot];
        changes[slot] = (uint8_t)(scheduled->tick == tick ? scheduled->change : NET_SLOT_UNCHANGED);
        bool is_sending = ((presence.occupied & ~presence.away) >> slot & 1) != 0;
        if (history->game->def.predict_input != NULL && slot != history->slot && is_sending) {
            history->game->def.predict_input(row + slot * confirmed->input_size,
                                             input_ring_input(confirmed, last - 1, slot),
                                             tick - last);
        }
    }
    fill_in_own(history, tick, row);
}

void input_history_write_packet(const InputHistory *history, uint8_t stream, ByteWriter *writer)
{
    const ByteWriter empty = *writer;
    uint32_t pending = history->own_until - history->confirmed_until;
    for (uint32_t count = pending;; count = count * 3 / 4) {
        *writer = empty;
        InputPacket packet = {stream, history->confirmed_until, pending - count, count};
        input_packet_write(history->game, &packet, &history->own, writer);
        if (!writer->failed || count == 0) {
            return;
        }
    }
}
