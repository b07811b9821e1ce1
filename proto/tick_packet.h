/* The two packets of play. Each repeats everything that is not yet acknowledged, so a lost one
 * needs no resending, and each can be read on its own. docs/protocol.md gives their bits. */
#pragma once

#include "base/bytes.h"
#include "game/input.h"

enum { MAX_PACKET_TICKS = 63, MAX_MARGIN_MS = 511, MAX_SCHEDULE_TICKS = 255 };

/* From a client. It names no seat, so a client can move only its own. */
typedef struct InputPacket {
    uint8_t stream;
    Tick first; /* the client has the server's inputs for every tick before this */
    uint32_t count;
    Input inputs[MAX_PACKET_TICKS];
} InputPacket;

/* How long before it was needed one of the client's inputs first arrived; negative if late. */
typedef struct Margin {
    bool is_known;
    Tick tick;
    int32_t ms;
} Margin;

/* A seat change that the server has decided on, so that clients can predict it. */
typedef struct Scheduled {
    SeatCommand command;
    Tick tick;
} Scheduled;

/* From the server: the inputs that it really used. */
typedef struct ConfirmPacket {
    uint8_t stream;
    Tick first;
    uint32_t count;
    uint32_t hash; /* the low bits of the world's, at first + count */
    Margin margin;
    Scheduled schedule[MAX_SEATS];
    TickInputs ticks[MAX_PACKET_TICKS];
    /* Where this is false the receiver's own input was used as it sent it, and does not travel. */
    bool substituted[MAX_PACKET_TICKS];
} ConfirmPacket;

/* What both ends know from the start of a stream. */
typedef struct StreamShape {
    uint32_t seat_count;
    uint32_t seat; /* the client's, or NO_SEAT */
} StreamShape;

/* Only the low 16 bits of a tick travel. Reading takes the tick nearest to `near`, and returns
 * false for a malformed packet. */
void input_packet_write(const InputPacket *packet, ByteWriter *writer);
bool input_packet_read(Bytes bytes, Tick near, InputPacket *packet);

/* Sets `failed` on the writer if the ticks do not fit in it. */
void confirm_packet_write(const ConfirmPacket *packet, StreamShape shape, ByteWriter *writer);
bool confirm_packet_read(Bytes bytes, StreamShape shape, Tick near, ConfirmPacket *packet);

/* Both kinds start with it. The bytes must not be empty. */
static inline uint8_t tick_packet_stream(Bytes bytes)
{
    return bytes.data[0];
}
