#include "netcode/server/stream.h"

#include "base/scalar.h"

enum {
    SPECTATOR_BATCH_MS = 100,
    MAX_REPEATED_MS = 250, /* in congestion */
    /* Of the steps that rebuild a past state for a repair, so that the room's tick stays short. */
    MAX_REPLAYED_STEPS = 4,
    /* One packet in this many has every tick that is not acknowledged. */
    FULL_PACKET_INTERVAL = 4,
};

#define SLACK_US (100 * MS_US)

/* Of the snapshots that a client can cause. */
static const Rate snapshot_rate = {.interval_us = SECOND_US, .burst = 3};

static void stop_repair(NetMember *member)
{
    Stream *stream = &member->stream;
    simulation_destroy_state(&member->room->authority->simulation, stream->repair.state);
    stream->repair.state = NULL;
    stream->owes_repair = false;
}

void stream_stop(NetMember *member)
{
    stop_repair(member);
    snapshot_sender_stop(&member->stream.sender, &member->server->def.allocator);
}

static uint32_t ticks_per_packet(const NetMember *member)
{
    return member->slot != NET_NO_SLOT
               ? 1
               : game_ticks_in_ms(&member->server->game, SPECTATOR_BATCH_MS);
}

static void restart_at(NetMember *member, const TickState *at)
{
    Stream *stream = &member->stream;
    stream->acknowledged = stream->spilled_until = stream->sent_until = stream->timed_from =
        at->tick;
    for (int i = 0; i < RECENT_PACKETS; i++) {
        stream->recent_starts[i] = at->tick;
    }
    stream->congestion.usual_gap_us = ticks_per_packet(member) * member->server->game.tick_us;
    /* Nothing is acknowledged until the first block is in, which may have to be sent again. */
    congestion_ignore_delay(&stream->congestion,
                            member->server->now_us + 3 * member->connection->rtt_us + SLACK_US);
    stream->started_us = member->server->now_us;
    WireSnapshot header = {.stream = ++stream->number,
                           .slot = member->slot,
                           .member_id = member->id,
                           .is_resumed = member->is_resumed};
    snapshot_sender_start(&stream->sender, member->connection, member->room->authority, at, header);
    stop_repair(member);
}

void stream_restart(NetMember *member)
{
    if (member->connection != NULL) {
        restart_at(member, &member->room->authority->now);
    }
}

/* The state at the very tick that differed lets the client say what differed. If that tick is too
 * old, the client gets the present one. */
static void start_repair(NetMember *member)
{
    Stream *stream = &member->stream;
    const Authority *authority = member->room->authority;
    member->server->stats.repairs++;
    bool is_recent =
        authority->now.tick - stream->repair_tick <= member->server->game.max_behind_ticks / 2 &&
        authority_remembers(authority, stream->repair_tick);
    if (!is_recent || !authority_rewind(authority, stream->repair_tick, &stream->repair)) {
        stream_restart(member);
    }
}

static void continue_repair(NetMember *member)
{
    Stream *stream = &member->stream;
    if (stream->owes_repair && stream->repair.state == NULL &&
        token_bucket_take(&stream->snapshots, snapshot_rate, member->server->now_us)) {
        start_repair(member);
    }
    if (stream->repair.state == NULL) {
        return;
    }
    for (int i = 0; i < MAX_REPLAYED_STEPS && stream->repair.tick != stream->repair_tick; i++) {
        authority_replay(member->room->authority, &stream->repair);
    }
    if (stream->repair.tick == stream->repair_tick) {
        restart_at(member, &stream->repair);
    }
}

bool stream_request_repair(NetMember *member, const WireRepairRequest *request)
{
    Stream *stream = &member->stream;
    if (request->stream != stream->number || stream->owes_repair) {
        return false;
    }
    stream->owes_repair = true;
    stream->repair_tick = request->tick;
    continue_repair(member);
    return true;
}

void stream_note_progress(NetMember *member, const WireProgress *progress)
{
    Stream *stream = &member->stream;
    int64_t now_us = member->server->now_us;
    if (progress->stream == stream->number) {
        snapshot_sender_note_progress(&stream->sender, progress->packed_bytes,
                                      now_us - stream->started_us <
                                          member->connection->rtt_us + SLACK_US);
    }
}

