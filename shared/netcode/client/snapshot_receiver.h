/* Collects the blocks of a snapshot and unpacks them. Every size is checked before it is allocated.
 */
#pragma once

#include "netcode/client/context.h"

/* Zeros are an idle receiver. */
typedef struct SnapshotReceiver {
    bool is_busy;
    WireSnapshot header;
    size_t total_size; /* unpacked */
    size_t padding;    /* before the unpacked bytes, so that the state is aligned */
    Buffer plain;
    uint32_t packed_bytes;
} SnapshotReceiver;

/* These two fill in the context's failure if the server broke the protocol, or without memory. */
bool snapshot_receiver_start(SnapshotReceiver *receiver, ClientContext *context,
                             const WireSnapshot *header);
bool snapshot_receiver_add(SnapshotReceiver *receiver, ClientContext *context, Bytes block);

/* Makes the receiver idle. */
void snapshot_receiver_clear(SnapshotReceiver *receiver, const ClientContext *context);

/* How many unpacked bytes have arrived. */
static inline size_t snapshot_receiver_size(const SnapshotReceiver *receiver)
{
    return receiver->plain.size - receiver->padding;
}

/* The parts of the snapshot. The coded inputs are there after the first block, and the others after
 * the last. */
Bytes snapshot_receiver_inputs(const SnapshotReceiver *receiver);
Bytes snapshot_receiver_level(const SnapshotReceiver *receiver);
Bytes snapshot_receiver_state(const SnapshotReceiver *receiver);
