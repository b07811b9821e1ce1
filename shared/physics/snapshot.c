/* Saving and restoring a world's state, and checking a state that comes from elsewhere. */
#include "check.h"
#include "hash.h"
#include "world.h"

typedef uint64_t Checksum;

static size_t live_size(const PhysWorld *world)
{
    return state_size(world->scenery, world->header->slot_count, world->header->pair_count);
}

uint32_t phys_simulation_version(void)
{
    return STATE_LAYOUT;
}

size_t phys_snapshot_capacity(const PhysWorld *world)
{
    return state_size(world->scenery, world->max_bodies, world->max_pairs) + sizeof(Checksum);
}

uint64_t phys_world_hash(const PhysWorld *world)
{
    return phys_hash(world->header, live_size(world), 0);
}

PhysError phys_world_save(const PhysWorld *world, void *buffer, size_t capacity, size_t *size)
{
    size_t needed = live_size(world);
    if (buffer == NULL || capacity < needed) {
        return PHYS_ERROR_BAD_MEMORY;
    }
    memcpy(buffer, world->header, needed);
    *size = needed;
    return PHYS_OK;
}

PhysError phys_world_export(const PhysWorld *world, void *buffer, size_t capacity, size_t *size)
{
    Checksum checksum = phys_world_hash(world);
    size_t room = capacity > sizeof checksum ? capacity - sizeof checksum : 0;
    PhysError error = phys_world_save(world, buffer, room, size);
    if (error == PHYS_OK) {
        memcpy((uint8_t *)buffer + *size, &checksum, sizeof checksum);
        *size += sizeof checksum;
    }
    return error;
}

/* Checks that the bytes are a state of this world's kind, followed by `trailer` more. */
static PhysError read_header(const PhysWorld *world, const void *bytes, size_t size, size_t trailer,
                             Header *header)
{
    if (bytes == NULL || size < sizeof *header) {
        return PHYS_ERROR_SNAPSHOT_LENGTH;
    }
    memcpy(header, bytes, sizeof *header);
    if (header->layout != STATE_LAYOUT) {
        return PHYS_ERROR_SNAPSHOT_LAYOUT;
    }
    if (memcmp(header->scenery_hash, world->header->scenery_hash, sizeof header->scenery_hash) !=
        0) {
        return PHYS_ERROR_SNAPSHOT_SCENERY;
    }
    if (header->capacity_hash != world->header->capacity_hash) {
        return PHYS_ERROR_SNAPSHOT_CAPACITY;
    }
    if (size != state_size(world->scenery, header->slot_count, header->pair_count) + trailer) {
        return PHYS_ERROR_SNAPSHOT_LENGTH;
    }
    bool fits = header->slot_count <= world->max_bodies && header->pair_count <= world->max_pairs;
    return fits ? PHYS_OK : PHYS_ERROR_SNAPSHOT_CONTENT;
}

static void replace_state(PhysWorld *world, const void *bytes, size_t size)
{
    memcpy(world->header, bytes, size);
    world->event_count = 0;
    world->overflowed = false;
}

PhysError phys_world_restore(PhysWorld *world, const void *snapshot, size_t size)
{
    Header header;
    PhysError error = read_header(world, snapshot, size, 0, &header);
    if (error == PHYS_OK) {
        replace_state(world, snapshot, size);
    }
    return error;
}

/* A state of the right length, at any alignment. */
typedef struct Received {
    const PhysScenery *scenery;
    const uint8_t *bytes;
    Header header;
} Received;

static Body received_body(const Received *state, uint32_t slot)
{
    Body body;
    memcpy(&body, state->bytes + state_size(state->scenery, slot, 0), sizeof body);
    return body;
}

static bool is_all_zeros(const uint8_t *bytes, size_t size)
{
    uint8_t any = 0;
    for (size_t i = 0; i < size; i++) {
        any |= bytes[i];
    }
    return any == 0;
}

static void expect(Check *check, bool holds)
{
    check_that(check, holds, PHYS_ERROR_SNAPSHOT_CONTENT);
}

static void check_received_slot(Check *check, const Received *state, uint32_t slot)
{
    Body body = received_body(state, slot);
    if (body.type == 0) {
        expect(check, is_all_zeros((const uint8_t *)&body, sizeof body));
        expect(check, slot + 1 < state->header.slot_count);
    } else {
        expect(check, body.id % PHYS_MAX_BODIES == slot && body.id >> SLOT_BITS != 0);
        phys_check_body(check, &body);
    }
}

static bool is_received_body(const Received *state, uint32_t slot)
{
    return slot < state->header.slot_count && received_body(state, slot).type != 0;
}

static void check_received_pair(Check *check, const Received *state, uint32_t index)
{
    Pair pair;
    memcpy(&pair, state->bytes + state_size(state->scenery, state->header.slot_count, index),
           sizeof pair);
    expect(check, pair.flags <= (PAIR_SENSOR | PAIR_BEGUN | PAIR_BROKEN));
    check_range(check, pair.normal_impulse, 0, MAX_IMPULSE);
    check_range(check, pair.tangent_impulse, -MAX_IMPULSE, MAX_IMPULSE);
    if (!(pair.flags & PAIR_BROKEN)) {
        expect(check, is_received_body(state, pair.ball) &&
                          received_body(state, pair.ball).type == PHYS_DYNAMIC);
        expect(check, ref_is_body(pair.other) ? is_received_body(state, ref_slot(pair.other))
                                              : pair.other < state->scenery->static_count);
    }
}

static bool is_possible(const Received *state)
{
    Check check = {&state->scenery->tolerance, PHYS_OK};
    expect(&check, state->header.next_serial >= 1 && state->header.next_serial <= MAX_SERIAL);
    phys_check_settings(&check, &state->header.settings);
    const uint8_t *switches = state->bytes + sizeof(Header);
    for (uint32_t bit = state->scenery->switch_count; bit % 32 != 0; bit++) {
        expect(&check, (switches[bit / 8] >> (bit % 8) & 1) == 0);
    }
    for (uint32_t slot = 0; slot < state->header.slot_count; slot++) {
        check_received_slot(&check, state, slot);
    }
    for (uint32_t i = 0; i < state->header.pair_count; i++) {
        check_received_pair(&check, state, i);
    }
    return check.error == PHYS_OK;
}

PhysError phys_world_import(PhysWorld *world, const void *exported, size_t size)
{
    Received state = {.scenery = world->scenery, .bytes = exported};
    Checksum checksum = 0;
    PhysError error = read_header(world, exported, size, sizeof checksum, &state.header);
    if (error != PHYS_OK) {
        return error;
    }
    size -= sizeof checksum;
    memcpy(&checksum, state.bytes + size, sizeof checksum);
    if (checksum != phys_hash(exported, size, 0)) {
        return PHYS_ERROR_SNAPSHOT_CHECKSUM;
    }
    if (!is_possible(&state)) {
        return PHYS_ERROR_SNAPSHOT_CONTENT;
    }
    replace_state(world, exported, size);
    return PHYS_OK;
}
