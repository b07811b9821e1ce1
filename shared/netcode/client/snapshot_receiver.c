#include "netcode/client/snapshot_receiver.h"

#include "base/scalar.h"
#include "netcode/simulation.h"
#include "proto/common/failure.h"
#include "proto/compress.h"
#include "proto/tick_packet.h"

void snapshot_receiver_clear(SnapshotReceiver *receiver, const ClientContext *context)
{
    buffer_release(&receiver->plain, &context->def.allocator);
    *receiver = (SnapshotReceiver){0};
}

static bool check_header(ClientContext *context, const WireSnapshot *header)
{
    const NetGame *game = &context->game.def;
    NetFailure *failure = &context->failure;
    if (header->state_bytes > game->state_size) {
        return failure_set(failure, NET_ERROR_STATE_TOO_LARGE,
                           "the server sent a state of %u bytes, and the limit is %zu",
                           header->state_bytes, game->state_size);
    }
    if (header->level_bytes > game->level_size) {
        return failure_set(failure, NET_ERROR_BAD_LEVEL,
                           "the server sent a level of %u bytes, and the limit is %zu",
                           header->level_bytes, game->level_size);
    }
    bool has_slots =
        header->slot_count >= 1 && header->slot_count <= NET_MAX_SLOTS &&
        (header->slot < header->slot_count || header->slot == NET_NO_SLOT) &&
        presence_is_valid((NetPresence){header->occupied, header->away}, header->slot_count);
    return (has_slots && header->stream <= UINT8_MAX &&
            header->inputs_bytes <= MAX_CODED_INPUTS_SIZE) ||
           failure_set(failure, NET_ERROR_PROTOCOL,
                       "the server sent a snapshot with an impossible header");
}

bool snapshot_receiver_start(SnapshotReceiver *receiver, ClientContext *context,
                             const WireSnapshot *header)
{
    snapshot_receiver_clear(receiver, context);
    if (!check_header(context, header)) {
        return false;
    }
    size_t state_offset = (size_t)header->inputs_bytes + header->level_bytes;
    size_t padding = (0 - state_offset) % alignof(max_align_t);
    size_t total_size = state_offset + header->state_bytes;
    Buffer plain = {0};
    if (!buffer_reserve(&plain, &context->def.allocator, padding + total_size)) {
        return failure_no_memory(&context->failure);
    }
    plain.size = padding;
    *receiver = (SnapshotReceiver){true, *header, total_size, padding, plain};
    return true;
}

bool snapshot_receiver_add(SnapshotReceiver *receiver, ClientContext *context, Bytes block)
{
    if (!receiver->is_busy) {
        return failure_set(&context->failure, NET_ERROR_PROTOCOL,
                           "the server sent a block that belongs to no snapshot");
    }
    int64_t missing = (int64_t)(receiver->total_size - snapshot_receiver_size(receiver));
    ByteWriter writer = {.data = receiver->plain.data + receiver->plain.size,
                         .capacity = (size_t)min_int(missing, SNAPSHOT_BLOCK_SIZE)};
    int64_t least =
        max_int(MIN_SNAPSHOT_BLOCK_SIZE,
                snapshot_receiver_size(receiver) == 0 ? receiver->header.inputs_bytes : 0);
    if (!decompress_block(block, &writer) || (int64_t)writer.size < min_int(missing, least)) {
        return failure_set(&context->failure, NET_ERROR_PROTOCOL,
                           "the server sent a snapshot that is damaged, or of the wrong size");
    }
    receiver->plain.size += writer.size;
    receiver->packed_bytes += (uint32_t)block.size;
    return true;
}

Bytes snapshot_receiver_inputs(const SnapshotReceiver *receiver)
{
    return (Bytes){receiver->plain.data + receiver->padding, receiver->header.inputs_bytes};
}

Bytes snapshot_receiver_state(const SnapshotReceiver *receiver)
{
    size_t size = receiver->header.state_bytes;
    return (Bytes){receiver->plain.data + receiver->plain.size - size, size};
}

Bytes snapshot_receiver_level(const SnapshotReceiver *receiver)
{
    size_t size = receiver->header.level_bytes;
    return (Bytes){snapshot_receiver_state(receiver).data - size, size};
}
