/* All that clients can send to a server: joins, reliable messages and input packets. */
#include "base/hash.h"
#include "proto/tick_packet.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/script.h"

void fuzz_run(Bytes input)
{
    script_run((ByteReader){input}, NULL);
}

static void add_inputs(uint32_t client)
{
    Input inputs[4] = {{0, 3}, {500, 24}, {508, 192}, {517, 192}};
    const InputRing ring = {(uint8_t *)inputs, COUNT_OF(inputs), 1, sizeof(Input), sizeof(Input)};
    const InputPacket packet = {.stream = 1, .skipped = client, .count = 20};
    uint8_t buffer[MAX_UNRELIABLE_SIZE];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&fuzz_game, &packet, &ring, &writer);
    script_add(STEP_UNRELIABLE, client, written_bytes(&writer));
}

static Join request_for(const Table *table, const char *room)
{
    Join request = {.name = "Zoë", .bot_level = 1};
    text_copy(request.room, sizeof request.room, room);
    text_copy(request.table, sizeof request.table, table->spec.name);
    return request;
}

/* Three clients join and send inputs, of whom the second knows the table. A fourth lists rooms. */
static void add_joins(const Table *table, Join request, bool has_spectator)
{
    WireJoin join = {.run = 1,
                     .known_levels = {hash_bytes(table->compiled.data, table->compiled.size, 0)}};
    for (uint32_t client = 0; client < 3; client++) {
        request.spectate = client == 2 && has_spectator;
        join.known_levels_count = client == 1;
        script_add_join(client, &join, &request);
        add_inputs(client);
    }
    script_add_join(3, &(WireJoin){.password = "secret"}, &(Join){.list_rooms = true});
}

static void add_messages(void)
{
    const WireToServer messages[] = {
        {WireToServer_progress_tag, {.progress = {1, 100}}},
        {WireToServer_repair_tag, {.repair = {1, 30}}},
        {WireToServer_reception_tag, {.reception = {10, 9}}},
    };
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        script_add(STEP_RELIABLE, 0, encoded(WireToServer_fields, &messages[i]));
    }
    script_add(STEP_GAME_MESSAGE, 0,
               encoded(ToServer_fields, &(ToServer){ToServer_say_tag, {.say = {"héllo"}}}));
    script_add(STEP_RELIABLE, 1,
               encoded(WireToServer_fields, &(WireToServer){WireToServer_leave_tag}));
}

/* Seeds for the lobby, in which the first client is the host. */
static void add_commands(void)
{
    const ToServer commands[] = {
        {ToServer_setup_tag, {.setup = {"arena", "", 3, 1, 2}}},
        {ToServer_lock_tag, {.lock = true}},
        {ToServer_typing_tag, {.typing = true}},
        {ToServer_sit_tag, {.sit = false}},
        {ToServer_sit_tag, {.sit = true}},
        {ToServer_back_tag, {.back = true}},
        {ToServer_ready_tag, {.ready = true}},
        {ToServer_start_tag, {.start = true}},
        {ToServer_pause_tag, {.pause = true}},
        {ToServer_vote_tag, {.vote = "orchard"}},
        {ToServer_vote_out_tag, {.vote_out = 2}},
        {ToServer_sanction_tag, {.sanction = {3, SANCTION_MUTE, 60}}},
        {ToServer_remove_tag, {.remove = 3}},
        {ToServer_hand_over_tag, {.hand_over = 2}},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        script_add(STEP_GAME_MESSAGE, 0, encoded(ToServer_fields, &commands[i]));
        script_add_wait(commands[i].which_kind == ToServer_start_tag ? 200 : 2);
    }
}

/* A change to the protocol must not leave the seeds to be rejected unnoticed. The inputs and
 * the repair are for the first stream, which only a room that waits in its lobby keeps. */
static void check_seed(bool is_private)
{
    ScriptStats stats = script_run((ByteReader){written_bytes(&seed)}, NULL);
    assert(stats.drops == 0 && stats.resumes == 1);
    assert(!is_private || (stats.accepted_inputs > 0 && stats.repairs == 1));
}

void fuzz_write_seeds(void)
{
    for (uint32_t i = 0; i < fuzz_catalog.count; i++) {
        Join request = request_for(fuzz_catalog.tables[i], i % 2 == 0 ? "ROOM" : "");
        add_joins(fuzz_catalog.tables[i], request, i < 3);
        script_add_wait(40);
        add_messages();
        script_add(i % 2 == 0 ? STEP_RESTART : STEP_DISCONNECT, 0, (Bytes){0});
        text_copy(request.resume_room, sizeof request.resume_room, request.room);
        script_add_join(0, &(WireJoin){.run = 1, .is_automatic = true}, &request);
        script_add_wait(10);
        check_seed(request.room[0] != '\0');
        seed_keep();
    }
    for (int is_private = 0; is_private < 2; is_private++) {
        const Table *table = fuzz_catalog.tables[0];
        add_joins(table, request_for(table, is_private ? "ROOM" : ""), false);
        add_commands();
        script_add(STEP_RESTART, 0, (Bytes){0});
        script_add_join(3, &(WireJoin){0}, &(Join){.has_question = true});
        seed_keep();
    }
}
