#include "client/core/client.h"

#include "base/memory.h"
#include "client/core/dial.h"
#include "client/core/download.h"
#include "client/core/replica.h"
#include "proto/invite.h"

#include <fenv.h>

/* With no new input to send, a packet still goes this often to acknowledge and to show life. */
#define IDLE_PACKET_US (4 * (int64_t)TICK_US)

struct Client {
    ClientConfig config;
    ClientStatus status;
    Dial dial;
    Download download;
    Table *received_table;
    Replica *replica;
    uint8_t stream;
    int64_t now_us;
    int64_t started_us;
    int64_t heard_us;
    int64_t sent_us;
};

Client *client_create(const ClientConfig *config, int64_t now_us)
{
    Client *client = must_allocate(1, sizeof *client);
    client->config = *config;
    client->status.seat = NO_SEAT;
    client->now_us = client->started_us = now_us;
    dial_start(&client->dial, &client->config, now_us);
    return client;
}

void client_free(Client *client)
{
    if (client != NULL) {
        download_clear(&client->download);
        replica_free(client->replica);
        table_free(client->received_table);
        free(client);
    }
}

const ClientStatus *client_status(const Client *client)
{
    return &client->status;
}

static void end(Client *client, Failure failure, const char *text)
{
    if (client->dial.peer != NO_PEER) {
        link_close(client->config.link, client->dial.peer);
        client->dial.peer = NO_PEER;
    }
    if (client->status.phase != CLIENT_ENDED) {
        Error *error = &client->status.error;
        client->status.phase = CLIENT_ENDED;
        client->status.failure = failure;
        text_clean(error->text, sizeof error->text, text, sizeof error->text);
    }
}

static void tell_server(Client *client, const ToServer *message)
{
    channel_send_control(&client->dial.channel, client->config.link, client->dial.peer,
                         ToServer_fields, message);
}

void client_leave(Client *client)
{
    if (client->dial.stage == DIAL_DONE && client->dial.peer != NO_PEER) {
        tell_server(client, &(ToServer){.which_kind = ToServer_leave_tag});
    }
    end(client, FAILURE_NONE, "");
    link_flush(client->config.link);
}

static bool choose_table(Client *client, Error *error)
{
    ClientStatus *status = &client->status;
    const Table *table = catalog_find_hash(client->config.catalog, status->room.table_hash);
    if (table == NULL) {
        table = client->received_table = download_table(&client->download, error);
    }
    if (table != NULL) {
        status->table = table;
        client->replica =
            replica_create(table, &client->config.observer, &status->stats, client->dial.rtt_us);
        status->stats.join_us = client->now_us - client->started_us;
        status->stats.snapshot_bytes = client->download.header.world_bytes;
    }
    return table != NULL;
}

