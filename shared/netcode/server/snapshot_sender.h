/* Sends one snapshot to one client, a block at a time.
 *
 * The work of a tick is bounded, so that a large state delays no other client. So are the bytes on
 * their way, by a window that grows until the link shows a queue, so that ticks and messages do
 * not wait long behind them. */
#pragma once

#include "netcode/server/authority.h"
#include "netcode/server/connection.h"

/* Zeros are an idle sender, for a new connection. */
typedef struct SnapshotSender {
    Buffer plain; /* the whole snapshot, until all of it has been sent */
    size_t plain_sent;
    uint32_t packed_sent, packed_arrived;
    uint32_t window;     /* of packed bytes that may be on their way */
    bool has_met_queue;  /* since the last progress; the owner sets it */
    bool has_backed_off; /* during this snapshot */
    uint64_t level_hash; /* of the snapshot that is being sent */
    /* The level of the last snapshot that was sent whole, which the client therefore has. */
    bool has_delivered;
    uint64_t delivered_level_hash;
} SnapshotSender;

/* Gives up any earlier snapshot, and sends the header and the first blocks of this one. `header`
 * has the stream's and the member's fields. A failure breaks the connection's channel. */
void snapshot_sender_start(SnapshotSender *sender, ServerConnection *connection,
                           const Authority *authority, const TickState *at, WireSnapshot header);

/* Sends the next blocks, if there are any. Call it once a tick. */
void snapshot_sender_continue(SnapshotSender *sender, ServerConnection *connection,
                              const NetAllocator *allocator);

/* Takes the client's word for how many packed bytes have arrived. It is prompt if it comes within
 * about a round trip of the start. */
void snapshot_sender_note_progress(SnapshotSender *sender, uint32_t packed_bytes, bool is_prompt);

/* Gives up the snapshot that is being sent, if there is one. */
void snapshot_sender_stop(SnapshotSender *sender, const NetAllocator *allocator);
