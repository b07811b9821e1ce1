#include "client/online/client.h"

#include "base/memory.h"
#include "client/present/misprediction_stats.h"
#include "client/present/presenter.h"
#include "netcode/client/connection.h"
#include "netcode/client/snapshot_receiver.h"
#include "proto/carom/invite.h"

#include <fenv.h>
#include <sodium.h>

/* With no new input to send, a packet still goes this often to acknowledge and to show life. */
#define IDLE_PACKET_US (4 * (int64_t)TICK_US)

/* A request that comes over the rate limit is dropped, reliable though it is. */
#define ASK_AGAIN_US (2 * SECOND_US)

/* A spectator may be back before the players have opened their room again. */
enum { MOST_REFUSALS = 8 };

struct Client {
    ClientConfig config;
    ClientStatus status;
    Line line;
    Download download;
    uint32_t refusals; /* of resumes, in a row */
    bool has_stream;   /* on this connection */
    uint8_t stream;

    /* Of one stay in one room: */
    Welcome arrival; /* the last that was followed by a world */
    uint32_t saved_match_number;
    Table *received_table;
    Replica *replica;
    Stage *stage;
    Audit audit;

    int64_t now_us;
    int64_t started_us;
    int64_t sent_us;
    int64_t asked_us; /* for a repair */
};

static void end(void *context, Failure failure, const char *text)
{
    Client *client = context;
    line_close(&client->line);
    if (client->status.phase != CLIENT_ENDED) {
        Error *error = &client->status.error;
        client->status.phase = CLIENT_ENDED;
        client->status.failure = failure;
        text_clean(error->text, sizeof error->text, text, sizeof error->text);
    }
}

static void leave_match(Client *client)
{
    stage_free(client->stage);
    replica_free(client->replica);
    table_free(client->received_table);
}

static bool enter_match(Client *client, Error *error)
{
    ClientStatus *status = &client->status;
    const Table *table = catalog_find_hash(client->config.catalog, status->room.table_hash);
    Table *received = table == NULL ? download_table(&client->download, error) : NULL;
    if (table == NULL && received == NULL) {
        return false;
    }
    leave_match(client);
    client->received_table = received;
    status->table = table != NULL ? table : received;
    status->seat = NO_SEAT;
    status->is_result_saved = false;
    client->replica = replica_create(status->table, &client->config.observer, &status->stats);
    client->stage = stage_create(client->replica, client->config.is_plain_rollback);
    client->audit = (Audit){.stats = &status->stats};
    return true;
}

/* For the first stream of a connection. */
static bool arrive(Client *client, Error *error)
{
    ClientStatus *status = &client->status;
    bool is_first = status->table == NULL;
    const Welcome *room = &status->room;
    bool is_back = !is_first && room->place == client->arrival.place;
    /* A server that has crashed goes on from a moment that the client is already past. */
    bool is_same_match = is_back && room->server_run == client->arrival.server_run &&
                         room->table_hash == status->table->hash;
    if (!is_same_match && !enter_match(client, error)) {
        return false;
    }
    if (is_first) {
        status->stats.join_us = client->now_us - client->started_us;
        status->stats.snapshot_bytes = client->download.header.world_bytes;
        status->stats.resumes += status->room.resumed;
    }
    status->lost_place = !is_first && !is_back && !client->config.join.spectate;
    status->awaits_restart = false;
    client->arrival = *room;
    client->refusals = 0;
    text_copy(client->line.room, sizeof client->line.room, status->room.room);
    replica_reconnect(client->replica, client->line.dial.rtt_us);
    return true;
}

static bool start_stream(Client *client, Error *error)
{
    const Snapshot *header = &client->download.header;
    if (!client->has_stream && !arrive(client, error)) {
        return false;
    }
    if (header->seat != NO_SEAT && header->seat >= client->status.table->spec.seat_count) {
        return fail(error, "the server gave a seat that its table lacks");
    }
    size_t capacity = world_snapshot_capacity(client->replica->predictor->world);
    ByteWriter blob = {.data = must_allocate(capacity, 1), .capacity = capacity};
    client->status.seat = header->seat;
    const char *problem =
        download_world(&client->download, &blob)
            ? replica_load(client->replica, written_bytes(&blob), header->seat, client->now_us)
            : "it cannot be unpacked";
    free(blob.data);
    if (problem != NULL) {
        return fail(error, "the server sent a bad world: %s", problem);
    }
    client->stream = (uint8_t)header->stream;
    client->has_stream = true;
    download_clear(&client->download);
    return true;
}

static void receive_download(Client *client, const ToClient *message)
{
    Error error = {"the server sent a snapshot of the wrong size"};
    bool fits = message->which_kind == ToClient_snapshot_tag
                    ? download_start(&client->download, &message->kind.snapshot)
                    : download_add(&client->download, &message->kind.piece);
    if (!fits || (download_is_complete(&client->download) && !start_stream(client, &error))) {
        end(client, FAILURE_BAD_SERVER, error.text);
    }
}