static bool start_stream(Client *client, Error *error)
{
    const Snapshot *header = &client->download.header;
    if (client->replica == NULL && !choose_table(client, error)) {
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
    client->status.phase = CLIENT_RUNNING;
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

static void receive_control(Client *client, Bytes plain)
{
    ToClient message;
    if (!control_decode(ToClient_fields, plain, &message)) {
        client->status.stats.drops.malformed++;
    } else if (message.which_kind == ToClient_farewell_tag) {
        end(client, failure_for(message.kind.farewell.reason), message.kind.farewell.text);
    } else if (message.which_kind == ToClient_welcome_tag) {
        receive_welcome(client, &message.kind.welcome);
    } else if (message.which_kind == ToClient_roster_tag) {
        receive_roster(client, &message.kind.roster);
    } else if (message.which_kind == ToClient_snapshot_tag ||
               message.which_kind == ToClient_piece_tag) {
        receive_download(client, &message);
    }
}

static void receive_ticks(Client *client, Bytes plain)
{
    Drops *drops = &client->status.stats.drops;
    /* It overtook its snapshot, or the snapshot overtook it. */
    if (client->status.phase != CLIENT_RUNNING ||
        (plain.size > 0 && tick_packet_stream(plain) != client->stream)) {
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

static void on_message(void *context, PeerId peer, Lane lane, Bytes sealed)
{
    (void)peer;
    Client *client = context;
    Drops *drops = &client->status.stats.drops;
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter plain = BYTE_WRITER(buffer);
    if (client->dial.stage != DIAL_DONE) {
        drops->forged += !dial_on_message(&client->dial, lane, sealed);
        client->heard_us = client->now_us;
    } else if (unseal_or_count(&client->dial.channel, lane, sealed, &plain, drops)) {
        client->heard_us = client->now_us;
        (lane == LANE_TICK ? receive_ticks : receive_control)(client, written_bytes(&plain));
    }
}

static void on_datagram(void *context, Address from, Bytes datagram)
{
    Client *client = context;
    if (client->status.phase != CLIENT_ENDED) {
        client->status.stats.drops.junk +=
            !dial_on_datagram(&client->dial, from, datagram, client->now_us);
        text_copy(client->status.server_name, sizeof client->status.server_name,
                  client->dial.server.name);
    }
}

static void on_connected(void *context, PeerId peer, Address address)
{
    (void)peer;
    (void)address;
    Client *client = context;
    dial_on_connected(&client->dial, client->now_us);
}

static void on_disconnected(void *context, PeerId peer)
{
    (void)peer;
    Client *client = context;
    client->dial.peer = NO_PEER;
    end(client, FAILURE_LOST, "the connection to the server was lost");
}

static void send_inputs(Client *client)
{
    InputPacket packet = {.stream = client->stream};
    timeline_fill_packet(&client->replica->timeline, &packet);
    uint8_t buffer[MAX_TICK_PACKET_BYTES];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&packet, &writer);
    channel_send(&client->dial.channel, client->config.link, client->dial.peer, LANE_TICK,
                 written_bytes(&writer));
    client->sent_us = client->now_us;
}

static void play(Client *client)
{
    Replica *replica = client->replica;
    if (replica_update(replica, client->now_us) ||
        client->now_us - client->sent_us >= IDLE_PACKET_US) {
        send_inputs(client);
    }
    if (replica->wants_repair) {
        replica->wants_repair = false;
        tell_server(client,
                    &(ToServer){.which_kind = ToServer_repair_tag,
                                .kind.repair = {client->stream, replica->desync.report.tick}});
    }
    client->status.rtt_ms = link_rtt_ms(client->config.link, client->dial.peer);
}

static void watch_connection(Client *client)
{
    Dial *dial = &client->dial;
    dial_update(dial, client->now_us);
    if (dial->stage == DIAL_FAILED) {
        end(client, dial->failure, dial->error.text);
    } else if (dial->stage == DIAL_DONE &&
               client->now_us - client->heard_us >= SILENCE_TIMEOUT_US) {
        end(client, FAILURE_LOST, "the connection was lost: nothing from the server for 5 seconds");
    }
}

void client_update(Client *client, int64_t now_us)
{
    /* A sound or graphics driver may have switched on flush-to-zero since the last call. */
    if (phys_check_float_mode() != PHYS_OK) {
        fesetenv(FE_DFL_ENV);
    }
    const LinkHandler handler = {client,       on_datagram, NULL,
                                 on_connected, on_message,  on_disconnected};
    client->now_us = now_us;
    link_poll(client->config.link, now_us, &handler);
    if (client->status.phase != CLIENT_ENDED) {
        watch_connection(client);
    }
    if (client->status.phase == CLIENT_RUNNING) {
        play(client);
    }
    link_flush(client->config.link);
}

bool client_view(Client *client, int64_t now_us, View *view)
{
    bool has_world = client->replica != NULL && client->replica->is_running;
    if (has_world) {
        replica_view(client->replica, now_us, view);
    }
    return has_world;
}

void client_corrupt(Client *client)
{
    if (client->replica != NULL) {
        client->replica->will_corrupt = true;
    }
}