static bool is_too_far_behind(const NetMember *member)
{
    return member->room->authority->now.tick - member->stream.acknowledged >
           member->server->game.max_behind_ticks;
}

/* In a long queue, repeating all that waits there would keep it long. So only new ticks are sent,
 * until the client answers without getting further, as it does after a loss. */
static NetTick first_tick_in_congestion(const NetMember *member)
{
    const Stream *stream = &member->stream;
    bool is_long = tick_distance(stream->spilled_until, stream->sent_until) >
                   (int32_t)game_ticks_in_ms(&member->server->game, MAX_REPEATED_MS);
    bool may_have_lost = stream->was_heard && !stream->has_advanced;
    return is_long && !may_have_lost ? stream->sent_until : stream->spilled_until;
}

/* Most packets repeat only what was new in the last few, which is enough for any loss but a burst.
 * The next full packet makes up for that, sooner than an acknowledgement could tell of it. */
static NetTick first_tick_to_send(const NetMember *member)
{
    const Stream *stream = &member->stream;
    if (is_too_far_behind(member)) {
        return stream->spilled_until;
    }
    if (stream->congestion.is_congested) {
        return first_tick_in_congestion(member);
    }
    return stream->packets % FULL_PACKET_INTERVAL == 0
               ? stream->spilled_until
               : tick_later(stream->spilled_until,
                            stream->recent_starts[stream->packets % RECENT_PACKETS]);
}

static void fill_packet(NetMember *member, NetTick first, ConfirmPacket *packet)
{
    const NetRoom *room = member->room;
    InputQueue *queue = member_queue(member);
    bool is_player = member->slot != NET_NO_SLOT;
    /* A client that is too far behind gets only a sign of life until its snapshot comes. */
    bool is_behind = is_too_far_behind(member);
    packet->stream = member->stream.number;
    packet->first = first;
    packet->count = is_behind ? 0
                              : (uint32_t)min_int(room->authority->now.tick - packet->first,
                                                  member->server->game.max_packet_ticks);
    packet->margin = is_player ? input_queue_take_margin(queue) : (Margin){0};
    for (uint32_t slot = 0; slot < room_slot_count(room); slot++) {
        packet->schedule[slot] = is_behind ? (ScheduledChange){0} : room->slots[slot].scheduled;
    }
    for (uint32_t i = 0; i < packet->count; i++) {
        packet->substituted[i] = is_player && !input_queue_came_in_time(queue, packet->first + i);
    }
}

static bool write_packet(const NetMember *member, ConfirmPacket *packet, ByteWriter *writer)
{
    const Authority *authority = member->room->authority;
    packet->hash = (uint32_t)authority_hash(authority, packet->first + packet->count);
    confirm_packet_write(&member->server->game, packet, &authority->inputs, member->slot, writer);
    return !writer->failed;
}

/* Ticks that overflow a datagram go reliably, once, and later packets start after them. */
static void spill(NetMember *member, ConfirmPacket *packet)
{
    NetServer *server = member->server;
    Buffer *buffer = &server->spilled_ticks;
    if (!buffer_reserve(buffer, &server->def.allocator, MAX_LONG_MESSAGE_SIZE)) {
        return;
    }
    for (; packet->count > 0; packet->count /= 2) {
        ByteWriter writer = {.data = buffer->data, .capacity = buffer->capacity};
        if (write_packet(member, packet, &writer)) {
            server_connection_send_long(member->connection, WIRE_TICKS, written_bytes(&writer));
            member->stream.spilled_until = packet->first + packet->count;
            return;
        }
    }
}

static void send_confirmation(NetMember *member)
{
    ConfirmPacket packet;
    fill_packet(member, first_tick_to_send(member), &packet);
    uint8_t buffer[MAX_UNRELIABLE_SIZE];
    ByteWriter writer = BYTE_WRITER(buffer);
    if (!write_packet(member, &packet, &writer)) {
        Margin margin = packet.margin;
        fill_packet(member, member->stream.spilled_until, &packet);
        spill(member, &packet);
        /* A reliable message can be held up for long, and the client must not think that the
         * server is gone, or that its inputs are held up. */
        packet.first = member->stream.spilled_until;
        packet.count = 0;
        packet.margin = margin;
        writer = BYTE_WRITER(buffer);
        write_packet(member, &packet, &writer);
    }
    secure_channel_send(&member->connection->channel, NET_CHANNEL_UNRELIABLE,
                        written_bytes(&writer));
    Stream *stream = &member->stream;
    stream->recent_starts[stream->packets++ % RECENT_PACKETS] = stream->sent_until;
    stream->sent_until = packet.first + packet.count;
    stream->was_heard = stream->has_advanced = false;
}

