/* What the client knows of the inputs at each tick: the server's word for the past, and its own
 * inputs and a prediction of the others' for the rest. */
#pragma once

#include "proto/tick_packet.h"

/* Zeros may be released. */
typedef struct InputHistory {
    const GameSpec *game;
    const NetAllocator *allocator;
    uint32_t slot;           /* the player's, or NET_NO_SLOT */
    NetTick confirmed_until; /* the server's inputs are known for the ticks before this */
    NetTick own_until;       /* the player's are decided for those before this, and never change */
    InputRing confirmed;     /* grows while a snapshot is on its way */
    InputRing own;
    InputRing incoming; /* for reading a packet into */
    ScheduledChange schedule[NET_MAX_SLOTS];
    /* The server's newest hash, until it has been checked. */
    bool has_hash;
    NetTick hash_tick;
    uint32_t hash;
} InputHistory;

/* False without memory. The pointers are borrowed. */
bool input_history_init(InputHistory *history, const GameSpec *game, const NetAllocator *allocator,
                        uint32_t slot_count);
void input_history_release(InputHistory *history);

/* Starts at a snapshot's tick. `latest` is what each slot played just before that tick. */
void input_history_start(InputHistory *history, uint32_t slot, NetTick tick, const void *latest);

/* The same for a snapshot that is ahead of everything confirmed, but keeps the player's inputs. */
void input_history_skip_to(InputHistory *history, NetTick tick, const void *latest);

/* Reads a packet's inputs into `incoming`. False if it is malformed. */
bool input_history_read(InputHistory *history, Bytes plain, ConfirmPacket *packet);

/* Makes room to confirm the ticks before `end`, and still have those from `kept` on. False without
 * memory. */
bool input_history_reserve(InputHistory *history, NetTick kept, NetTick end);

/* Takes what is new in the packet that was last read. It starts no later than `confirmed_until`. */
void input_history_confirm(InputHistory *history, const ConfirmPacket *packet);

/* Adds the player's input for the tick `own_until`. */
void input_history_add_own(InputHistory *history, const void *input);

/* Writes the row of a tick that is confirmed, or for which the player has decided. `presence` is
 * from before that tick. */
void input_history_predict(const InputHistory *history, NetTick tick, NetPresence presence,
                           uint8_t *row);

/* Writes the acknowledgement, and the player's inputs that the server has not yet played. If they
 * do not all fit, it writes the newest. */
void input_history_write_packet(const InputHistory *history, uint8_t stream, ByteWriter *writer);
