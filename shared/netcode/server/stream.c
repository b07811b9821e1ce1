#include "netcode/server/stream.h"

#include "base/memory.h"
#include "proto/compress.h"
#include "server/lobby/room.h"

enum { SPECTATOR_BATCH_TICKS = 6, SEAL_BYTES = 2 + NOISE_TAG_BYTES };

/* Of the snapshots that a client can cause. */
static const Rate snapshot_rate = {.interval_us = SECOND_US, .burst = 3};

static void send_pieces(Guest *guest, Bytes bytes)
{
    ToClient message = {.which_kind = ToClient_piece_tag};
    Piece_data_t *piece = &message.kind.piece.data;
    for (ByteReader reader = {.rest = bytes}; reader.rest.size > 0;) {
        piece->size = (pb_size_t)min_int((int64_t)reader.rest.size, sizeof piece->bytes);
        read_bytes(&reader, piece->bytes, piece->size);
        guest_tell(guest, &message);
    }
}

void stream_restart(Guest *guest, Tick tick)
{
    Stream *stream = &guest->stream;
    Bytes table = room_table(guest->room)->compiled;
    Bytes world = authority_export(&guest->room->authority, tick);
    size_t capacity = blob_bound(table.size) + blob_bound(world.size);
    ByteWriter packed = {.data = must_allocate(capacity, 1), .capacity = capacity};

    ToClient message = {.which_kind = ToClient_snapshot_tag};
    Snapshot *snapshot = &message.kind.snapshot;
    *snapshot = (Snapshot){.stream = ++stream->number, .tick = tick, .seat = guest->seat};
    snapshot->table_bytes = stream->has_table ? 0 : (uint32_t)blob_pack(table, &packed);
    snapshot->world_bytes = (uint32_t)blob_pack(world, &packed);
    guest_tell(guest, &message);
    send_pieces(guest, written_bytes(&packed));
    free(packed.data);

    stream->acknowledged = tick;
    stream->has_table = true;
    stream->owes_repair = false;
}

/* The world at the very tick that differed lets the client say what differed. */
static void repair_if_allowed(Guest *guest, int64_t now_us)
{
    Stream *stream = &guest->stream;
    if (stream->owes_repair && token_bucket_take(&stream->snapshots, snapshot_rate, now_us)) {
        guest->room->stats->repairs++;
        Tick now = room_now(guest->room);
        bool is_recent = now - stream->repair_tick <= MAX_BEHIND_TICKS / 2 &&
                         authority_remembers(&guest->room->authority, stream->repair_tick);
        stream_restart(guest, is_recent ? stream->repair_tick : now);
    }
}

bool stream_request_repair(Guest *guest, const RepairRequest *request, int64_t now_us)
{
    if (request->stream != guest->stream.number || guest->stream.owes_repair) {
        return false;
    }
    guest->stream.owes_repair = true;
    guest->stream.repair_tick = request->tick;
    repair_if_allowed(guest, now_us);
    return true;
}

static uint32_t ticks_behind(const Guest *guest)
{
    return room_now(guest->room) - guest->stream.acknowledged;
}

static bool is_out_of_reach(const Guest *guest)
{
    return ticks_behind(guest) > MAX_BEHIND_TICKS;
}

static void fill_packet(Guest *guest, ConfirmPacket *packet)
{
    const Room *room = guest->room;
    packet->stream = guest->stream.number;
    packet->first = guest->stream.acknowledged;
    /* Too far behind, it gets only a sign of life until its snapshot comes. */
    packet->count =
        is_out_of_reach(guest) ? 0 : (uint32_t)min_int(ticks_behind(guest), MAX_PACKET_TICKS);
    packet->margin = input_queue_take_margin(&guest->inputs);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        packet->schedule[seat] = is_out_of_reach(guest) ? (Scheduled){0} : room->schedule[seat];
    }
    for (uint32_t i = 0; i < packet->count; i++) {
        Tick tick = packet->first + i;
        packet->ticks[i] = room->authority.inputs[tick % PAST_TICKS];
        packet->substituted[i] = !input_queue_came_in_time(&guest->inputs, tick);
    }
}

static void send_confirmation(Guest *guest)
{
    ConfirmPacket packet;
    fill_packet(guest, &packet);
    StreamShape shape = {room_table(guest->room)->spec.seat_count, guest->seat};
    uint8_t buffer[MAX_TICK_PACKET_BYTES - SEAL_BYTES];
    /* The oldest ticks, as many as fit. */
    for (;; packet.count = packet.count * 3 / 4) {
        ByteWriter writer = BYTE_WRITER(buffer);
        packet.hash = guest->room->authority.hashes[(packet.first + packet.count) % PAST_TICKS];
        confirm_packet_write(&packet, shape, &writer);
        if (!writer.failed) {
            channel_send(&guest->channel, guest->link, guest->peer, LANE_TICK,
                         written_bytes(&writer));
            return;
        }
    }
}

void stream_publish(Guest *guest, int64_t now_us)
{
    repair_if_allowed(guest, now_us);
    if (guest->seat != NO_SEAT || guest->room->beats % SPECTATOR_BATCH_TICKS == 0) {
        send_confirmation(guest);
    }
}

static void acknowledge(Guest *guest, Tick tick, int64_t now_us)
{
    Stream *stream = &guest->stream;
    if (tick_is_before(stream->acknowledged, tick)) {
        stream->acknowledged = tick;
    }
    /* Only in answer to a packet of this stream, so a frozen client's queue does not grow. */
    if (is_out_of_reach(guest) && token_bucket_take(&stream->snapshots, snapshot_rate, now_us)) {
        stream_restart(guest, room_now(guest->room));
    }
}

/* Inputs stay true when a stream ends, so play goes on while a snapshot is on its way. But a client
 * that gets a seat decides afresh, and so those from a seat that it had before are void. */
static bool is_for_present_seat(const Guest *guest, uint8_t number)
{
    const Stream *stream = &guest->stream;
    return guest->seat != NO_SEAT &&
           (uint8_t)(stream->number - number) <= (uint8_t)(stream->number - stream->first_of_seat);
}

void stream_receive(Guest *guest, Bytes plain, int64_t now_us, int64_t next_tick_us, Drops *drops)
{
    Tick now = room_now(guest->room);
    InputPacket packet;
    if (!input_packet_read(plain, now, &packet)) {
        drops->malformed++;
        return;
    }
    /* No client can have heard of a tick not yet played, nor have been silent for so long. */
    int32_t age = ticks_between(packet.first, now);
    if (age < 0 || age > 4 * SILENCE_TIMEOUT_US / TICK_US) {
        drops->out_of_window++;
        return;
    }
    if (is_for_present_seat(guest, packet.stream)) {
        input_queue_receive(&guest->inputs, &packet, now, next_tick_us - now_us);
    }
    if (packet.stream == guest->stream.number) {
        link_gauge_count_trip(&guest->gauge,
                              (int64_t)(age + 1) * TICK_US - (next_tick_us - now_us));
        acknowledge(guest, packet.first, now_us);
    }
}
