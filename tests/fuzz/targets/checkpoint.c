/* A stored room: a table's number, a Checkpoint, a StoredLobby and a world. Its players then come
 * back. */
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/script.h"

static ScriptStats restore_and_run(Bytes input)
{
    ScriptStats stats = {0};
    ByteReader reader = {input};
    SavedRoom room = {read_table(&reader)};
    if (protobuf_decode(Checkpoint_fields, read_part(&reader), &room.checkpoint)) {
        room.lobby = read_part(&reader);
        ByteWriter world = with_checksum(read_part(&reader));
        room.world = written_bytes(&world);
        stats = script_run(reader, &room);
        free(world.data);
    }
    return stats;
}

void fuzz_run(Bytes input)
{
    restore_and_run(input);
}

static Checkpoint checkpoint_of(const World *world, uint64_t simulation_id)
{
    Checkpoint checkpoint = {.room_id = 1,
                             .code = "ROOM",
                             .simulation_id = simulation_id,
                             .tick = world->match->tick,
                             .match_number = 2,
                             .phase = PHASE_PLAY,
                             .phase_ticks = 100,
                             .winner = NO_SEAT,
                             .turn = 1,
                             .high_score = 9,
                             .score_limit = 5,
                             .bot_level = 1,
                             .seats_count = (pb_size_t)world->table->spec.seat_count};
    for (uint32_t i = 0; i < 2; i++) {
        StoredSeat *seat = &checkpoint.seats[i];
        *seat =
            (StoredSeat){OCCUPANT_PERSON, 3, 1, 2, true, .key.size = NET_KEY_SIZE, .name = "Ada"};
        memcpy(seat->key.bytes, script_client_key(i).public_key.bytes, NET_KEY_SIZE);
    }
    return checkpoint;
}

static Bytes lobby_of(const Checkpoint *checkpoint)
{
    static StoredLobby lobby;
    lobby = (StoredLobby){.members_count = 3,
                          .guests_count = 1,
                          .guests = {{.key.size = NET_KEY_SIZE, .wins = 2}},
                          .chat_count = 1,
                          .chat = {{"Ada", "hi", .number = 1}},
                          .arrivals = 3,
                          .host = 1,
                          .has_setup = true,
                          .setup = {"duel", "ridge", 1},
                          .has_match = true,
                          .match = {2, "pong", "classic", .seats_count = checkpoint->seats_count},
                          .lines_said = 1,
                          .is_under_way = true};
    for (uint32_t i = 0; i < lobby.members_count; i++) {
        StoredMember *member = &lobby.members[i];
        *member = (StoredMember){.key.size = NET_KEY_SIZE,
                                 .place = i + 1,
                                 .has_shown = true,
                                 .shown = {i + 1, "Ada", i < 2 ? i : NO_SEAT, true}};
        memcpy(member->key.bytes, script_client_key(i).public_key.bytes, NET_KEY_SIZE);
        lobby.match.seats[i] = (ResultSeat){true, .key.size = NET_KEY_SIZE, .name = "Ada"};
        memcpy(lobby.match.seats[i].key.bytes, member->key.bytes, NET_KEY_SIZE);
    }
    return encoded(StoredLobby_fields, &lobby);
}

/* Each table is in a seed of this build, and in one of 1.0, which has no lobby. */
void fuzz_write_seeds(void)
{
    static uint8_t buffer[MAX_SEED_BYTES];
    for (uint32_t i = 0; i < 2 * fuzz_catalog.count; i++) {
        bool is_same_build = i < fuzz_catalog.count;
        World *world = world_in_play(fuzz_catalog.tables[i % fuzz_catalog.count], 300);
        Checkpoint checkpoint =
            checkpoint_of(world, is_same_build ? fuzz_catalog.simulation_id : 1);
        write_uint(&seed, i, 1);
        write_part(&seed, encoded(Checkpoint_fields, &checkpoint));
        write_part(&seed, is_same_build ? lobby_of(&checkpoint) : (Bytes){0});
        write_part(&seed, is_same_build ? world_export(world, buffer) : (Bytes){0});
        script_add_join(0, &(WireJoin){.is_automatic = true}, &(Join){.resume_room = "ROOM"});
        script_add_wait(140);
        assert(restore_and_run(written_bytes(&seed)).resumes == 1);
        seed_keep();
        world_free(world);
    }
}
