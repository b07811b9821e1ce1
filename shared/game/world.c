#include "game/world.h"

#include "base/hash.h"
#include "base/prefetch.h"

#include <assert.h>
#include <stdlib.h>

/* clang-format off */
#define MATCH_FIELDS(F, T) \
    F(T, tick, 0, UINT32_MAX) \
    F(T, random, 0, UINT32_MAX) \
    F(T, number, 0, UINT32_MAX) \
    F(T, phase_ticks, 0, UINT32_MAX) \
    F(T, score_limit, 0, MAX_SCORE_LIMIT) \
    F(T, high_score, 0, UINT32_MAX) \
    F(T, lineup, 0, UINT16_MAX) \
    F(T, pause_ticks, 0, PAUSE_TICKS) \
    F(T, rescues, 0, UINT16_MAX) \
    F(T, bot_count, 0, MAX_SEATS) \
    F(T, is_warm_up, 0, 1) \
    F(T, phase, 0, PHASE_RESULT) \
    F(T, winner, 0, NO_SEAT)
#define SEAT_FIELDS(F, T) \
    F(T, score, 0, UINT32_MAX) \
    F(T, input.axis, 0, AXIS_MAX) \
    F(T, input.buttons, 0, (1 << BUTTONS_BITS) - 1) \
    F(T, wins, 0, UINT16_MAX) \
    F(T, skill, 0, SKILL_HARD) \
    F(T, occupant, 0, OCCUPANT_STAND_IN)
#define BALL_FIELDS(F, T) \
    F(T, body.value, 0, UINT32_MAX) \
    F(T, anchor.x, -1e7, 1e7) \
    F(T, anchor.y, -1e7, 1e7) \
    F(T, owner, 0, NO_SEAT) \
    F(T, hits, 0, UINT16_MAX) \
    F(T, idle_ticks, 0, UINT16_MAX) \
    F(T, still_ticks, 0, UINT16_MAX) \
    F(T, carrier, 0, MAX_ELEMENTS) \
    F(T, carry_ticks, 0, UINT16_MAX) \
    F(T, along, -1e8, 1e8) \
    F(T, speed, -1e5, 1e5)
#define MOVER_FIELDS(F, T) \
    F(T, body.value, 0, UINT32_MAX) \
    F(T, ticks, 0, TICKS_PER_SECOND)
#define LAMP_FIELDS(F, T) \
    F(T, is_lit, 0, 1) \
    F(T, flash_ticks, 0, FLASH_TICKS) \
    F(T, reset_ticks, 0, UINT16_MAX)
/* clang-format on */

DEFINE_FIELD_TABLE(match_layout, Match, MATCH_FIELDS);
DEFINE_FIELD_TABLE(seat_layout, Seat, SEAT_FIELDS);
DEFINE_FIELD_TABLE(ball_layout, Ball, BALL_FIELDS);
DEFINE_FIELD_TABLE(mover_layout, Mover, MOVER_FIELDS);
DEFINE_FIELD_TABLE(lamp_layout, Lamp, LAMP_FIELDS);

typedef uint32_t RulesLength;

/* Of the physics, whose state and most used scratch come first. */
enum { MAX_PREFETCHED_BYTES = 2048 };

uint64_t world_layout_hash(const Mode *mode, uint64_t seed)
{
    const FieldTable *layouts[] = {&match_layout, &seat_layout, &ball_layout,
                                   &mover_layout, &lamp_layout, mode->state};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        seed = field_table_hash(layouts[i], seed);
    }
    return seed;
}

static void add_section(World *world, SectionId id, const char *name, const FieldTable *layout,
                        uint32_t count)
{
    world->sections[id] = (Section){name, layout, world->rules_size, count};
    world->rules_size += layout->size * count;
}

static void *section_start(const World *world, SectionId id)
{
    return world->rules + world->sections[id].offset;
}

static bool create_rules(World *world)
{
    const TableSpec *spec = &world->table->spec;
    add_section(world, SECTION_MATCH, "match", &match_layout, 1);
    add_section(world, SECTION_SEATS, "seats", &seat_layout, spec->seat_count);
    add_section(world, SECTION_BALLS, "balls", &ball_layout, spec->mode->max_balls);
    add_section(world, SECTION_MOVERS, "movers", &mover_layout, world->table->mover_count);
    add_section(world, SECTION_LAMPS, "lamps", &lamp_layout, world->table->lamp_count);
    add_section(world, SECTION_MODE, spec->mode->name, spec->mode->state, 1);
    world->rules = calloc(1, world->rules_size);
    if (world->rules == NULL) {
        return false;
    }
    world->match = section_start(world, SECTION_MATCH);
    world->seats = section_start(world, SECTION_SEATS);
    world->balls = section_start(world, SECTION_BALLS);
    world->movers = section_start(world, SECTION_MOVERS);
    world->lamps = section_start(world, SECTION_LAMPS);
    world->mode_state = section_start(world, SECTION_MODE);
    return true;
}

