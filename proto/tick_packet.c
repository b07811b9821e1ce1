#include "proto/tick_packet.h"

#include "base/scalar.h"

enum { STREAM_BITS = 8, TICK_BITS = 16, HASH_BITS = 32, CHANGE_BITS = 3, MARGIN_MS_BITS = 10 };

/* A margin's tick is within a few seconds either way, and a scheduled tick within 4 s ahead. */
static uint32_t margin_tick_bits(const GameSpec *game)
{
    return game->count_bits + 3;
}

static uint32_t schedule_bits(const GameSpec *game)
{
    return game->count_bits + 2;
}

static NetTick read_tick(NetBits *bits, NetTick near)
{
    return near + (NetTick)(int16_t)(read_bits(bits, TICK_BITS) - near);
}

void input_packet_write(const GameSpec *game, const InputPacket *packet, const InputRing *inputs,
                        ByteWriter *writer)
{
    NetBits bits = {.out = *writer};
    write_bits(&bits, packet->stream, STREAM_BITS);
    write_bits(&bits, packet->acknowledged, TICK_BITS);
    /* No count is as large as this, so it can announce the skip that few packets have. */
    if (packet->skipped > 0) {
        write_bits(&bits, game->max_packet_ticks, game->count_bits);
        write_bits(&bits, packet->skipped, game->count_bits);
    }
    write_bits(&bits, packet->count, game->count_bits);
    CodecMemory memory = {0};
    for (uint32_t i = 0; i < packet->count && !bits.out.failed; i++) {
        input_codec_write(game, &bits, &memory,
                          input_ring_row(inputs, packet->acknowledged + packet->skipped + i));
    }
    write_bits_end(&bits);
    *writer = bits.out;
}

bool input_packet_read(const GameSpec *game, Bytes bytes, NetTick near, InputPacket *packet,
                       InputRing *inputs)
{
    NetBits bits = {.in = {.rest = bytes}};
    packet->stream = (uint8_t)read_bits(&bits, STREAM_BITS);
    packet->acknowledged = read_tick(&bits, near);
    packet->skipped = 0;
    packet->count = read_bits(&bits, game->count_bits);
    if (packet->count == game->max_packet_ticks) {
        packet->skipped = read_bits(&bits, game->count_bits);
        packet->count = read_bits(&bits, game->count_bits);
    }
    CodecMemory memory = {0};
    for (uint32_t i = 0; i < packet->count && !bits.in.failed; i++) {
        input_codec_read(game, &bits, &memory,
                         input_ring_row(inputs, packet->acknowledged + packet->skipped + i));
    }
    return read_bits_to_end(&bits) && packet->skipped + packet->count < game->max_packet_ticks;
}

static uint8_t read_change(NetBits *bits)
{
    uint32_t change = read_bits(bits, CHANGE_BITS);
    bits->in.failed |= change > NET_SLOT_BACK;
    return (uint8_t)change;
}

static void write_margin(const GameSpec *game, NetBits *bits, const Margin *margin, NetTick end)
{
    int32_t ahead = tick_distance(end, margin->tick);
    int32_t most = (1 << (margin_tick_bits(game) - 1)) - 1;
    if (write_flag(bits, margin->is_known && ahead >= -most && ahead <= most)) {
        write_bits(bits, (uint32_t)ahead, margin_tick_bits(game));
        write_bits(bits, (uint32_t)clamp_int(margin->ms, -MAX_MARGIN_MS, MAX_MARGIN_MS),
                   MARGIN_MS_BITS);
    }
}

static Margin read_margin(const GameSpec *game, NetBits *bits, NetTick end)
{
    Margin margin = {.is_known = read_flag(bits)};
    if (margin.is_known) {
        margin.tick = end + (NetTick)read_signed_bits(bits, margin_tick_bits(game));
        margin.ms = read_signed_bits(bits, MARGIN_MS_BITS);
    }
    return margin;
}

static void write_schedule(const GameSpec *game, NetBits *bits, const ScheduledChange *schedule,
                           uint32_t slot_count, NetTick end)
{
    bool any = false;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        any |= schedule[slot].change != NET_SLOT_UNCHANGED;
    }
    if (!write_flag(bits, any)) {
        return;
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        write_bits(bits, schedule[slot].change, CHANGE_BITS);
        if (schedule[slot].change != NET_SLOT_UNCHANGED) {
            write_bits(bits, schedule[slot].tick - end, schedule_bits(game));
        }
    }
}

static void read_schedule(const GameSpec *game, NetBits *bits, ScheduledChange *schedule,
                          uint32_t slot_count, NetTick end)
{
    bool any = read_flag(bits);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        schedule[slot] = (ScheduledChange){any ? read_change(bits) : NET_SLOT_UNCHANGED};
        if (schedule[slot].change != NET_SLOT_UNCHANGED) {
            schedule[slot].tick = end + read_bits(bits, schedule_bits(game));
        }
    }
}

/* What coding the ticks of one packet needs. */
typedef struct TickCoder {
    const GameSpec *game;
    const InputRing *inputs;
    uint32_t own_slot;
    NetBits bits;
    CodecMemory memories[NET_MAX_SLOTS];
} TickCoder;