static Failure failure_for(Reason reason)
{
    switch (reason) {
    case REASON_VERSION:
        return FAILURE_VERSION;
    case REASON_PASSWORD:
        return FAILURE_PASSWORD;
    case REASON_FULL:
        return FAILURE_FULL;
    default:
        return FAILURE_REFUSED;
    }
}

static void receive_farewell(Client *client, const Farewell *farewell)
{
    bool may_pass = farewell->reason == REASON_FULL || farewell->reason == REASON_RATE ||
                    farewell->reason == REASON_NO_SUCH_ROOM;
    if (farewell->reason == REASON_SILENT) {
        line_drop(&client->line, 0);
    } else if (farewell->reason == REASON_RESTART && client->status.table != NULL) {
        client->status.awaits_restart = true;
        line_drop(&client->line, 0);
    } else if (farewell->reason == REASON_LISTED && client->config.join.list_rooms) {
        end(client, FAILURE_NONE, "");
    } else if (may_pass && client->status.phase == CLIENT_RESUMING &&
               client->refusals++ < MOST_REFUSALS) {
        line_drop(&client->line, SECOND_US);
    } else {
        end(client, failure_for(farewell->reason), farewell->text);
    }
}

static void receive_roster(Client *client, const Roster *roster)
{
    Roster *kept = &client->status.roster;
    *kept = *roster;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        text_clean(kept->names[seat], sizeof kept->names[seat],
                   seat < roster->names_count ? roster->names[seat] : "", MAX_NAME_CHARACTERS);
    }
}

static void receive_welcome(Client *client, const Welcome *welcome)
{
    Welcome *kept = &client->status.room;
    Error error;
    *kept = *welcome;
    if (!room_code_parse(welcome->room, kept->room, &error)) {
        kept->room[0] = '\0';
        end(client, FAILURE_BAD_SERVER, "the server sent a bad room code");
    }
}

static void receive_saved(Client *client, const Saved *saved)
{
    const ClientObserver *observer = &client->config.observer;
    char match_id[sizeof saved->match_id];
    text_clean(match_id, sizeof match_id, saved->match_id, sizeof match_id);
    client->status.is_result_saved = true;
    client->saved_match_number = saved->match_number;
    if (observer->saved != NULL) {
        observer->saved(observer->context, match_id);
    }
}

static void receive_chat(const Client *client, const Chat *chat)
{
    const ClientObserver *observer = &client->config.observer;
    Chat clean = {.seat = chat->seat < MAX_SEATS ? chat->seat : NO_SEAT,
                  .speaker = chat->speaker,
                  .is_own = chat->is_own};
    text_clean(clean.name, sizeof clean.name, chat->name, MAX_NAME_CHARACTERS);
    text_clean(clean.text, sizeof clean.text, chat->text, MAX_CHAT_CHARACTERS);
    if (observer->chat != NULL) {
        observer->chat(observer->context, &clean);
    }
}

static void receive_listed(const Client *client, const PublicRoom *room)
{
    const ClientObserver *observer = &client->config.observer;
    PublicRoom clean = *room;
    text_clean(clean.mode, sizeof clean.mode, room->mode, sizeof clean.mode);
    text_clean(clean.table, sizeof clean.table, room->table, sizeof clean.table);
    for (pb_size_t i = 0; i < room->names_count; i++) {
        text_clean(clean.names[i], sizeof clean.names[i], room->names[i], MAX_NAME_CHARACTERS);
    }
    if (observer->listed != NULL && room_code_parse(room->code, clean.code, &(Error){0})) {
        observer->listed(observer->context, &clean);
    }
}

static void receive_control(Client *client, Bytes plain)
{
    ToClient message;
    if (!control_decode(ToClient_fields, plain, &message)) {
        client->status.stats.drops.malformed++;
    } else if (message.which_kind == ToClient_farewell_tag) {
        receive_farewell(client, &message.kind.farewell);
    } else if (message.which_kind == ToClient_welcome_tag) {
        receive_welcome(client, &message.kind.welcome);
    } else if (message.which_kind == ToClient_roster_tag) {
        receive_roster(client, &message.kind.roster);
    } else if (message.which_kind == ToClient_chat_tag) {
        receive_chat(client, &message.kind.chat);
    } else if (message.which_kind == ToClient_listed_tag) {
        receive_listed(client, &message.kind.listed);
    } else if (message.which_kind == ToClient_saved_tag) {
        receive_saved(client, &message.kind.saved);
    } else if (message.which_kind == ToClient_links_tag) {
        client->status.links = message.kind.links;
        line_tell(&client->line,
                  &(ToServer){.which_kind = ToServer_reception_tag,
                              .kind.reception = channel_reception(&client->line.channel)});
    } else if (message.which_kind == ToClient_snapshot_tag ||
               message.which_kind == ToClient_piece_tag) {
        receive_download(client, &message);
    }
}

