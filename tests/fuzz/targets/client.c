/* All that a server can send to a client, from behind the encryption. */
#include "base/hash.h"
#include "game/netcode.h"
#include "proto/tick_packet.h"
#include "proto/wire.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/mock_server.h"

enum { PACKET_TICKS = 6, RING_TICKS = 8 };

/* The room that a seed tells the client about. */
typedef struct SeedRoom {
    World *world;
    uint32_t slot; /* the client's */
    uint8_t stream;
    bool is_table_known;
} SeedRoom;

static uint8_t scratch[MAX_SEED_BYTES];

void fuzz_run(Bytes input)
{
    mock_server_run((ByteReader){input});
}

static void add_step(MockStepKind kind, Bytes part)
{
    write_uint(&seed, kind, 1);
    write_part(&seed, part);
}

static void add_wait(uint8_t ticks)
{
    add_step(MOCK_WAIT, (Bytes){&ticks, 1});
}

static void add_wire_message(WireToClient message)
{
    add_step(MOCK_RELIABLE, encoded(WireToClient_fields, &message));
}

static void add_long_message(WireContent content, Bytes bytes)
{
    ByteWriter part = BYTE_WRITER(scratch);
    write_uint(&part, content, 1);
    write_bytes(&part, bytes.data, bytes.size);
    add_step(MOCK_LONG_MESSAGE, written_bytes(&part));
}

static void add_game_message(ToClient message)
{
    add_long_message(WIRE_GAME, encoded(ToClient_fields, &message));
}

static WireSnapshot snapshot_header(const SeedRoom *room)
{
    const Table *table = room->world->table;
    NetPresence presence = netcode_presence(room->world);
    return (WireSnapshot){
        .stream = room->stream,
        .tick = room->world->match->tick,
        .slot = room->slot,
        .slot_count = table->spec.seat_count,
        .occupied = presence.occupied,
        .away = presence.away,
        .level_hash =
            room->is_table_known ? hash_bytes(table->compiled.data, table->compiled.size, 0) : 1,
        .has_level = !room->is_table_known && room->stream == 1,
        .epoch = 1,
        .member_id = 1,
    };
}

/* Starts a stream. The client skips the zeros, as they are in a level that it is not to read. */
static void add_snapshot(SeedRoom *room, size_t zero_count)
{
    static uint8_t buffer[MAX_SEED_BYTES];
    room->stream++;
    WireSnapshot header = snapshot_header(room);
    ByteWriter inputs = BYTE_WRITER(buffer);
    slot_inputs_write(&fuzz_game, (uint8_t[MAX_ROW_SIZE]){0}, header.slot_count, &inputs);
    ByteWriter part = BYTE_WRITER(scratch);
    write_part(&part, encoded(WireSnapshot_fields, &header));
    write_part(&part, written_bytes(&inputs));
    write_part(&part, header.has_level ? room->world->table->compiled : (Bytes){0});
    write_uint(&part, zero_count, 2);
    Bytes state = world_save(room->world, buffer);
    write_bytes(&part, state.data, state.size);
    add_step(MOCK_SNAPSHOT, written_bytes(&part));
}

/* Steps the world through the packet's ticks, and notes their inputs in the ring. */
static void play_ticks(World *world, ConfirmPacket *packet, const InputRing *ring)
{
    for (uint32_t i = 0; i < packet->count; i++) {
        TickInputs inputs = {0};
        inputs.seats[ring->slot_count - 1].axis = (uint16_t)(90 * i);
        memcpy(input_ring_row(ring, packet->first + i), inputs.seats, input_ring_inputs_size(ring));
        packet->substituted[i] = true;
        match_step(world, &inputs, &(Events){0});
    }
}

static void add_ticks(SeedRoom *room, NetChannel channel, bool has_right_hash)
{
    static uint8_t rows[RING_TICKS][MAX_ROW_SIZE];
    World *world = room->world;
    memset(rows, 0, sizeof rows);
    const InputRing ring = {rows[0], RING_TICKS, world->table->spec.seat_count, sizeof(Input),
                            MAX_ROW_SIZE};
    NetTick first = world->match->tick;
    ConfirmPacket packet = {room->stream, first, PACKET_TICKS, .margin = {true, first, 20}};
    packet.schedule[1] = (ScheduledChange){NET_SLOT_LEFT, first + 20};
    play_ticks(world, &packet, &ring);
    packet.hash = has_right_hash ? (uint32_t)snapshot_hash(world_save(world, scratch)) : 0;
    uint8_t buffer[MAX_UNRELIABLE_SIZE];
    ByteWriter writer = BYTE_WRITER(buffer);
    confirm_packet_write(&fuzz_game, &packet, &ring, room->slot, &writer);
    if (channel == NET_CHANNEL_RELIABLE) {
        add_long_message(WIRE_TICKS, written_bytes(&writer));
    } else {
        add_step(MOCK_UNRELIABLE, written_bytes(&writer));
    }
    add_wait(4);
}

