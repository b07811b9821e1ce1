/* Names every field of the state, to say where two worlds differ. */
#include "world.h"

/* clang-format off */
#define VEC_FIELDS(F, T, v) F(T, v.x) F(T, v.y)

#define HEADER_FIELDS(F, T) \
    F(T, layout) F(T, scenery_hash[0]) F(T, scenery_hash[1]) F(T, next_serial) F(T, slot_count) \
    F(T, pair_count) F(T, extra_size) F(T, capacity_hash) F(T, settings.bounce_speed) \
    VEC_FIELDS(F, T, settings.gravity) F(T, settings.damping) \
    F(T, settings.max_speed) F(T, settings.rest_drift) F(T, settings.rest_speed) \
    F(T, settings.rest_steps) F(T, settings.seed)

#define BODY_FIELDS(F, T) \
    VEC_FIELDS(F, T, position) VEC_FIELDS(F, T, velocity) VEC_FIELDS(F, T, previous_position) \
    F(T, type) F(T, rest_ticks) F(T, escape_ticks) F(T, escape_tries) F(T, inverse_mass) \
    VEC_FIELDS(F, T, shape.center) VEC_FIELDS(F, T, shape.axis) VEC_FIELDS(F, T, shape.half) \
    F(T, shape.radius) F(T, surface.restitution) F(T, surface.friction) F(T, surface.exit_speed) \
    F(T, surface.entity) F(T, surface.flags) F(T, surface.layers) F(T, surface.ignores) \
    F(T, angle) F(T, previous_angle) F(T, angular_velocity) VEC_FIELDS(F, T, wedge_position) \
    F(T, id)

#define PAIR_FIELDS(F, T) \
    F(T, ball) F(T, other) F(T, flags) F(T, ball_entity) F(T, other_entity) \
    F(T, normal_impulse) F(T, tangent_impulse)

#define MEMBER(T, member) (((T *)NULL)->member)
#define PLUS_SIZE(T, member) +sizeof MEMBER(T, member)
#define DESCRIBE(T, member) \
    {#member, offsetof(T, member), sizeof MEMBER(T, member), \
     _Generic(MEMBER(T, member), float: true, default: false)},
/* clang-format on */

_Static_assert(0 HEADER_FIELDS(PLUS_SIZE, Header) == sizeof(Header),
               "padding, or a field unlisted");
_Static_assert(0 BODY_FIELDS(PLUS_SIZE, Body) == sizeof(Body), "padding, or a field unlisted");
_Static_assert(0 PAIR_FIELDS(PLUS_SIZE, Pair) == sizeof(Pair), "padding, or a field unlisted");

typedef struct StateField {
    const char *name; /* NULL ends a list */
    uint8_t offset, size;
    bool is_float;
} StateField;

static const StateField header_fields[] = {HEADER_FIELDS(DESCRIBE, Header){0}};
static const StateField switch_fields[] = {{"bits", 0, sizeof(uint32_t), false}, {0}};
static const StateField body_fields[] = {BODY_FIELDS(DESCRIBE, Body){0}};
static const StateField pair_fields[] = {PAIR_FIELDS(DESCRIBE, Pair){0}};

typedef struct Section {
    const char *name;
    const StateField *fields;
    const void *records;
    size_t record_size;
    uint32_t count;
} Section;

enum { SECTION_COUNT = 4 };

static void list_sections(const PhysWorld *world, Section sections[SECTION_COUNT])
{
    const Header *header = world->header;
    sections[0] = (Section){"header", header_fields, header, sizeof(Header), 1};
    sections[1] = (Section){"switches", switch_fields, world->switches, sizeof(uint32_t),
                            switch_words(world->scenery)};
    sections[2] = (Section){"bodies", body_fields, world->bodies, sizeof(Body), header->slot_count};
    sections[3] =
        (Section){"pairs", pair_fields, world_pairs(world), sizeof(Pair), header->pair_count};
}

static uint32_t field_bits(const Section *section, uint32_t index, const StateField *field)
{
    uint32_t bits = 0;
    if (index < section->count) {
        const uint8_t *record = (const uint8_t *)section->records + index * section->record_size;
        memcpy(&bits, record + field->offset, field->size);
    }
    return bits;
}

static double field_value(const StateField *field, uint32_t bits)
{
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return field->is_float ? (double)real : (double)bits;
}

static void compare_sections(const Section *first, const Section *second, PhysDifferenceFn *report,
                             void *context)
{
    for (uint32_t index = 0; index < first->count || index < second->count; index++) {
        for (const StateField *field = first->fields; field->name != NULL; field++) {
            uint32_t a = field_bits(first, index, field);
            uint32_t b = field_bits(second, index, field);
            if (a != b) {
                report(context, &(PhysDifference){first->name, index, field->name,
                                                  field_value(field, a), field_value(field, b)});
            }
        }
    }
}

void phys_world_compare(const PhysWorld *first, const PhysWorld *second, PhysDifferenceFn *report,
                        void *context)
{
    Section a[SECTION_COUNT];
    Section b[SECTION_COUNT];
    list_sections(first, a);
    list_sections(second, b);
    for (int i = 0; i < SECTION_COUNT; i++) {
        compare_sections(&a[i], &b[i], report, context);
    }
}