static void coder_start(TickCoder *coder, const GameSpec *game, const InputRing *inputs,
                        uint32_t own_slot, NetBits bits)
{
    coder->game = game;
    coder->inputs = inputs;
    coder->own_slot = own_slot;
    coder->bits = bits;
    memset(coder->memories, 0, inputs->slot_count * sizeof(CodecMemory));
}

static void write_tick(TickCoder *coder, NetTick tick, bool substituted)
{
    const InputRing *inputs = coder->inputs;
    NetBits *bits = &coder->bits;
    const uint8_t *changes = input_ring_changes(inputs, tick);
    bool is_interrupted = *input_ring_interruption(inputs, tick) != 0;
    bool has_changes = is_interrupted;
    for (uint32_t slot = 0; slot < inputs->slot_count; slot++) {
        has_changes |= changes[slot] != NET_SLOT_UNCHANGED;
    }
    if (write_flag(bits, has_changes)) {
        write_flag(bits, is_interrupted);
    }
    for (uint32_t slot = 0; slot < inputs->slot_count; slot++) {
        if (has_changes) {
            write_bits(bits, changes[slot], CHANGE_BITS);
        }
        if (slot != coder->own_slot || write_flag(bits, substituted)) {
            input_codec_write(coder->game, bits, &coder->memories[slot],
                              input_ring_input(inputs, tick, slot));
        }
    }
}

/* Returns whether the receiver's own input was substituted. */
static bool read_tick_inputs(TickCoder *coder, NetTick tick)
{
    const InputRing *inputs = coder->inputs;
    NetBits *bits = &coder->bits;
    bool substituted = false;
    bool has_changes = read_flag(bits);
    *input_ring_interruption(inputs, tick) = has_changes && read_flag(bits);
    for (uint32_t slot = 0; slot < inputs->slot_count; slot++) {
        input_ring_changes(inputs, tick)[slot] = has_changes ? read_change(bits) : 0;
        if (slot == coder->own_slot) {
            substituted = read_flag(bits);
        }
        if (slot != coder->own_slot || substituted) {
            input_codec_read(coder->game, bits, &coder->memories[slot],
                             input_ring_input(inputs, tick, slot));
        }
    }
    return substituted;
}

void confirm_packet_write(const GameSpec *game, const ConfirmPacket *packet,
                          const InputRing *inputs, uint32_t slot, ByteWriter *writer)
{
    TickCoder coder;
    coder_start(&coder, game, inputs, slot, (NetBits){.out = *writer});
    NetBits *bits = &coder.bits;
    NetTick end = packet->first + packet->count;
    write_bits(bits, packet->stream, STREAM_BITS);
    write_bits(bits, packet->first, TICK_BITS);
    write_bits(bits, packet->count, game->count_bits);
    write_bits(bits, packet->hash, HASH_BITS);
    write_margin(game, bits, &packet->margin, end);
    write_schedule(game, bits, packet->schedule, inputs->slot_count, end);
    for (uint32_t i = 0; i < packet->count && !bits->out.failed; i++) {
        write_tick(&coder, packet->first + i, packet->substituted[i]);
    }
    write_bits_end(bits);
    *writer = bits->out;
}

bool confirm_packet_read(const GameSpec *game, Bytes bytes, NetTick near, uint32_t slot,
                         ConfirmPacket *packet, InputRing *inputs)
{
    TickCoder coder;
    coder_start(&coder, game, inputs, slot, (NetBits){.in = {.rest = bytes}});
    NetBits *bits = &coder.bits;
    packet->stream = (uint8_t)read_bits(bits, STREAM_BITS);
    packet->first = read_tick(bits, near);
    packet->count = read_bits(bits, game->count_bits);
    packet->hash = read_bits(bits, HASH_BITS);
    NetTick end = packet->first + packet->count;
    packet->margin = read_margin(game, bits, end);
    read_schedule(game, bits, packet->schedule, inputs->slot_count, end);
    for (uint32_t i = 0; i < packet->count && !bits->in.failed; i++) {
        packet->substituted[i] = read_tick_inputs(&coder, packet->first + i);
    }
    return read_bits_to_end(bits);
}

void slot_inputs_write(const GameSpec *game, const uint8_t *inputs, uint32_t slot_count,
                       ByteWriter *writer)
{
    NetBits bits = {.out = *writer};
    for (size_t slot = 0; slot < slot_count; slot++) {
        input_codec_write(game, &bits, &(CodecMemory){0}, inputs + slot * game->def.input_size);
    }
    write_bits_end(&bits);
    *writer = bits.out;
}

bool slot_inputs_read(const GameSpec *game, Bytes bytes, uint32_t slot_count, uint8_t *inputs)
{
    NetBits bits = {.in = {.rest = bytes}};
    for (size_t slot = 0; slot < slot_count; slot++) {
        input_codec_read(game, &bits, &(CodecMemory){0}, inputs + slot * game->def.input_size);
    }
    return read_bits_to_end(&bits);
}
