/* The sync test: plays a game alone, and rolls a second state back at every tick. */
#include "base/scalar.h"
#include "netcode/desync_report.h"
#include "proto/common/failure.h"
#include "proto/input_codec.h"

enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_ROLLBACK_TICKS = 8,
    HOLD_INPUT_TICKS = 4, /* on average */
    DECODE_TRIES = 16,
};

/* The first run, at one tick. */
typedef struct SavedTick {
    Buffer saved;
    NetPresence presence;
} SavedTick;

typedef struct SyncTest {
    const NetSyncTestDef *def;
    GameSpec game;
    Simulation simulation;
    void *first;  /* only ever goes forward */
    void *second; /* is rolled back */
    NetTick now;
    NetPresence presence;
    InputRing inputs;
    SavedTick *ticks; /* a ring as long as `inputs` */
    Buffer second_saved;
    CodecMemory written[NET_MAX_SLOTS], read[NET_MAX_SLOTS];
    uint32_t random;
    NetDesync desync;
    NetFailure failure;
} SyncTest;

NetSyncTestDef net_sync_test_def(const NetGame *game, uint32_t slot_count)
{
    return (NetSyncTestDef){
        .game = game,
        .start.level.slot_count = slot_count,
        .ticks = game != NULL ? DEFAULT_SECONDS * game->ticks_per_second : 0,
        .rollback_ticks = DEFAULT_ROLLBACK_TICKS,
    };
}

static SavedTick *saved_tick(const SyncTest *test, NetTick tick)
{
    return &test->ticks[tick & (test->inputs.capacity - 1)];
}

/* Random bytes go through the game's codec, if it has one, as a client's would. */
static void randomize_input(SyncTest *test, void *input)
{
    const NetGame *def = &test->game.def;
    for (int try = 0; try < DECODE_TRIES; try++) {
        uint8_t noise[MAX_CODED_INPUT_SIZE];
        for (size_t i = 0; i < sizeof noise; i++) {
            noise[i] = (uint8_t)random_next(&test->random);
        }
        NetBits bits = {.in.rest = {noise, sizeof noise}};
        CodecMemory decoded = {0};
        if (def->read_input != NULL) {
            input_codec_read(&test->game, &bits, &(CodecMemory){0}, decoded.bytes);
        }
        if (!bits.in.failed) {
            memcpy(input, def->read_input != NULL ? decoded.bytes : noise, def->input_size);
            return;
        }
    }
}

static bool check_codec(SyncTest *test, uint32_t slot, const void *input)
{
    uint8_t coded[MAX_CODED_INPUT_SIZE];
    NetBits out = {.out = BYTE_WRITER(coded)};
    input_codec_write(&test->game, &out, &test->written[slot], input);
    write_bits_end(&out);
    NetBits in = {.in.rest = written_bytes(&out.out)};
    CodecMemory decoded = {0};
    input_codec_read(&test->game, &in, &test->read[slot], decoded.bytes);
    return (!out.out.failed && read_bits_to_end(&in) &&
            memcmp(decoded.bytes, input, test->game.def.input_size) == 0) ||
           failure_set(&test->failure, NET_ERROR_BAD_DEFINITION,
                       "at tick %u, NetGame.read_input did not give back the input that "
                       "write_input was given for slot %u",
                       test->now, slot);
}

/* A free slot fills within about half a second, and a player stays for some seconds. */
static NetSlotChange choose_change(SyncTest *test, uint32_t slot)
{
    uint32_t rate = test->game.def.ticks_per_second;
    if (!slot_is_in(test->presence.occupied, slot)) {
        return random_below(&test->random, rate / 2) == 0 ? NET_SLOT_JOINED : NET_SLOT_UNCHANGED;
    }
    if (slot_is_in(test->presence.away, slot) && random_below(&test->random, rate / 2) == 0) {
        return NET_SLOT_BACK;
    }
    uint32_t draw = random_below(&test->random, 12 * rate);
    return draw <= NET_SLOT_AWAY ? draw : NET_SLOT_UNCHANGED;
}

static bool choose_inputs(SyncTest *test)
{
    const NetSyncTestDef *def = test->def;
    InputRing *inputs = &test->inputs;
    input_ring_repeat(inputs, test->now);
    *input_ring_interruption(inputs, test->now) =
        random_below(&test->random, 30 * test->game.def.ticks_per_second) == 0;
    for (uint32_t slot = 0; slot < inputs->slot_count; slot++) {
        void *input = input_ring_input(inputs, test->now, slot);
        input_ring_changes(inputs, test->now)[slot] = (uint8_t)choose_change(test, slot);
        if (def->input != NULL) {
            def->input(def->context, test->first, slot, input);
        } else if (random_below(&test->random, HOLD_INPUT_TICKS) == 0) {
            randomize_input(test, input);
        }
        if (!check_codec(test, slot, input)) {
            return false;
        }
    }
    return true;
}

static bool save_first(SyncTest *test)
{
    SavedTick *tick = saved_tick(test, test->now);
    tick->presence = test->presence;
    return simulation_save(&test->simulation, test->first, &tick->saved, &test->failure);
}

