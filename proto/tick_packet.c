#include "proto/tick_packet.h"

#include "base/scalar.h"
#include "proto/bits.h"

enum {
    STREAM_BITS = 8,
    TICK_BITS = 16,
    COUNT_BITS = 6,
    BEND_BITS = 3,
    STEP_BITS = 7,
    COMMAND_BITS = 3,
    MARGIN_TICK_BITS = 9,
    MARGIN_MS_BITS = 10,
    SCHEDULE_BITS = 8,
};

/* What one seat's next input in a packet is coded against. */
typedef struct Base {
    Input input;
    int32_t step; /* of the axis, to that input */
} Base;

static const Base first_base = {.input.axis = AXIS_CENTER};

static bool write_flag(BitWriter *writer, bool flag)
{
    write_bits(writer, flag, 1);
    return flag;
}

static bool read_flag(BitReader *reader)
{
    return read_bits(reader, 1) != 0;
}

static bool fits(int32_t value, uint32_t bits)
{
    return value >= -(1 << (bits - 1)) && value < 1 << (bits - 1);
}

/* A hand mostly stays still or keeps its speed, nearly keeps it, or moves a little. Those cost 1, 5
 * and 10 bits. */
static void write_input(BitWriter *writer, Base *base, Input input)
{
    int32_t step = input.axis - base->input.axis;
    int32_t bend = step - base->step;
    bool new_buttons = input.buttons != base->input.buttons;
    *base = (Base){input, step};
    if (!write_flag(writer, bend != 0 || new_buttons)) {
        return;
    }
    if (!write_flag(writer, !fits(bend, BEND_BITS) || new_buttons)) {
        write_bits(writer, (uint32_t)bend, BEND_BITS);
        return;
    }
    if (!write_flag(writer, !fits(step, STEP_BITS) || new_buttons)) {
        write_bits(writer, (uint32_t)step, STEP_BITS);
        return;
    }
    base->step = 0;
    if (write_flag(writer, step != 0)) {
        write_bits(writer, input.axis, AXIS_BITS);
    }
    if (write_flag(writer, new_buttons)) {
        write_bits(writer, input.buttons, BUTTONS_BITS);
    }
}

static Input take_step(BitReader *reader, Base *base, int32_t step)
{
    base->step = step;
    base->input.axis = (uint16_t)(base->input.axis + step);
    reader->bytes.failed |= base->input.axis > AXIS_MAX;
    return base->input;
}

static Input read_input(BitReader *reader, Base *base)
{
    if (!read_flag(reader)) {
        return take_step(reader, base, base->step);
    }
    if (!read_flag(reader)) {
        return take_step(reader, base, base->step + read_signed_bits(reader, BEND_BITS));
    }
    if (!read_flag(reader)) {
        return take_step(reader, base, read_signed_bits(reader, STEP_BITS));
    }
    if (read_flag(reader)) {
        base->input.axis = (uint16_t)read_bits(reader, AXIS_BITS);
    }
    if (read_flag(reader)) {
        base->input.buttons = (uint16_t)read_bits(reader, BUTTONS_BITS);
    }
    return take_step(reader, base, 0);
}

static void write_span(BitWriter *writer, uint8_t stream, Tick first, uint32_t count)
{
    write_bits(writer, stream, STREAM_BITS);
    write_bits(writer, first, TICK_BITS);
    write_bits(writer, count, COUNT_BITS);
}

static Tick read_tick(BitReader *reader, Tick near)
{
    return near + (Tick)(int16_t)(read_bits(reader, TICK_BITS) - near);
}

void input_packet_write(const InputPacket *packet, ByteWriter *writer)
{
    BitWriter bits = {.bytes = writer};
    write_span(&bits, packet->stream, packet->first, packet->count);
    Base base = first_base;
    for (uint32_t i = 0; i < packet->count; i++) {
        write_input(&bits, &base, packet->inputs[i]);
    }
    write_bits_end(&bits);
}

bool input_packet_read(Bytes bytes, Tick near, InputPacket *packet)
{
    BitReader bits = {.bytes = {.rest = bytes}};
    packet->stream = (uint8_t)read_bits(&bits, STREAM_BITS);
    packet->first = read_tick(&bits, near);
    packet->count = read_bits(&bits, COUNT_BITS);
    Base base = first_base;
    for (uint32_t i = 0; i < packet->count; i++) {
        packet->inputs[i] = read_input(&bits, &base);
    }
    return read_bits_to_end(&bits);
}

static uint8_t read_command(BitReader *reader)
{
    uint32_t command = read_bits(reader, COMMAND_BITS);
    reader->bytes.failed |= command >= SEAT_COMMAND_COUNT;
    return (uint8_t)command;
}

