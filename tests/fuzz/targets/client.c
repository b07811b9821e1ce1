/* All that a server can send to a client, from behind the encryption. Each step of the input is a
 * byte, which is a Move, and a part. */
#include "client/online/client.h"
#include "game/match.h"
#include "proto/carom/network.h"
#include "proto/compress.h"
#include "proto/query.h"
#include "proto/secure/secure_channel.h"
#include "proto/tick_packet.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"

typedef enum Move {
    MOVE_CONTROL,
    MOVE_TICKS,
    MOVE_SNAPSHOT, /* a stream's number, a seat, a part for the table, and the world */
    MOVE_WAIT,
    MOVE_HANG_UP,
    MOVE_COUNT,
} Move;

enum { MOST_STEPS = 64, MOST_TICKS = 400, PLAIN_BYTES = NET_MAX_PACKET_SIZE - 64 };

typedef struct Impostor {
    NetSim *network;
    NetTransport *link;
    NetKeyPair key;
    NetPeer peer;
    Handshake handshake;
    Channel channel;
    bool is_open;
    Client *client;
    Frame frame;
    bool has_frame;
    int64_t now_us;
} Impostor;

static void on_datagram(void *context, NetAddress from, Bytes datagram)
{
    NetServerInfo info = {.protocol = NET_PROTOCOL_VERSION,
                          .simulation_id = fuzz_catalog.simulation_id};
    uint8_t buffer[QUERY_BYTES];
    ByteWriter reply = BYTE_WRITER(buffer);
    query_read_request(datagram, &info.echo);
    query_write_reply(&info, &reply);
    transport_send_datagram(((Impostor *)context)->link, from, written_bytes(&reply));
}

static bool admit(void *context, NetAddress from, uint32_t cookie)
{
    (void)context;
    (void)from;
    (void)cookie;
    return true;
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    (void)address;
    Impostor *server = context;
    server->peer = peer;
    server->is_open = false;
    server->handshake = channel_start_handshake(false, &server->key);
}

static void on_message(void *context, NetPeer peer, NetChannel channel, Bytes bytes)
{
    Impostor *server = context;
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter reply = BYTE_WRITER(buffer);
    if (peer != server->peer || server->is_open ||
        !noise_read(&server->handshake, bytes, &BYTE_WRITER(buffer))) {
        return;
    }
    server->is_open = !noise_write(&server->handshake, (Bytes){0}, &reply);
    if (server->is_open) {
        server->channel = channel_open(&server->handshake);
    } else {
        transport_send(server->link, peer, channel, written_bytes(&reply));
    }
}

static void on_disconnected(void *context, NetPeer peer)
{
    Impostor *server = context;
    server->is_open &= peer != server->peer;
}

static void pass(Impostor *server, uint64_t ticks)
{
    const NetTransportHandler handler = {server,       on_datagram, admit,
                                         on_connected, on_message,  on_disconnected};
    for (; ticks > 0; ticks--) {
        server->now_us += TICK_US;
        net_sim_set_time(server->network, server->now_us);
        client_update(server->client, server->now_us);
        server->has_frame = client_frame(server->client, server->now_us, &server->frame);
        transport_poll(server->link, server->now_us, &handler);
    }
}

static void tell(Impostor *server, const ToClient *message)
{
    channel_send_control(&server->channel, server->link, server->peer, ToClient_fields, message);
}

static void send_snapshot(Impostor *server, ByteReader part)
{
    static uint8_t buffer[2 * MAX_SEED_BYTES];
    ByteWriter packed = BYTE_WRITER(buffer);
    ToClient message = {ToClient_snapshot_tag};
    Snapshot *snapshot = &message.kind.snapshot;
    snapshot->stream = (uint32_t)read_uint(&part, 1);
    snapshot->seat = (uint32_t)read_uint(&part, 1);
    Bytes table = read_part(&part);
    ByteWriter world = with_checksum(part.rest);
    snapshot->table_bytes = table.size > 0 ? (uint32_t)blob_pack(table, &packed) : 0;
    snapshot->world_bytes = (uint32_t)blob_pack(written_bytes(&world), &packed);
    free(world.data);
    tell(server, &message);
    message.which_kind = ToClient_piece_tag;
    Piece_data_t *piece = &message.kind.piece.data;
    for (ByteReader rest = {written_bytes(&packed)}; rest.rest.size > 0; tell(server, &message)) {
        piece->size = (pb_size_t)min_int((int64_t)rest.rest.size, sizeof piece->bytes);
        read_bytes(&rest, piece->bytes, piece->size);
    }
}

static void move(Impostor *server, Move what, Bytes part)
{
    if (what == MOVE_WAIT || !server->is_open) {
        pass(server, read_uint(&(ByteReader){part}, 1));
    } else if (what == MOVE_SNAPSHOT) {
        send_snapshot(server, (ByteReader){part});
    } else if (what == MOVE_HANG_UP) {
        transport_close(server->link, server->peer);
        server->is_open = false;
    } else if (part.size <= PLAIN_BYTES) {
        channel_send(&server->channel, server->link, server->peer,
                     what == MOVE_TICKS ? NET_CHANNEL_UNRELIABLE : NET_CHANNEL_RELIABLE, part);
    }
    pass(server, 1);
}

