/* The two packets of play. Each repeats everything that is not yet acknowledged, so a lost one
 * needs no resending, and each can be read on its own. docs/protocol.md gives their bits.
 *
 * A packet's inputs are not in its struct, but in a ring that is indexed by tick. Only the low 16
 * bits of a tick travel: reading takes the tick nearest to `near`, and returns false for a
 * malformed packet. Writing sets `failed` on a writer that is too small. */
#pragma once

#include "proto/common/input_ring.h"
#include "proto/input_codec.h"

enum { MAX_MARGIN_MS = 511 };

/* From a client. It names no slot, so a client can move only its own. */
typedef struct InputPacket {
    uint8_t stream;
    NetTick acknowledged; /* the client has the server's inputs for every tick before this */
    uint32_t skipped;     /* ticks after `acknowledged` whose inputs did not fit */
    uint32_t count;       /* ticks after those; both together are below `max_packet_ticks` */
} InputPacket;

/* How long before it was needed one of the client's inputs first arrived; negative if late. */
typedef struct Margin {
    bool is_known;
    NetTick tick;
    int32_t ms;
} Margin;

/* A slot change that the server has decided on, sent ahead so that clients can predict it. */
typedef struct ScheduledChange {
    NetSlotChange change;
    NetTick tick;
} ScheduledChange;

/* From the server: the inputs that it really used. */
typedef struct ConfirmPacket {
    uint8_t stream;
    NetTick first;
    uint32_t count;
    uint32_t hash; /* the low bits of the state's, at the last saved tick up to first + count */
    Margin margin;
    ScheduledChange schedule[NET_MAX_SLOTS]; /* only those of the ring's slots are read or set */
    /* Where this is false the receiver's own input was used as it sent it, and does not travel. */
    bool substituted[MAX_PACKET_TICKS];
} ConfirmPacket;

/* `inputs` has one slot. */
void input_packet_write(const GameSpec *game, const InputPacket *packet, const InputRing *inputs,
                        ByteWriter *writer);
bool input_packet_read(const GameSpec *game, Bytes bytes, NetTick near, InputPacket *packet,
                       InputRing *inputs);

/* `slot` is the receiver's, or NET_NO_SLOT. */
void confirm_packet_write(const GameSpec *game, const ConfirmPacket *packet,
                          const InputRing *inputs, uint32_t slot, ByteWriter *writer);
bool confirm_packet_read(const GameSpec *game, Bytes bytes, NetTick near, uint32_t slot,
                         ConfirmPacket *packet, InputRing *inputs);

/* Every slot's input at one tick, as a snapshot starts with them. `inputs` is an array by slot. */
enum { MAX_CODED_INPUTS_SIZE = NET_MAX_SLOTS * MAX_CODED_INPUT_SIZE };
void slot_inputs_write(const GameSpec *game, const uint8_t *inputs, uint32_t slot_count,
                       ByteWriter *writer);
bool slot_inputs_read(const GameSpec *game, Bytes bytes, uint32_t slot_count, uint8_t *inputs);

/* Both kinds of packet start with the stream's number. The bytes must not be empty. */
static inline uint8_t tick_packet_stream(Bytes bytes)
{
    return bytes.data[0];
}
