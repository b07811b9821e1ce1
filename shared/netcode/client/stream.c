#include "netcode/client/stream.h"

#include "proto/common/failure.h"

enum {
    /* With no new input to send, new ticks are acknowledged at most this often. */
    ACKNOWLEDGE_MS = 67,
    MAX_SNAPSHOT_SECONDS = 60,
};

/* Where ticks are at least twice this far apart, each new input is sent again after this long, so
 * that one whose packet was lost need not wait for the next tick's. */
#define REPEAT_INPUT_US (15 * MS_US)

void client_stream_release(ClientStream *stream)
{
    session_destroy(stream->session);
    snapshot_receiver_clear(&stream->receiver, stream->context);
    input_history_release(&stream->history);
}

static bool is_playing(const ClientStream *stream)
{
    return stream->session != NULL && stream->session->history != NULL;
}

void client_stream_reconnect(ClientStream *stream)
{
    snapshot_receiver_clear(&stream->receiver, stream->context);
    stream->has_begun = stream->has_loaded = stream->is_loading = false;
}

/* A server that has been restarted goes on from a moment that the client is already past, so its
 * ticks are another run's even for the same member. */
static bool is_same_run(const ClientStream *stream, const WireSnapshot *header)
{
    const WireSnapshot *last = &stream->last_loaded;
    return stream->session != NULL && header->epoch == last->epoch &&
           header->member_id == last->member_id && header->level_hash == last->level_hash &&
           header->slot_count == last->slot_count;
}

static bool restart_history(ClientStream *stream, const WireSnapshot *header, const void *latest)
{
    ClientContext *context = stream->context;
    InputHistory *history = &stream->history;
    if (history->confirmed.slot_count != header->slot_count) {
        input_history_release(history);
        if (!input_history_init(history, &context->game, &context->def.allocator,
                                header->slot_count)) {
            return failure_no_memory(&context->failure);
        }
    }
    input_history_start(history, header->slot, header->tick, latest);
    return true;
}

/* A repair is from the recent past, and the confirmed inputs since then still hold. */
static bool begin_stream(ClientStream *stream)
{
    const WireSnapshot *header = &stream->receiver.header;
    InputHistory *history = &stream->history;
    alignas(max_align_t) uint8_t latest[MAX_ROW_SIZE];
    if (!slot_inputs_read(&stream->context->game, snapshot_receiver_inputs(&stream->receiver),
                          header->slot_count, latest)) {
        return failure_set(&stream->context->failure, NET_ERROR_PROTOCOL,
                           "the server sent a snapshot with inputs that are not valid");
    }
    bool goes_on = is_playing(stream) && is_same_run(stream, header);
    if (is_playing(stream) && !session_reconcile(stream->session)) {
        return false;
    }
    int32_t age = tick_distance(header->tick, history->confirmed_until);
    goes_on &= age <= (int32_t)stream->context->game.max_behind_ticks;
    stream->pending = (SessionSnapshot){
        .tick = header->tick,
        .presence = {header->occupied, header->away},
        .history = history,
        .is_new_slot = !goes_on || !stream->has_loaded || header->slot != history->slot,
        .is_gapless = goes_on && age >= 0,
        .rtt_us = stream->connection->rtt_us,
    };
    stream->loading_since_us =
        stream->is_loading ? stream->loading_since_us : stream->context->now_us;
    stream->has_begun = stream->is_loading = true;
    stream->number = (uint8_t)header->stream;
    stream->reported_bytes = 0;
    if (!stream->pending.is_new_slot && stream->pending.is_gapless) {
        return true;
    }
    if (stream->session != NULL) {
        stream->session->history = NULL;
    }
    if (stream->pending.is_new_slot) {
        return restart_history(stream, header, latest);
    }
    input_history_skip_to(history, header->tick, latest);
    return true;
}