static Input decide(void *context, const View *view)
{
    (void)context;
    return (Input){(uint16_t)(view->tick * 7 % AXIS_MAX)};
}

static bool trust(void *context, const NetFingerprint *server, Error *error)
{
    (void)context;
    (void)server;
    (void)error;
    return true;
}

void fuzz_run(Bytes input)
{
    Impostor server = {net_sim_create(1, NULL), .key = net_key_generate()};
    server.link = net_sim_transport_create(server.network, net_address_ipv4(1, 1), 16);
    NetTransport *link =
        net_sim_transport_create(server.network, net_address_ipv4(2, 1), NET_CLIENT_PEERS);
    server.client = client_create(&(ClientConfig){link, &fuzz_catalog, server.link->address, "it",
                                                  server.key, .observer = {NULL, trust, decide}},
                                  0);
    pass(&server, 4);
    assert(server.is_open);
    ByteReader script = {input};
    for (int step = 0; step < MOST_STEPS && script.rest.size > 0 && !script.failed &&
                       server.now_us < MOST_TICKS * (int64_t)TICK_US;
         step++) {
        Move what = read_uint(&script, 1) % MOVE_COUNT;
        move(&server, what, read_part(&script));
    }
    const ClientStatus *status = client_status(server.client);
    if (server.has_frame) {
        exercise_frame(status->table, &server.frame, status->seat, &status->roster, &status->links);
    }
    client_free(server.client);
    net_transport_destroy(link);
    net_transport_destroy(server.link);
    net_sim_destroy(server.network);
}

static uint8_t scratch[MAX_SEED_BYTES];

static void add(Move what, const ByteWriter *part)
{
    write_uint(&seed, what, 1);
    write_part(&seed, written_bytes(part));
}

static void add_message(ToClient message)
{
    ByteWriter part = BYTE_WRITER(scratch);
    protobuf_encode(ToClient_fields, &message, &part);
    add(MOVE_CONTROL, &part);
}

static void add_snapshot(const World *world, uint32_t stream, uint32_t seat, bool has_table)
{
    static uint8_t buffer[MAX_SEED_BYTES];
    ByteWriter part = BYTE_WRITER(scratch);
    write_uint(&part, stream | seat << 8, 2);
    write_part(&part, has_table ? world->table->compiled : (Bytes){0});
    Bytes blob = world_export(world, buffer);
    write_bytes(&part, blob.data, blob.size);
    add(MOVE_SNAPSHOT, &part);
}

static void add_ticks(World *world, uint32_t seat, bool has_right_hash)
{
    ConfirmPacket packet = {1, world->match->tick, 6, .margin = {true, world->match->tick, 20}};
    packet.schedule[1] = (Scheduled){SEAT_LEAVE, packet.first + 20};
    for (uint32_t i = 0; i < packet.count; i++) {
        packet.substituted[i] = true;
        packet.ticks[i].seats[1].axis = (uint16_t)(90 * i);
        match_step(world, &packet.ticks[i], &(Events){0});
    }
    packet.hash = has_right_hash ? (uint32_t)snapshot_hash(world_save(world, scratch)) : 0;
    ByteWriter part = BYTE_WRITER(scratch);
    confirm_packet_write(&packet, (StreamShape){world->table->spec.seat_count, seat}, &part);
    add(MOVE_TICKS, &part);
    add(MOVE_WAIT, &(ByteWriter){(uint8_t[]){4}, 1, 1});
}

void fuzz_sow(void)
{
    for (uint32_t i = 0; i <= fuzz_catalog.count; i++) {
        const Table *table = fuzz_catalog.tables[i % fuzz_catalog.count];
        bool is_unknown = i == fuzz_catalog.count;
        uint32_t seat = i == 1 ? NO_SEAT : 0;
        World *world = world_in_play(table, 300);
        const Welcome welcome = {"ROOM", .table_hash = is_unknown ? 1 : table->hash, .place = 1};
        add_message((ToClient){ToClient_welcome_tag, {.welcome = welcome}});
        add_snapshot(world, 1, seat, is_unknown);
        add_message((ToClient){ToClient_roster_tag, {.roster = {2, {"Zoë", "Ada"}, 1, 1}}});
        add_message((ToClient){ToClient_links_tag, {.links = {2, {{40, 1, 1}, {300, 9, 9}}}}});
        add_message((ToClient){ToClient_chat_tag, {.chat = {"Ada", "hi", 1, 1}}});
        add_message((ToClient){ToClient_saved_tag, {.saved = {"1-1", 1}}});
        add_message((ToClient){ToClient_listed_tag, {.listed = {"ROOM", "pong", "classic", 2}}});
        for (int packet = 0; packet < 3; packet++) {
            add_ticks(world, seat, packet < 2);
        }
        add_snapshot(world, 2, seat, false);
        add_message((ToClient){ToClient_farewell_tag, {.farewell = {NET_ERROR_RESTART, "bye"}}});
        add(MOVE_WAIT, &(ByteWriter){(uint8_t[]){6}, 1, 1});
        add_message((ToClient){ToClient_welcome_tag, {.welcome = welcome}});
        add_snapshot(world, 1, seat, is_unknown);
        seed_keep();
        world_free(world);
    }
}
