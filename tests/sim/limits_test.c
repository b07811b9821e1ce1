/* The limits on a server's crowd and on what is unpacked, at each and just past it. */
#include "base/memory.h"
#include "replay/record.h"
#include "replay/replay.h"
#include "tests/sim/fixture.h"
#include "tests/sim/sim_rogue.h"

#include <sys/resource.h>
#include <zstd.h>

static Rogue *crowd;
static uint32_t crowd_size;

static void open_capped(void)
{
#ifndef IS_INSTRUMENTED /* a sanitizer is several times slower, and reserves terabytes */
    setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60});
    setrlimit(RLIMIT_DATA, &(struct rlimit){512 << 20, 512 << 20});
#endif
    open_sim();
    NetAddress address = sim->config.transport->address;
    net_transport_destroy(sim->config.transport);
    sim->config.transport =
        net_sim_transport_create(sim->network, address, MAX_PLAYERS + SPARE_PEERS);
    sim->config.max_players = sim->config.live.max_rooms = MAX_PLAYERS;
}

static void close_capped(void)
{
    for (uint32_t i = 0; i < crowd_size; i++) {
        sim_rogue_close(&crowd[i]);
    }
    free(crowd);
    close_sim();
}

TestSuite(limits, .init = open_capped, .fini = close_capped);

/* They only shake hands, and so cost little. */
static void gather(uint32_t count, uint32_t first_host, uint32_t hosts, Join join)
{
    crowd = must_allocate(count, sizeof *crowd);
    for (crowd_size = 0; crowd_size < count; crowd_size++) {
        NetAddress address =
            net_address_ipv4(first_host + crowd_size % hosts, (uint16_t)(crowd_size + 1));
        sim_rogue_start(&crowd[crowd_size], sim, address, &join);
    }
    for (int trip = 0; trip < 8; trip++) {
        sim_run(sim, 0.001);
        for (uint32_t i = 0; i < count; i++) {
            rogue_update(&crowd[i], sim->now_us);
        }
    }
}

static void assert_room_for_one(Player *last, const char *limit)
{
    sim_run(sim, 0.1);
    assert_running(last);
    Player *extra = sim_add(sim, &(NetConditions){0});
    NetAddress neighbour = last->config.transport->address;
    neighbour.port = 6000;
    net_sim_set_address(extra->config.transport, neighbour);
    extra->config.join = last->config.join;
    sim_run(sim, 0.1);
    assert_contains(status_of(extra)->error.text, limit);
    assert_running(last);
}

Test(limits, a_server_holds_4000)
{
    gather(3999, 1, 3999, (Join){.mode = "arena"});
    assert_room_for_one(sim_add(sim, &(NetConditions){0}), "limit is 4000 players");
    cr_assert_eq(server_stats(sim->server)->connected_members, 4000);
}

Test(limits, an_address_holds_32)
{
    gather(31, 1, 1, (Join){0});
    Player *last = sim_add(sim, &(NetConditions){0});
    sim_move_to(last, 1, 5000);
    sim_run(sim, 1);
    assert_room_for_one(last, "limit is 32 players from one");
}

Test(limits, a_room_holds_256_spectators)
{
    sim_add(sim, &(NetConditions){0});
    sim_run(sim, 0.1);
    gather(255, 1, 255, (Join){.spectate = true});
    assert_room_for_one(add_spectator(&(NetConditions){0}), "limit is 256 spectators");
}

/* A frame of this many bytes: those given, and then zeros. The caller frees its data. */
static ByteWriter pack(Bytes start, size_t size)
{
    ByteWriter plain = {must_allocate(size, 1), size};
    ByteWriter packed = {must_allocate(ZSTD_compressBound(size), 1), ZSTD_compressBound(size)};
    write_bytes(&plain, start.data, start.size);
    packed.size = ZSTD_compress(packed.data, packed.capacity, plain.data, size, 1);
    free(plain.data);
    return packed;
}

Test(limits, a_replays_record_unpacks_to_1_mib)
{
    Bytes table = sim->catalog.tables[0]->compiled;
    for (size_t size = MAX_RECORD_BYTES; size <= MAX_RECORD_BYTES + 1; size++) {
        enum { HEADER_BYTES = 5 };
        static uint8_t buffer[MAX_RECORD_BYTES + 1];
        ByteWriter plain = BYTE_WRITER(buffer);
        ReplayHeader header = {.primer_bytes = (uint32_t)(size - HEADER_BYTES - table.size)};
        message_write(ReplayHeader_fields, &header, &plain);
        cr_assert_eq(plain.size, HEADER_BYTES);
        write_room(&plain, header.primer_bytes);
        write_bytes(&plain, table.data, table.size);
        ByteWriter packed = pack((Bytes){buffer, plain.size}, size);
        plain.size = 0;
        signature_write(&plain);
        record_write(&plain, RECORD_HEADER, written_bytes(&packed));
        Replay *replay = replay_load(written_bytes(&plain), &(Error){0});
        cr_assert_eq(replay != NULL, size == MAX_RECORD_BYTES);
        replay_free(replay);
        free(packed.data);
    }
}
