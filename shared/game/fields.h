/* Field tables: the name, place and allowed range of everything in a world's rules.
 *
 * They validate a received world, name the differences in a desync, and go into the simulation id.
 * List a struct's fields in a macro and give it to DEFINE_FIELD_TABLE, which does not compile
 * unless the list covers every byte:
 *
 *     #define BALL_FIELDS(F, T) F(T, body.value, 0, UINT32_MAX) F(T, owner, 0, NO_SEAT)
 *     DEFINE_FIELD_TABLE(ball_layout, Ball, BALL_FIELDS);
 */
#pragma once

#include "base/scalar.h"

#include <carom/physics.h>

typedef enum FieldType { FIELD_U8 = 1, FIELD_U16 = 2, FIELD_U32 = 4, FIELD_FLOAT } FieldType;

typedef struct Field {
    const char *name;
    uint32_t offset;
    FieldType type;
    double low, high;
} Field;

typedef struct FieldTable {
    const Field *fields;
    uint32_t field_count;
    uint32_t size;
} FieldTable;

/* An array of structs with one field table, at an offset in a block of bytes. */
typedef struct Section {
    const char *name;
    const FieldTable *layout;
    uint32_t offset;
    uint32_t count;
} Section;

/* clang-format off */
#define FIELD_MEMBER(T, member) (((T *)NULL)->member)
#define FIELD_PLUS_SIZE(T, member, low, high) +sizeof FIELD_MEMBER(T, member)
#define FIELD_DESCRIBE(T, member, low, high) \
    {#member, offsetof(T, member), \
     _Generic(FIELD_MEMBER(T, member), uint8_t: FIELD_U8, uint16_t: FIELD_U16, \
              uint32_t: FIELD_U32, float: FIELD_FLOAT), \
     low, high},
#define DEFINE_FIELD_TABLE(name, T, FIELDS) \
    _Static_assert(0 FIELDS(FIELD_PLUS_SIZE, T) == sizeof(T), "padding, or a field unlisted"); \
    _Static_assert(sizeof(T) % 4 == 0, "the next section would be misaligned"); \
    static const Field name##_fields[] = {FIELDS(FIELD_DESCRIBE, T)}; \
    static const FieldTable name = {name##_fields, COUNT_OF(name##_fields), sizeof(T)}
/* clang-format on */

/* Whether every field of the section in `block` is in its range. */
bool section_is_valid(const Section *section, const uint8_t *block);

void section_compare(const Section *section, const uint8_t *first, const uint8_t *second,
                     PhysDifferenceFn *report, void *context);

/* Hashes the fields' names, offsets, types and ranges, and not any values. */
uint64_t field_table_hash(const FieldTable *layout, uint64_t seed);
