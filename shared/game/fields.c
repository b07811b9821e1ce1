#include "game/fields.h"

#include "base/hash.h"

#include <string.h>

static uint32_t bits_of(const Section *section, const uint8_t *block, uint32_t index,
                        const Field *field)
{
    uint32_t bits = 0;
    memcpy(&bits, block + section->offset + (size_t)index * section->layout->size + field->offset,
           field->type == FIELD_FLOAT ? sizeof(float) : (size_t)field->type);
    return bits;
}

static double value_of(const Field *field, uint32_t bits)
{
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return field->type == FIELD_FLOAT ? (double)real : (double)bits;
}

bool section_is_valid(const Section *section, const uint8_t *block)
{
    for (uint32_t index = 0; index < section->count; index++) {
        for (uint32_t i = 0; i < section->layout->field_count; i++) {
            const Field *field = &section->layout->fields[i];
            double value = value_of(field, bits_of(section, block, index, field));
            if (!(value >= field->low && value <= field->high)) {
                return false;
            }
        }
    }
    return true;
}

void section_compare(const Section *section, const uint8_t *first, const uint8_t *second,
                     PhysDifferenceFn *report, void *context)
{
    for (uint32_t index = 0; index < section->count; index++) {
        for (uint32_t i = 0; i < section->layout->field_count; i++) {
            const Field *field = &section->layout->fields[i];
            uint32_t a = bits_of(section, first, index, field);
            uint32_t b = bits_of(section, second, index, field);
            if (a != b) {
                report(context, &(PhysDifference){section->name, index, field->name,
                                                  value_of(field, a), value_of(field, b)});
            }
        }
    }
}

uint64_t field_table_hash(const FieldTable *layout, uint64_t seed)
{
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const Field *field = &layout->fields[i];
        double numbers[] = {field->offset, field->type, field->low, field->high};
        seed =
            hash_bytes(numbers, sizeof numbers, hash_bytes(field->name, strlen(field->name), seed));
    }
    return seed;
}