static void write_margin(BitWriter *writer, const Margin *margin, Tick end)
{
    int32_t ahead = ticks_between(end, margin->tick);
    int32_t most = (1 << (MARGIN_TICK_BITS - 1)) - 1;
    if (write_flag(writer, margin->is_known && ahead >= -most && ahead <= most)) {
        write_bits(writer, (uint32_t)ahead, MARGIN_TICK_BITS);
        write_bits(writer, (uint32_t)clamp_int(margin->ms, -MAX_MARGIN_MS, MAX_MARGIN_MS),
                   MARGIN_MS_BITS);
    }
}

static Margin read_margin(BitReader *reader, Tick end)
{
    Margin margin = {.is_known = read_flag(reader)};
    if (margin.is_known) {
        margin.tick = end + (Tick)read_signed_bits(reader, MARGIN_TICK_BITS);
        margin.ms = read_signed_bits(reader, MARGIN_MS_BITS);
    }
    return margin;
}

static void write_schedule(BitWriter *writer, const Scheduled *schedule, uint32_t seats, Tick end)
{
    bool any = false;
    for (uint32_t seat = 0; seat < seats; seat++) {
        any |= schedule[seat].command != SEAT_NO_COMMAND;
    }
    if (!write_flag(writer, any)) {
        return;
    }
    for (uint32_t seat = 0; seat < seats; seat++) {
        write_bits(writer, schedule[seat].command, COMMAND_BITS);
        if (schedule[seat].command != SEAT_NO_COMMAND) {
            write_bits(writer, schedule[seat].tick - end, SCHEDULE_BITS);
        }
    }
}

static void read_schedule(BitReader *reader, Scheduled schedule[MAX_SEATS], uint32_t seats,
                          Tick end)
{
    memset(schedule, 0, MAX_SEATS * sizeof *schedule);
    if (!read_flag(reader)) {
        return;
    }
    for (uint32_t seat = 0; seat < seats; seat++) {
        schedule[seat].command = read_command(reader);
        if (schedule[seat].command != SEAT_NO_COMMAND) {
            schedule[seat].tick = end + read_bits(reader, SCHEDULE_BITS);
        }
    }
}

static void write_tick(BitWriter *writer, const TickInputs *tick, bool substituted,
                       StreamShape shape, Base bases[])
{
    static const uint8_t no_commands[MAX_SEATS];
    bool has_commands =
        write_flag(writer, tick->interrupts || memcmp(tick->commands, no_commands, MAX_SEATS) != 0);
    if (has_commands) {
        write_flag(writer, tick->interrupts);
    }
    for (uint32_t seat = 0; seat < shape.seat_count; seat++) {
        if (has_commands) {
            write_bits(writer, tick->commands[seat], COMMAND_BITS);
        }
        if (seat != shape.seat || write_flag(writer, substituted)) {
            write_input(writer, &bases[seat], tick->seats[seat]);
        }
    }
}

/* Returns whether the receiver's own input was substituted. */
static bool read_tick_inputs(BitReader *reader, TickInputs *tick, StreamShape shape, Base bases[])
{
    *tick = (TickInputs){0};
    bool substituted = false;
    bool has_commands = read_flag(reader);
    tick->interrupts = has_commands && read_flag(reader);
    for (uint32_t seat = 0; seat < shape.seat_count; seat++) {
        if (has_commands) {
            tick->commands[seat] = read_command(reader);
        }
        if (seat == shape.seat) {
            substituted = read_flag(reader);
        }
        if (seat != shape.seat || substituted) {
            tick->seats[seat] = read_input(reader, &bases[seat]);
        }
    }
    return substituted;
}

static void start_bases(Base bases[MAX_SEATS])
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        bases[seat] = first_base;
    }
}

void confirm_packet_write(const ConfirmPacket *packet, StreamShape shape, ByteWriter *writer)
{
    BitWriter bits = {.bytes = writer};
    Tick end = packet->first + packet->count;
    write_span(&bits, packet->stream, packet->first, packet->count);
    write_bits(&bits, packet->hash, 32);
    write_margin(&bits, &packet->margin, end);
    write_schedule(&bits, packet->schedule, shape.seat_count, end);
    Base bases[MAX_SEATS];
    start_bases(bases);
    for (uint32_t i = 0; i < packet->count; i++) {
        write_tick(&bits, &packet->ticks[i], packet->substituted[i], shape, bases);
    }
    write_bits_end(&bits);
}

bool confirm_packet_read(Bytes bytes, StreamShape shape, Tick near, ConfirmPacket *packet)
{
    BitReader bits = {.bytes = {.rest = bytes}};
    packet->stream = (uint8_t)read_bits(&bits, STREAM_BITS);
    packet->first = read_tick(&bits, near);
    packet->count = read_bits(&bits, COUNT_BITS);
    packet->hash = read_bits(&bits, 32);
    Tick end = packet->first + packet->count;
    packet->margin = read_margin(&bits, end);
    read_schedule(&bits, packet->schedule, shape.seat_count, end);
    Base bases[MAX_SEATS];
    start_bases(bases);
    for (uint32_t i = 0; i < packet->count; i++) {
        packet->substituted[i] = read_tick_inputs(&bits, &packet->ticks[i], shape, bases);
    }
    return read_bits_to_end(&bits);
}
