#include "game/golden.h"
#include "game/mode_list.h"
#include "game/netcode.h"
#include "netcode/client/rollback.h"
#include "proto/carom/limits.h"
#include "tests/unit/fixture.h"

#include <inttypes.h>

TestSuite(world, .init = open_pong, .fini = close_world);

enum { RUN_TICKS = 45 * TICKS_PER_SECOND };

typedef struct StraightRun {
    TickInputs inputs[RUN_TICKS];
    uint64_t hashes[RUN_TICKS + 1];
    Events events[RUN_TICKS + 1]; /* of the step that led to each tick */
} StraightRun;

static void play_straight(StraightRun *run)
{
    Script script = {.random = 5};
    uint32_t counts[EVENT_KIND_COUNT] = {0};
    run->hashes[0] = hash_of(world);
    for (Tick tick = 0; tick < RUN_TICKS; tick++) {
        run->inputs[tick] = script_next(&script, world);
        match_step(world, &run->inputs[tick], &run->events[tick + 1]);
        run->hashes[tick + 1] = hash_of(world);
        for (uint32_t i = 0; i < run->events[tick + 1].count; i++) {
            counts[run->events[tick + 1].items[i].kind]++;
        }
    }
    cr_assert(counts[EVENT_BALL_TOUCH] >= 3 && counts[EVENT_SCORE] >= 1,
              "the run must have rallies and goals");
}

static bool matches_run(const Rollback *rollback, const StraightRun *run, Tick tick)
{
    Events events = netcode_events(rollback_events(rollback, tick));
    return snapshot_hash(buffer_bytes(&rollback_record(rollback, tick)->saved)) ==
               run->hashes[tick] &&
           events.count == run->events[tick].count &&
           memcmp(events.items, run->events[tick].items, events.count * sizeof(Event)) == 0;
}

/* As if a packet had brought the run's inputs for `count` ticks. */
static void confirm(InputHistory *history, const StraightRun *run, Tick first, uint32_t count)
{
    InputRing *ring = &history->incoming;
    for (Tick tick = first; tick < first + count; tick++) {
        memcpy(input_ring_row(ring, tick), run->inputs[tick].seats, input_ring_inputs_size(ring));
        memcpy(input_ring_changes(ring, tick), run->inputs[tick].commands, ring->slot_count);
        *input_ring_interruption(ring, tick) = run->inputs[tick].interrupts != 0;
    }
    input_history_confirm(history, &(ConfirmPacket){.first = first, .count = count});
}

Test(world, rolling_back_at_every_tick_by_every_depth_equals_the_straight_run, LONG_TEST)
{
    static StraightRun run;
    static const NetAllocator heap;
    const NetGame def = netcode_game(1);
    const NetLevel level = netcode_level(world->table);
    GameSpec game;
    Simulation simulation;
    InputHistory history;
    Rollback rollback;
    cr_assert(game_spec_init(&game, &def, NULL) &&
              simulation_init(&simulation, &game, &heap, &level, NULL) &&
              input_history_init(&history, &game, &heap, level.slot_count) &&
              rollback_init(&rollback, &simulation, NULL));
    uint8_t start[SNAPSHOT_ROOM];
    Bytes at_tick = world_save(world, start);
    play_straight(&run);

    for (Tick tick = 0; tick + game.max_lead_ticks <= RUN_TICKS; tick++) {
        const Input wrong[2] = {{AXIS_MAX - run.inputs[tick].seats[0].axis, 1}};
        for (uint32_t depth = 1; depth <= game.max_lead_ticks; depth++) {
            rollback_restart(&rollback, tick, (NetPresence){0}, at_tick);
            input_history_start(&history, NET_NO_SLOT, tick, wrong);
            while (rollback.now != tick + depth) {
                rollback_advance(&rollback, &history);
            }
            confirm(&history, &run, tick, depth);
            uint32_t rolled_back = 0;
            require(rollback_correct(&rollback, &history, &rolled_back) && rolled_back == depth,
                    "tick %u: no rollback of %u", tick, depth);
            require(matches_run(&rollback, &run, tick + depth), "tick %u, depth %u", tick, depth);
        }
        at_tick = world_save(rollback_state_at(&rollback, tick + 1), start);
    }
    rollback_release(&rollback);
    input_history_release(&history);
    simulation_release(&simulation);
}

Test(world, each_mode_plays_its_golden_match)
{
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        const Mode *mode = mode_at(i);
        uint64_t hash = golden_match(catalog_find(&catalog, mode->name, ""), GOLDEN_TICKS);
        cr_expect_eq(hash, mode->golden_hash,
                     "if %s was meant to change, its golden_hash is now 0x%016" PRIX64, mode->name,
                     hash);
    }
}

static void play_a_while(void)
{
    Script script = {.random = 1};
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        TickInputs inputs = script_next(&script, world);
        match_step(world, &inputs, &(Events){0});
    }
}

static void count_difference(void *context, const PhysDifference *difference)
{
    *(int *)context += difference->field[0] != '\0';
}

Test(world, any_changed_byte_changes_the_hash_and_is_named)
{
    play_a_while();
    World *other = world_create(world->table, &(MatchSettings){0});
    uint8_t bytes[SNAPSHOT_ROOM];
    Bytes snapshot = world_save(world, bytes);
    size_t physics = 4 + world->rules_size;
    size_t refused = 0;
    for (size_t i = 4; i < snapshot.size; i++) {
        bytes[i] ^= 1;
        if (phys_world_restore(other->physics, bytes + physics, snapshot.size - physics) ==
            PHYS_OK) {
            world_restore(other, snapshot);
            int differences = 0;
            world_compare(world, other, count_difference, &differences);
            cr_assert(differences == 1 && hash_of(other) != hash_of(world), "byte %zu", i);
        } else {
            refused++;
        }
        bytes[i] ^= 1;
    }
    /* Only the physics' header, and the two bytes of a body that give its record's length. */
    cr_assert_leq(refused, 24 + 2 * phys_world_bodies(world->physics, NULL, 0));
    world_free(other);
}

static void try_damaged_blobs(void)
{
    play_a_while();
    uint8_t good[SNAPSHOT_ROOM];
    uint8_t bad[SNAPSHOT_ROOM];
    Bytes blob = world_export(world, good);
    uint64_t hash = hash_of(world);
    uint32_t random = 9;
    int accepted = 0;
    for (size_t size = 0; size < blob.size; size++) {
        require(world_import(world, (Bytes){good, size}) != NULL && hash_of(world) == hash,
                "cut at %zu", size);
    }
    for (int round = 0; round < 1500; round++) {
        cr_assert_null(world_import(world, blob));
        memcpy(bad, good, blob.size);
        bad[random_below(&random, 4 + world->rules_size)] = (uint8_t)random_next(&random);
        if (world_import(world, (Bytes){bad, blob.size}) != NULL) {
            require(hash_of(world) == hash, "a refused blob changed the world");
            continue;
        }
        accepted++;
        for (int tick = 0; tick < 100; tick++) {
            match_step(world, &(TickInputs){0}, &(Events){0});
        }
        view_of_world(world, &(View){0});
    }
    cr_assert(accepted > 200 && accepted < 1450, "%d accepted", accepted);
}

Test(world, a_received_blob_is_refused_whole_or_safe_to_play)
{
    for (uint32_t i = 0; i < catalog.count; i++) {
        world_free(world);
        world = world_create(catalog.tables[i], &(MatchSettings){0});
        try_damaged_blobs();
    }
}