static bool create_physics(World *world, uint32_t seed)
{
    uint32_t balls = world->table->spec.mode->max_balls;
    PhysWorldDef def = phys_world_def(world->table->scenery);
    def.max_bodies = balls + world->table->mover_count;
    def.max_pairs = 6 * balls + 4;
    def.max_work = MAX_PHYSICS_WORK;
    def.settings.seed = seed;
    size_t size = 0;
    void *memory = phys_world_size(&def, &size) == PHYS_OK ? malloc(size) : NULL;
    if (phys_world_init(&def, memory, size, &world->physics) != PHYS_OK) {
        free(memory);
        return false;
    }
    world->physics_size = size;
    return true;
}

World *world_allocate(const Table *table, uint32_t seed)
{
    World *world = calloc(1, sizeof *world);
    if (world == NULL) {
        return NULL;
    }
    world->table = table;
    if (!create_rules(world) || !create_physics(world, seed)) {
        world_free(world);
        return NULL;
    }
    return world;
}

void world_free(World *world)
{
    if (world != NULL) {
        free(world->physics);
        free(world->rules);
        free(world);
    }
}

void world_prefetch(const World *world)
{
    prefetch_bytes(world->rules, world->rules_size);
    prefetch_bytes(world->physics,
                   (size_t)min_int((int64_t)world->physics_size, MAX_PREFETCHED_BYTES));
}

static size_t physics_offset(const World *world)
{
    return sizeof(RulesLength) + world->rules_size;
}

size_t world_snapshot_capacity(const World *world)
{
    return physics_offset(world) + phys_snapshot_capacity(world->physics);
}

typedef PhysError WritePhysicsFn(const PhysWorld *, void *, size_t, size_t *);

static Bytes write_blob(const World *world, uint8_t *buffer, WritePhysicsFn *write_physics)
{
    RulesLength length = world->rules_size;
    memcpy(buffer, &length, sizeof length);
    memcpy(buffer + sizeof length, world->rules, length);
    size_t size = 0;
    PhysError error = write_physics(world->physics, buffer + physics_offset(world),
                                    phys_snapshot_capacity(world->physics), &size);
    assert(error == PHYS_OK);
    return (Bytes){buffer, physics_offset(world) + size};
}

Bytes world_save(const World *world, uint8_t *buffer)
{
    return write_blob(world, buffer, phys_world_save);
}

Bytes world_export(const World *world, uint8_t *buffer)
{
    return write_blob(world, buffer, phys_world_export);
}

void world_restore(World *world, Bytes snapshot)
{
    size_t offset = physics_offset(world);
    memcpy(world->rules, snapshot.data + sizeof(RulesLength), world->rules_size);
    PhysError error =
        phys_world_restore(world->physics, snapshot.data + offset, snapshot.size - offset);
    assert(error == PHYS_OK);
}

/* Whether the balls' owners and the winner are seats of this table, which the field tables' fixed
 * ranges cannot check. */
static bool names_only_real_seats(const World *world, const uint8_t *rules)
{
    uint32_t seat_count = world->table->spec.seat_count;
    const Section *balls = &world->sections[SECTION_BALLS];
    for (uint32_t i = 0; i < balls->count; i++) {
        Ball ball;
        memcpy(&ball, rules + balls->offset + i * sizeof ball, sizeof ball);
        if (ball.owner >= seat_count && ball.owner != NO_SEAT) {
            return false;
        }
    }
    uint8_t winner = rules[offsetof(Match, winner)];
    return winner < seat_count || winner == NO_SEAT;
}

const char *world_import(World *world, Bytes blob)
{
    ByteReader reader = {.rest = blob};
    Bytes rules = read_span(&reader, (size_t)read_uint(&reader, sizeof(RulesLength)));
    if (rules.data == NULL || rules.size != world->rules_size) {
        return "the rules have the wrong length";
    }
    bool is_valid = names_only_real_seats(world, rules.data);
    for (int i = 0; i < SECTION_COUNT; i++) {
        is_valid = is_valid && section_is_valid(&world->sections[i], rules.data);
    }
    if (!is_valid) {
        return "the rules hold an impossible value";
    }
    PhysError error = phys_world_import(world->physics, reader.rest.data, reader.rest.size);
    if (error != PHYS_OK) {
        return phys_error_text(error);
    }
    memcpy(world->rules, rules.data, rules.size);
    return NULL;
}

/* An export is a snapshot followed by the XXH3 of its physics. */
const char *world_import_snapshot(World *world, Bytes snapshot)
{
    size_t offset = physics_offset(world);
    if (snapshot.size < offset) {
        return "the rules have the wrong length";
    }
    uint64_t checksum = hash_bytes(snapshot.data + offset, snapshot.size - offset, 0);
    uint8_t *blob = malloc(snapshot.size + sizeof checksum);
    if (blob == NULL) {
        return "there is no memory to check it";
    }
    memcpy(blob, snapshot.data, snapshot.size);
    memcpy(blob + snapshot.size, &checksum, sizeof checksum);
    const char *problem = world_import(world, (Bytes){blob, snapshot.size + sizeof checksum});
    free(blob);
    return problem;
}

uint64_t snapshot_hash(Bytes snapshot)
{
    return hash_bytes(snapshot.data, snapshot.size, 0);
}

void world_compare(const World *first, const World *second, PhysDifferenceFn *report, void *context)
{
    for (int i = 0; i < SECTION_COUNT; i++) {
        section_compare(&first->sections[i], first->rules, second->rules, report, context);
    }
    phys_world_compare(first->physics, second->physics, report, context);
}