void stream_ignore_delay(NetMember *member)
{
    Stream *stream = &member->stream;
    stream->timed_from = member->room->authority->now.tick;
    congestion_ignore_delay(&stream->congestion,
                            member->server->now_us + member->connection->rtt_us);
}

void stream_publish(NetMember *member)
{
    NetServer *server = member->server;
    Stream *stream = &member->stream;
    if (!is_too_far_behind(member)) {
        stream->sender.has_met_queue |= stream->congestion.is_congested;
        snapshot_sender_continue(&stream->sender, member->connection, &server->def.allocator);
    }
    continue_repair(member);
    /* Ticks that went reliably are not repeated, and a loss holds up their acknowledgement. */
    if (member->room->is_paused ||
        (stream->spilled_until != stream->acknowledged && !stream->congestion.is_congested)) {
        stream_ignore_delay(member);
    }
    if (member->room->server_ticks % ticks_per_packet(member) == 0 &&
        congestion_try_send(&stream->congestion, server->now_us)) {
        send_confirmation(member);
    }
}

static void acknowledge(NetMember *member, NetTick tick)
{
    Stream *stream = &member->stream;
    stream->was_heard = true;
    stream->has_advanced |= tick_precedes(stream->acknowledged, tick);
    stream->acknowledged = tick_later(stream->acknowledged, tick);
    stream->spilled_until = tick_later(stream->spilled_until, tick);
    /* Only in answer to a packet of this stream, so that a frozen client's queue does not grow. */
    if (is_too_far_behind(member) &&
        token_bucket_take(&stream->snapshots, snapshot_rate, member->server->now_us)) {
        stream_restart(member);
    }
}

static void time_round_trip(NetMember *member, NetTick acknowledged, int64_t round_trip_us)
{
    Stream *stream = &member->stream;
    if (!member->room->is_paused) {
        stats_count_round_trip(&member->stats, round_trip_us);
    }
    if (tick_precedes(tick_later(stream->acknowledged, stream->timed_from), acknowledged)) {
        stream->timed_from = acknowledged;
        congestion_observe(&stream->congestion, round_trip_us, member->server->now_us);
    }
}

/* Inputs stay true when a stream ends, so play goes on while a snapshot is on its way. But a client
 * that gets a slot decides afresh, so its inputs from an earlier slot are void. */
static bool is_for_present_slot(const NetMember *member, uint8_t number)
{
    const Stream *stream = &member->stream;
    return member->slot != NET_NO_SLOT &&
           (uint8_t)(stream->number - number) <=
               (uint8_t)(stream->number - stream->first_number_in_slot);
}

void stream_receive(NetMember *member, Bytes plain)
{
    NetServer *server = member->server;
    const GameSpec *game = &server->game;
    NetTick now = member->room->authority->now.tick;
    InputPacket packet;
    if (!input_packet_read(game, plain, now, &packet, &server->received_inputs)) {
        server->stats.drops.malformed++;
        return;
    }
    bool is_current = packet.stream == member->stream.number;
    bool has_inputs = is_for_present_slot(member, packet.stream);
    /* No client can have heard of a tick that is not yet played, nor have been silent for so long.
     * One of an old stream may be on the ticks of another room. */
    int32_t age = tick_distance(packet.acknowledged, now);
    if (age < 0 || age > 4 * SILENCE_TIMEOUT_US / game->tick_us) {
        server->stats.drops.out_of_window += is_current || has_inputs;
        return;
    }
    int64_t wait_us = server->next_tick_us - server->now_us;
    if (has_inputs) {
        input_queue_receive(member_queue(member), &packet, &server->received_inputs, now, wait_us);
    }
    if (is_current) {
        time_round_trip(member, packet.acknowledged, (age + 1) * game->tick_us - wait_us);
        acknowledge(member, packet.acknowledged);
    }
}