static bool validate_first(SyncTest *test)
{
    Bytes saved = buffer_bytes(&saved_tick(test, test->now)->saved);
    NetFailure *failure = &test->failure;
    return simulation_validate(&test->simulation, test->second, saved, failure) ||
           failure_set(failure, failure->error, "at tick %u, %s", test->now, failure->text);
}

/* `occasion` says what the second state has just been through. */
static bool compare_second(SyncTest *test, NetTick tick, const char *occasion)
{
    Bytes correct = buffer_bytes(&saved_tick(test, tick)->saved);
    Bytes actual;
    if (!simulation_peek(&test->simulation, test->second, &test->second_saved, &actual,
                         &test->failure)) {
        return false;
    }
    if (actual.size == correct.size && memcmp(actual.data, correct.data, actual.size) == 0) {
        return true;
    }
    NetDesync *desync = &test->desync;
    *desync =
        (NetDesync){tick, (uint32_t)saved_state_hash(actual), (uint32_t)saved_state_hash(correct)};
    simulation_load(&test->simulation, test->first, correct);
    desync_report_compare(desync, &test->simulation, (ComparedState){test->second, actual},
                          (ComparedState){test->first, correct});
    const NetDifference *first = &desync->differences[0];
    return failure_set(&test->failure, NET_ERROR_NOT_DETERMINISTIC,
                       "the game is not deterministic: at tick %u, %s is %.10g after %s, and was "
                       "%.10g before; the first saved byte that differs is at offset %zu",
                       tick, first->name, first->actual, occasion, first->correct, desync->offset);
}

static bool roll_back_second(SyncTest *test)
{
    uint32_t depth =
        (uint32_t)min_int(test->def->rollback_ticks, test->now - test->def->start.tick);
    NetTick tick = test->now - depth;
    NetPresence presence = saved_tick(test, tick)->presence;
    simulation_load(&test->simulation, test->second, buffer_bytes(&saved_tick(test, tick)->saved));
    bool is_same = compare_second(test, tick, "a load");
    for (; is_same && tick != test->now; tick++) {
        simulation_step(&test->simulation, test->second, tick, input_ring_row(&test->inputs, tick),
                        &presence, NULL);
        is_same = compare_second(test, tick + 1, "a rollback");
    }
    return is_same;
}

static bool play_tick(SyncTest *test)
{
    if (!choose_inputs(test)) {
        return false;
    }
    simulation_step(&test->simulation, test->first, test->now,
                    input_ring_row(&test->inputs, test->now), &test->presence, NULL);
    test->now++;
    return save_first(test) && validate_first(test) && roll_back_second(test);
}

static bool set_up(SyncTest *test)
{
    const NetSyncTestDef *def = test->def;
    const NetAllocator *allocator = &def->allocator;
    NetFailure *failure = &test->failure;
    if (!game_spec_init(&test->game, def->game, failure) ||
        !simulation_init(&test->simulation, &test->game, allocator, &def->start.level, failure)) {
        return false;
    }
    if (def->rollback_ticks < 1 || def->rollback_ticks > test->game.max_behind_ticks) {
        return failure_set(failure, NET_ERROR_BAD_DEFINITION,
                           "NetSyncTestDef.rollback_ticks is %u, and must be 1 to %u",
                           def->rollback_ticks, test->game.max_behind_ticks);
    }
    uint32_t capacity = power_of_two_above(def->rollback_ticks);
    test->ticks = allocator_take(allocator, capacity, sizeof *test->ticks);
    if (test->ticks == NULL || !input_ring_init(&test->inputs, allocator, &test->game,
                                                def->start.level.slot_count, capacity)) {
        return failure_no_memory(failure);
    }
    input_ring_set_idle(&test->inputs, &test->game, test->now - 1);
    test->first = simulation_start_state(&test->simulation, &def->start, failure);
    test->second = test->first != NULL ? simulation_create_state(&test->simulation, failure) : NULL;
    return test->second != NULL && save_first(test) && validate_first(test);
}

static void tear_down(SyncTest *test)
{
    const NetAllocator *allocator = &test->def->allocator;
    simulation_destroy_state(&test->simulation, test->first);
    simulation_destroy_state(&test->simulation, test->second);
    for (uint32_t i = 0; test->ticks != NULL && i < test->inputs.capacity; i++) {
        buffer_release(&test->ticks[i].saved, allocator);
    }
    allocator_release(allocator, test->ticks);
    buffer_release(&test->second_saved, allocator);
    input_ring_release(&test->inputs, allocator);
    simulation_release(&test->simulation);
}

NetError net_sync_test(const NetSyncTestDef *def, NetDesync *desync, NetFailure *failure)
{
    SyncTest test = {
        .def = def, .now = def->start.tick, .presence = def->start.presence, .random = def->seed};
    if (allocator_check(&def->allocator, &test.failure)) {
        bool is_passing = set_up(&test);
        for (uint32_t i = 0; is_passing && i < def->ticks; i++) {
            is_passing = play_tick(&test);
        }
        tear_down(&test);
    }
    if (desync != NULL) {
        *desync = test.desync;
    }
    if (failure != NULL) {
        *failure = test.failure;
    }
    return test.failure.error;
}
