/* All that clients can send to a server: joins, control messages and tick packets. */
#include "proto/tick_packet.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/script.h"

void fuzz_run(Bytes input)
{
    script_play((ByteReader){input}, NULL, NULL, (Bytes){0});
}

static void add_inputs(uint32_t actor, Tick first)
{
    InputPacket packet = {1, first, 20, {{0, 3}, {500, 24}, {508, 192}}};
    uint8_t buffer[MAX_TICK_PACKET_BYTES];
    ByteWriter writer = BYTE_WRITER(buffer);
    input_packet_write(&packet, &writer);
    script_add(ACT_TICKS, actor, written_bytes(&writer));
}

void fuzz_sow(void)
{
    const ToServer messages[] = {
        {ToServer_repair_tag, {.repair = {1, 3}}},
        {ToServer_reception_tag, {.reception = {10, 9}}},
        {ToServer_say_tag, {.say = {"héllo"}}},
        {ToServer_leave_tag},
    };
    for (uint32_t i = 0; i < fuzz_catalog.count; i++) {
        Join join = {.name = "Zoë", .room = "ROOM", .bot_level = 1, .run = 1};
        join.room[0] = i % 2 == 0 ? 'R' : '\0';
        text_copy(join.table, sizeof join.table, fuzz_catalog.tables[i]->spec.name);
        for (uint32_t actor = 0; actor < 3; actor++) {
            join.spectate = actor == 2 && i < 3;
            script_add_message(ACT_JOIN, actor, Join_fields, &join);
            add_inputs(actor, 2 * actor);
        }
        script_add_message(ACT_JOIN, 3, Join_fields, &(Join){.list_rooms = true});
        script_add_wait(40);
        for (size_t kind = 0; kind < COUNT_OF(messages); kind++) {
            script_add_message(ACT_CONTROL, 0, ToServer_fields, &messages[kind]);
        }
        script_add(i % 2 == 0 ? ACT_RESTART : ACT_HANG_UP, 1, (Bytes){0});
        script_add_message(ACT_JOIN, 1, Join_fields, &(Join){.resume_room = "ROOM", .run = 1});
        script_add_wait(10);
        seed_keep();
    }
}