static void receive_ticks(Client *client, Bytes plain)
{
    Drops *drops = &client->status.stats.drops;
    /* It overtook its snapshot, or the snapshot overtook it. */
    if (!client->has_stream || (plain.size > 0 && tick_packet_stream(plain) != client->stream)) {
        return;
    }
    const Timeline *timeline = &client->replica->timeline;
    ConfirmPacket packet;
    if (!confirm_packet_read(plain, timeline->shape, timeline->confirmed_until, &packet)) {
        drops->malformed++;
    } else if (!replica_receive(client->replica, &packet, client->now_us)) {
        drops->out_of_window++;
    }
}

static void on_message(void *context, Lane lane, Bytes plain)
{
    (lane == LANE_TICK ? receive_ticks : receive_control)(context, plain);
}

static void on_opened(void *context)
{
    Client *client = context;
    client->has_stream = false;
    download_clear(&client->download);
    text_copy(client->status.server_name, sizeof client->status.server_name,
              client->line.dial.server.name);
}

Client *client_create(const ClientConfig *config, int64_t now_us)
{
    Client *client = must_allocate(1, sizeof *client);
    client->config = *config;
    client->config.join.run = randombytes_random();
    client->status.seat = NO_SEAT;
    client->now_us = client->started_us = now_us;
    line_open(&client->line, &client->config, (LineHandler){client, on_opened, on_message, end},
              &client->status.stats.drops, now_us);
    return client;
}

void client_free(Client *client)
{
    if (client != NULL) {
        download_clear(&client->download);
        leave_match(client);
        free(client);
    }
}

const ClientStatus *client_status(const Client *client)
{
    return &client->status;
}

bool client_say(Client *client, const char *text, Error *error)
{
    ToServer message = {.which_kind = ToServer_say_tag};
    bool is_said =
        chat_parse(text, message.kind.say.text, error) &&
        (client->status.phase == CLIENT_RUNNING || fail(error, "there is no connection"));
    if (is_said) {
        line_tell(&client->line, &message);
    }
    return is_said;
}

void client_leave(Client *client)
{
    line_tell(&client->line, &(ToServer){.which_kind = ToServer_leave_tag});
    end(client, FAILURE_NONE, "");
    link_flush(client->config.link);
}

static void send_inputs(Client *client)
{
    InputPacket packet = {.stream = client->stream};
    timeline_fill_packet(&client->replica->timeline, &packet);
    uint8_t buffer[MAX_TICK_PACKET_BYTES];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&packet, &writer);
    line_send_ticks(&client->line, written_bytes(&writer));
    client->sent_us = client->now_us;
}

static void play(Client *client)
{
    Replica *replica = client->replica;
    if (replica_update(replica, client->now_us) ||
        client->now_us - client->sent_us >= IDLE_PACKET_US) {
        send_inputs(client);
    }
    if (replica->wants_repair ||
        (desync_is_open(&replica->desync) && client->now_us - client->asked_us >= ASK_AGAIN_US)) {
        replica->wants_repair = false;
        client->asked_us = client->now_us;
        line_tell(&client->line,
                  &(ToServer){.which_kind = ToServer_repair_tag,
                              .kind.repair = {client->stream, replica->desync.report.tick}});
    }
    client->status.is_result_saved &=
        replica->predictor->world->match->number == client->saved_match_number;
    if (client->line.peer != NO_PEER) {
        client->status.rtt_ms = link_rtt_ms(client->config.link, client->line.peer);
        client->status.reception = channel_reception(&client->line.channel);
    }
}

static void follow_line(Client *client)
{
    ClientStatus *status = &client->status;
    if (client->has_stream && !client->line.is_lost) {
        status->stats.resumes += status->phase == CLIENT_RESUMING;
        status->phase = CLIENT_RUNNING;
    } else if (status->phase != CLIENT_RESUMING && status->table != NULL) {
        status->phase = CLIENT_RESUMING;
        status->lost_place = false;
    }
}

void client_update(Client *client, int64_t now_us)
{
    /* A sound or graphics driver may have switched on flush-to-zero since the last call. */
    if (phys_check_float_mode() != PHYS_OK) {
        fesetenv(FE_DFL_ENV);
    }
    client->now_us = now_us;
    line_update(&client->line, now_us);
    if (client->status.phase != CLIENT_ENDED) {
        follow_line(client);
        if (client->has_stream) {
            play(client);
        }
    }
    link_flush(client->config.link);
}

bool client_frame(Client *client, int64_t now_us, Frame *frame)
{
    bool has_world = client->replica != NULL && client->replica->is_running;
    if (has_world) {
        stage_draw(client->stage, now_us, frame);
        audit_frame(&client->audit, frame, client->replica, &client->stage->reel);
    }
    return has_world;
}

void client_corrupt(Client *client, Corruption corruption)
{
    if (client->replica != NULL) {
        client->replica->corruption = corruption;
    }
}