/* From the snapshot, the present session or the known levels. */
static bool find_level(ClientStream *stream, Bytes *level)
{
    ClientContext *context = stream->context;
    const WireSnapshot *header = &stream->receiver.header;
    if (header->has_level) {
        *level = snapshot_receiver_level(&stream->receiver);
        return true;
    }
    if (stream->session != NULL && stream->last_loaded.level_hash == header->level_hash) {
        *level = buffer_bytes(&stream->session->simulation.level_bytes);
        return true;
    }
    for (pb_size_t i = 0; i < context->join.known_levels_count; i++) {
        if (context->join.known_levels[i] == header->level_hash) {
            *level = context->known_levels[i];
            return true;
        }
    }
    return failure_set(&context->failure, NET_ERROR_PROTOCOL,
                       "the server did not send a level that the client lacks");
}

static void note_arrival(ClientStream *stream)
{
    const WireSnapshot *header = &stream->receiver.header;
    NetClientStatus *status = &stream->context->status;
    if (stream->session == NULL) {
        status->stats.join_us = stream->context->now_us - stream->created_us;
        status->stats.snapshot_bytes = stream->receiver.packed_bytes;
        status->stats.resumes += header->is_resumed;
    } else if (!stream->has_loaded) {
        status->lost_place = header->member_id != stream->last_loaded.member_id;
    }
    status->slot = header->slot;
    status->awaits_restart = false;
    stream->last_loaded = *header;
    stream->has_loaded = stream->connection->can_resume = true;
}

static bool start_session(ClientStream *stream)
{
    const NetClientHooks *hooks = &stream->context->def.hooks;
    Bytes level = {0};
    if (!find_level(stream, &level)) {
        return false;
    }
    Session *old = stream->session;
    Session *session = session_create(
        stream->context, &(NetLevel){stream->receiver.header.slot_count, level.data, level.size});
    if (session == NULL || !session_load(session, &stream->pending)) {
        session_destroy(session);
        return false;
    }
    session->clock_resets += old != NULL ? old->clock_resets : 0;
    note_arrival(stream);
    stream->session = session;
    if (hooks->started != NULL) {
        hooks->started(hooks->context, &session->simulation.level);
    }
    session_destroy(old);
    return true;
}

static bool load_snapshot(ClientStream *stream)
{
    bool is_loaded = false;
    stream->pending.state = snapshot_receiver_state(&stream->receiver);
    stream->is_loading = stream->has_asked_for_repair = false;
    if (is_same_run(stream, &stream->receiver.header)) {
        note_arrival(stream);
        is_loaded = session_load(stream->session, &stream->pending);
    } else {
        is_loaded = start_session(stream);
    }
    snapshot_receiver_clear(&stream->receiver, stream->context);
    return is_loaded && session_reconcile(stream->session);
}

bool client_stream_receive_header(ClientStream *stream, const WireSnapshot *header)
{
    return snapshot_receiver_start(&stream->receiver, stream->context, header);
}

static void report_progress(ClientStream *stream)
{
    if (stream->is_loading && stream->receiver.packed_bytes > stream->reported_bytes) {
        stream->reported_bytes = stream->receiver.packed_bytes;
        client_connection_send(stream->connection,
                               &(WireToServer){.which_kind = WireToServer_progress_tag,
                                               .kind.progress = {stream->receiver.header.stream,
                                                                 stream->reported_bytes}});
    }
}

bool client_stream_receive_block(ClientStream *stream, Bytes block)
{
    SnapshotReceiver *receiver = &stream->receiver;
    bool is_first = snapshot_receiver_size(receiver) == 0;
    if (!snapshot_receiver_add(receiver, stream->context, block) ||
        (is_first && !begin_stream(stream))) {
        return false;
    }
    return snapshot_receiver_size(receiver) < receiver->total_size || load_snapshot(stream);
}

/* The ticks since a snapshot that is on its way are all needed when it has arrived. */
static bool make_room_for_ticks(ClientStream *stream, NetTick end)
{
    ClientContext *context = stream->context;
    if (is_playing(stream) &&
        tick_distance(stream->session->rollback.confirmed, end) >
            (int32_t)context->game.max_behind_ticks &&
        !session_reconcile(stream->session)) {
        return false;
    }
    if (!stream->is_loading) {
        return true;
    }
    if (context->now_us - stream->loading_since_us > MAX_SNAPSHOT_SECONDS * SECOND_US ||
        tick_distance(stream->pending.tick, end) >
            (int32_t)(MAX_SNAPSHOT_SECONDS * context->game.def.ticks_per_second)) {
        return failure_set(&context->failure, NET_ERROR_LOST,
                           "the connection is too slow: a snapshot took over %d seconds",
                           MAX_SNAPSHOT_SECONDS);
    }
    return input_history_reserve(&stream->history, stream->pending.tick, end) ||
           failure_no_memory(&context->failure);
}

