/* Saving and restoring a world's state, and checking a state that comes from elsewhere. */
#include "check.h"
#include "hash.h"
#include "record.h"
#include "world.h"

typedef uint64_t Checksum;

static size_t head_size(const PhysWorld *world)
{
    return state_size(world->scenery, 0, 0);
}

static size_t least_size(const PhysWorld *world, uint32_t slots, uint32_t pairs)
{
    return state_size(world->scenery, 0, pairs) + slots * sizeof(BallRecord);
}

static size_t snapshot_size(const PhysWorld *world)
{
    size_t size = state_size(world->scenery, 0, world->header->pair_count);
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        size += record_size_of(&world->bodies[slot]);
    }
    return size;
}

/* Returns the size. */
static size_t write_snapshot(const PhysWorld *world, uint8_t *bytes)
{
    size_t size = head_size(world);
    memcpy(bytes, world->header, size);
    for (const Body *body = world->bodies, *end = body + world->header->slot_count; body < end;
         body++) {
        size += record_write(bytes + size, body);
    }
    uint32_t extra_size = (uint32_t)(size - least_size(world, world->header->slot_count, 0));
    memcpy(bytes + offsetof(Header, extra_size), &extra_size, sizeof extra_size);
    size_t pairs_size = world->header->pair_count * sizeof(Pair);
    memcpy(bytes + size, world_pairs(world), pairs_size);
    return size + pairs_size;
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
    return phys_hash(world->hashed, write_snapshot(world, world->hashed), 0);
}

PhysError phys_world_save(const PhysWorld *world, void *buffer, size_t capacity, size_t *size)
{
    size_t most = state_size(world->scenery, world->header->slot_count, world->header->pair_count);
    if (buffer == NULL || (capacity < most && capacity < snapshot_size(world))) {
        return PHYS_ERROR_BAD_MEMORY;
    }
    *size = write_snapshot(world, buffer);
    return PHYS_OK;
}

PhysError phys_world_export(const PhysWorld *world, void *buffer, size_t capacity, size_t *size)
{
    size_t room = capacity > sizeof(Checksum) ? capacity - sizeof(Checksum) : 0;
    PhysError error = phys_world_save(world, buffer, room, size);
    if (error == PHYS_OK) {
        Checksum checksum = phys_hash(buffer, *size, 0);
        memcpy((uint8_t *)buffer + *size, &checksum, sizeof checksum);
        *size += sizeof checksum;
    }
    return error;
}

/* Whether the records are as long as the header says. The bytes must be that long. */
static bool has_stated_records(const PhysWorld *world, const uint8_t *bytes, const Header *header)
{
    size_t end = least_size(world, header->slot_count, 0) + header->extra_size;
    size_t at = head_size(world);
    uint32_t slot = 0;
    for (; slot < header->slot_count && at + sizeof(BallRecord) <= end; slot++) {
        at += record_size(bytes + at);
    }
    return slot == header->slot_count && at == end;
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
    if (size != (uint64_t)least_size(world, header->slot_count, header->pair_count) +
                    header->extra_size + trailer) {
        return PHYS_ERROR_SNAPSHOT_LENGTH;
    }
    bool fits = header->slot_count <= world->max_bodies && header->pair_count <= world->max_pairs;
    return fits ? PHYS_OK : PHYS_ERROR_SNAPSHOT_CONTENT;
}

static void replace_state(PhysWorld *world, const uint8_t *bytes)
{
    memcpy(world->header, bytes, head_size(world));
    world->header->extra_size = 0;
    bytes += head_size(world);
    for (Body *body = world->bodies, *end = body + world->header->slot_count; body < end; body++) {
        bytes += record_read(bytes, body);
    }
    memcpy(world_pairs(world), bytes, world->header->pair_count * sizeof(Pair));
    world->event_count = 0;
    world->overflowed = false;
}

PhysError phys_world_restore(PhysWorld *world, const void *snapshot, size_t size)
{
    Header header;
    PhysError error = read_header(world, snapshot, size, 0, &header);
    if (error == PHYS_OK && !has_stated_records(world, snapshot, &header)) {
        return PHYS_ERROR_SNAPSHOT_CONTENT;
    }
    if (error == PHYS_OK) {
        replace_state(world, snapshot);
    }
    return error;
}

/* A snapshot of the right length, which is checked from its start on. */
typedef struct Received {
    const PhysScenery *scenery;
    const uint8_t *next;
    Header header;
    uint8_t types[PHYS_MAX_BODIES]; /* of the slots so far */
} Received;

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

static void check_received_slot(Check *check, Received *state, uint32_t slot)
{
    Body body;
    state->next += record_read(state->next, &body);
    state->types[slot] = body.type;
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
    return slot < state->header.slot_count && state->types[slot] != 0;
}

static void check_received_pair(Check *check, Received *state)
{
    Pair pair;
    memcpy(&pair, state->next, sizeof pair);
    state->next += sizeof pair;
    expect(check, pair.flags <= (PAIR_SENSOR | PAIR_BEGUN | PAIR_BROKEN));
    check_range(check, pair.normal_impulse, 0, MAX_IMPULSE);
    check_range(check, pair.tangent_impulse, -MAX_IMPULSE, MAX_IMPULSE);
    if (!(pair.flags & PAIR_BROKEN)) {
        expect(check,
               is_received_body(state, pair.ball) && state->types[pair.ball] == PHYS_DYNAMIC);
        expect(check, ref_is_body(pair.other) ? is_received_body(state, ref_slot(pair.other))
                                              : pair.other < state->scenery->static_count);
    }
}

static bool is_possible(Received *state)
{
    Check check = {&state->scenery->tolerance, PHYS_OK};
    expect(&check, state->header.next_serial >= 1 && state->header.next_serial <= MAX_SERIAL);
    phys_check_settings(&check, &state->header.settings);
    const uint8_t *switches = state->next + sizeof(Header);
    state->next += state_size(state->scenery, 0, 0);
    for (uint32_t bit = state->scenery->switch_count; bit % 32 != 0; bit++) {
        expect(&check, (switches[bit / 8] >> (bit % 8) & 1) == 0);
    }
    for (uint32_t slot = 0; slot < state->header.slot_count; slot++) {
        check_received_slot(&check, state, slot);
    }
    for (uint32_t i = 0; i < state->header.pair_count; i++) {
        check_received_pair(&check, state);
    }
    return check.error == PHYS_OK;
}

PhysError phys_world_import(PhysWorld *world, const void *exported, size_t size)
{
    Received state = {.scenery = world->scenery, .next = exported};
    Checksum checksum = 0;
    PhysError error = read_header(world, exported, size, sizeof checksum, &state.header);
    if (error != PHYS_OK) {
        return error;
    }
    size -= sizeof checksum;
    memcpy(&checksum, state.next + size, sizeof checksum);
    if (checksum != phys_hash(exported, size, 0)) {
        return PHYS_ERROR_SNAPSHOT_CHECKSUM;
    }
    if (!has_stated_records(world, exported, &state.header) || !is_possible(&state)) {
        return PHYS_ERROR_SNAPSHOT_CONTENT;
    }
    replace_state(world, exported);
    return PHYS_OK;
}
