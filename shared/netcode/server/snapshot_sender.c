#include "netcode/server/snapshot_sender.h"

#include "base/scalar.h"
#include "proto/compress.h"
#include "proto/tick_packet.h"

enum {
    MAX_BLOCKS_PER_TICK = 8,
    /* Small, since the link is unknown, and since a snapshot may be waiting behind one that it
     * replaced. */
    FIRST_WINDOW = 8 * 1024,
    MAX_WINDOW = 128 * 1024,
    MAX_PACKED_BLOCK_SIZE = SNAPSHOT_BLOCK_SIZE + 1024, /* zstd adds under 1% to any bytes */
};

_Static_assert((int)MAX_CODED_INPUTS_SIZE <= (int)SNAPSHOT_BLOCK_SIZE,
               "the inputs fit the first block");

void snapshot_sender_stop(SnapshotSender *sender, const NetAllocator *allocator)
{
    buffer_release(&sender->plain, allocator);
    sender->plain_sent = 0;
    sender->packed_sent = sender->packed_arrived = 0;
    sender->has_met_queue = sender->has_backed_off = false;
}

static int64_t free_window(const SnapshotSender *sender)
{
    return (int64_t)sender->window - (sender->packed_sent - sender->packed_arrived);
}

static void send_block(SnapshotSender *sender, ServerConnection *connection)
{
    int64_t most = clamp_int(free_window(sender), MIN_SNAPSHOT_BLOCK_SIZE, SNAPSHOT_BLOCK_SIZE);
    Bytes block = {sender->plain.data + sender->plain_sent,
                   (size_t)min_int((int64_t)(sender->plain.size - sender->plain_sent), most)};
    uint8_t buffer[MAX_PACKED_BLOCK_SIZE];
    ByteWriter packed = BYTE_WRITER(buffer);
    connection->channel.is_broken |= !compress_block(block, &packed);
    server_connection_send_long(connection, WIRE_BLOCK, written_bytes(&packed));
    sender->plain_sent += block.size;
    sender->packed_sent += (uint32_t)packed.size;
}

void snapshot_sender_continue(SnapshotSender *sender, ServerConnection *connection,
                              const NetAllocator *allocator)
{
    for (int i = 0; sender->plain.size > 0 && i < MAX_BLOCKS_PER_TICK && free_window(sender) > 0;
         i++) {
        send_block(sender, connection);
        if (sender->plain_sent == sender->plain.size) {
            sender->has_delivered = true;
            sender->delivered_level_hash = sender->level_hash;
            snapshot_sender_stop(sender, allocator);
        }
    }
}

/* Fills in the header's sizes too. */
static bool assemble(Buffer *plain, const Authority *authority, const TickState *at,
                     WireSnapshot *header)
{
    const Simulation *simulation = &authority->simulation;
    const NetAllocator *allocator = simulation->allocator;
    uint8_t buffer[MAX_CODED_INPUTS_SIZE];
    ByteWriter coded = BYTE_WRITER(buffer);
    slot_inputs_write(simulation->game, input_ring_row(&authority->inputs, at->tick - 1),
                      header->slot_count, &coded);
    Bytes inputs = written_bytes(&coded);
    Bytes level = header->has_level ? buffer_bytes(&simulation->level_bytes) : (Bytes){0};
    Bytes state;
    if (!simulation_peek(simulation, at->state, authority->scratch, &state, NULL)) {
        return false;
    }
    header->inputs_bytes = (uint32_t)inputs.size;
    header->level_bytes = (uint32_t)level.size;
    header->state_bytes = (uint32_t)state.size;
    return buffer_reserve(plain, allocator, inputs.size + level.size + state.size) &&
           buffer_append(plain, allocator, inputs) && buffer_append(plain, allocator, level) &&
           buffer_append(plain, allocator, state);
}

void snapshot_sender_start(SnapshotSender *sender, ServerConnection *connection,
                           const Authority *authority, const TickState *at, WireSnapshot header)
{
    const Simulation *simulation = &authority->simulation;
    snapshot_sender_stop(sender, simulation->allocator);
    sender->level_hash = simulation->level_hash;
    header.tick = at->tick;
    header.slot_count = simulation->level.slot_count;
    header.occupied = at->presence.occupied;
    header.away = at->presence.away;
    header.epoch = authority->epoch;
    header.level_hash = simulation->level_hash;
    header.has_level =
        !(sender->has_delivered && sender->delivered_level_hash == header.level_hash) &&
        !server_connection_knows_level(connection, header.level_hash);
    if (!assemble(&sender->plain, authority, at, &header)) {
        connection->channel.is_broken = true;
        return;
    }
    sender->window = (uint32_t)max_int(FIRST_WINDOW, header.inputs_bytes);
    server_connection_send(connection, &(WireToClient){.which_kind = WireToClient_snapshot_tag,
                                                       .kind.snapshot = header});
    snapshot_sender_continue(sender, connection, simulation->allocator);
}

void snapshot_sender_note_progress(SnapshotSender *sender, uint32_t packed_bytes, bool is_prompt)
{
    int64_t arrived = clamp_int(packed_bytes, sender->packed_arrived, sender->packed_sent) -
                      sender->packed_arrived;
    sender->has_backed_off |= sender->has_met_queue;
    /* In a round trip it grows fourfold at first, and by half once it has met a queue. No queue can
     * show before the first block is in, so if that took long it only doubles. */
    int64_t change = sender->has_met_queue                       ? -arrived / 2
                     : sender->has_backed_off                    ? arrived / 2
                     : sender->packed_arrived == 0 && !is_prompt ? arrived
                                                                 : 3 * arrived;
    sender->packed_arrived += (uint32_t)arrived;
    sender->window = (uint32_t)clamp_int(sender->window + change, 1, MAX_WINDOW);
    sender->has_met_queue = false;
}