bool client_stream_receive_ticks(ClientStream *stream, Bytes plain)
{
    InputHistory *history = &stream->history;
    NetDrops *drops = &stream->context->status.stats.drops;
    const GameSpec *game = &stream->context->game;
    /* The packet overtook its snapshot, or a snapshot overtook it. */
    if (!stream->has_begun || (plain.size > 0 && tick_packet_stream(plain) != stream->number)) {
        return true;
    }
    ConfirmPacket packet;
    if (!input_history_read(history, plain, &packet)) {
        drops->malformed++;
        return true;
    }
    /* One that starts a little ahead has overtaken ticks that are coming reliably. */
    int32_t known = tick_distance(packet.first, history->confirmed_until);
    if (is_playing(stream) && known <= (int32_t)game->ring_ticks) {
        session_observe_margin(stream->session, &packet.margin);
    }
    if (known < 0 || known > (int32_t)game->ring_ticks) {
        drops->out_of_window +=
            known > 0 || -known > (int32_t)(game->max_behind_ticks + game->max_packet_ticks);
        return true;
    }
    if (!make_room_for_ticks(stream, packet.first + packet.count)) {
        return false;
    }
    if (is_playing(stream)) {
        session_time_packet(stream->session, &packet);
    }
    input_history_confirm(history, &packet);
    return true;
}

static bool is_packet_due(const ClientStream *stream)
{
    const GameSpec *game = &stream->context->game;
    bool owes_acknowledgement = stream->acknowledged != stream->history.confirmed_until;
    int64_t wait_us = stream->owes_input    ? 0
                      : stream->owes_repeat ? REPEAT_INPUT_US
                      : owes_acknowledgement
                          ? game_ticks_in_ms(game, ACKNOWLEDGE_MS) * game->tick_us
                          : LONGEST_PACKET_GAP_US;
    /* A spectator's keep-alive must not put off its next acknowledgement, or the server takes that
     * wait for a queue, and never goes back to the full rate. */
    int64_t since_us = owes_acknowledgement && stream->history.slot == NET_NO_SLOT
                           ? stream->acknowledged_us
                           : stream->inputs_sent_us;
    return stream->context->now_us - since_us >= wait_us;
}

static void send_inputs(ClientStream *stream)
{
    uint8_t buffer[MAX_UNRELIABLE_SIZE];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_history_write_packet(&stream->history, stream->number, &writer);
    client_connection_send_inputs(stream->connection, written_bytes(&writer));
    stream->inputs_sent_us = stream->context->now_us;
    if (stream->acknowledged != stream->history.confirmed_until) {
        stream->acknowledged_us = stream->context->now_us;
    }
    stream->acknowledged = stream->history.confirmed_until;
    stream->owes_repeat =
        stream->owes_input && stream->context->game.tick_us >= 2 * REPEAT_INPUT_US;
    stream->owes_input = false;
}

static void ask_for_repair(ClientStream *stream)
{
    stream->has_asked_for_repair = true;
    client_connection_send(
        stream->connection,
        &(WireToServer){.which_kind = WireToServer_repair_tag,
                        .kind.repair = {stream->number, stream->session->desync.report.tick}});
}

bool client_stream_update(ClientStream *stream)
{
    if (!stream->has_begun) {
        return true;
    }
    NetTick decided_until = stream->history.own_until;
    if (is_playing(stream) && !session_update(stream->session)) {
        return false;
    }
    stream->owes_input |= stream->history.own_until != decided_until;
    if (is_packet_due(stream) && (!is_playing(stream) || session_try_send(stream->session))) {
        send_inputs(stream);
    }
    report_progress(stream);
    if (is_playing(stream) && stream->session->desync.is_open && !stream->receiver.is_busy &&
        !stream->has_asked_for_repair) {
        ask_for_repair(stream);
    }
    return true;
}