static void add_join(SeedRoom *room)
{
    room->stream = 0;
    add_game_message((ToClient){ToClient_welcome_tag, {.welcome = {"ROOM", .resumed = true}}});
    add_snapshot(room, 0);
}

static void add_room_messages(void)
{
    add_wire_message(
        (WireToClient){WireToClient_qualities_tag, {.qualities = {2, {{40, 1, 1}, {300, 9, 9}}}}});
    add_game_message((ToClient){ToClient_roster_tag,
                                {.roster = {2,
                                            {"Zoë", "Ada"},
                                            1,
                                            1,
                                            .members_count = 1,
                                            .members = {{1, "Ada", 1, .vote = 1}},
                                            .has_own = true,
                                            .has_setup = true,
                                            .setup = {"pong", "classic"}}}});
    add_game_message((ToClient){ToClient_tables_tag, {.tables = {0, 1, {{"pong", "classic", 2}}}}});
    add_game_message((ToClient){
        ToClient_result_tag,
        {.result = {1, "pong", "classic", 600, .seats_count = 2,
                    .seats = {{true, .name = "Zoë", .saves = 3}, {true}}, .longest_rally = 5}}});
    add_game_message((ToClient){ToClient_policy_tag, {.policy = {"Be kind", false, 3600}}});
    add_game_message((ToClient){ToClient_refusal_tag, {.refusal = "no"}});
    add_game_message((ToClient){ToClient_chat_tag, {.chat = {"Ada", "hi", 1, 1}}});
    add_game_message((ToClient){ToClient_saved_tag, {.saved = {"1-1", 1, 1, {{0, 1500, 1510}}}}});
    add_game_message((ToClient){ToClient_listed_tag, {.listed = {"ROOM", "pong", "classic", 2}}});
}

/* The snapshot that repairs it has two blocks, between which play goes on. */
static void add_desync(SeedRoom *room)
{
    add_ticks(room, NET_CHANNEL_UNRELIABLE, false);
    add_snapshot(room, SNAPSHOT_BLOCK_SIZE);
    add_wire_message((WireToClient){WireToClient_qualities_tag});
    add_ticks(room, NET_CHANNEL_UNRELIABLE, true);
    add_step(MOCK_NEXT_BLOCK, (Bytes){0});
}

static void add_restart(SeedRoom *room)
{
    add_wire_message(
        (WireToClient){WireToClient_disconnect_tag, {.disconnect = {NET_ERROR_RESTART, "bye"}}});
    add_wait(6);
    add_join(room);
}

/* A change to the protocol must not leave the seeds to be rejected unnoticed. */
static void check_seed(void)
{
    ClientStatus status = mock_server_run((ByteReader){written_bytes(&seed)});
    const NetClientStats *stats = &status.stats;
    assert(status.phase == NET_PHASE_RUNNING && net_drops_total(&stats->drops) == 0);
    assert(stats->hashes_checked == 4 && stats->desyncs == 1 && stats->repairs == 1);
    assert(stats->resumes == 1 && strcmp(status.roster.names[1], "Ada") == 0);
}

void fuzz_write_seeds(void)
{
    for (uint32_t i = 0; i <= fuzz_catalog.count; i++) {
        SeedRoom room = {.world = world_in_play(fuzz_catalog.tables[i % fuzz_catalog.count], 300),
                         .slot = i == 1 ? NET_NO_SLOT : 0,
                         .is_table_known = i < fuzz_catalog.count};
        add_join(&room);
        add_room_messages();
        add_ticks(&room, NET_CHANNEL_UNRELIABLE, true);
        add_ticks(&room, NET_CHANNEL_RELIABLE, true);
        add_desync(&room);
        add_restart(&room);
        check_seed();
        seed_keep();
        world_free(room.world);
    }
}
