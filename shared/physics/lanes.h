/* Four floats at once. Each lane gets the same IEEE operation as a lone float would, so the results
 * are the same with any vector instructions or with none. */
#pragma once

#include "numeric.h"

#include <string.h>

enum { LANES = 4 };

typedef float Floats __attribute__((vector_size(16), aligned(4)));
/* A comparison of Floats gives these, with all bits set where it holds. */
typedef int32_t Ints __attribute__((vector_size(16), aligned(4)));

static inline Floats lanes_select(Ints condition, Floats chosen, Floats otherwise)
{
    return (Floats)((condition & (Ints)chosen) | (~condition & (Ints)otherwise));
}

static inline Floats lanes_min(Floats a, Floats b)
{
    return lanes_select(a < b, a, b);
}

static inline Floats lanes_max(Floats a, Floats b)
{
    return lanes_select(a > b, a, b);
}

static inline Floats lanes_of(float value)
{
    return (Floats){value, value, value, value};
}

static inline Floats lanes_abs(Floats a)
{
    return (Floats)((Ints)a & INT32_MAX);
}

static inline Floats lanes_clamp(Floats a, Floats low, Floats high)
{
    return lanes_min(lanes_max(a, low), high);
}

/* Four floats that follow each other in each of four records, as one vector for each field. */
typedef struct Fields {
    Floats first, second, third, fourth;
} Fields;

static inline Fields lanes_gather(const void *const records[LANES], size_t offset)
{
    Floats rows[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        memcpy(&rows[lane], (const char *)records[lane] + offset, sizeof(Floats));
    }
    Floats a = {rows[0][0], rows[1][0], rows[0][1], rows[1][1]};
    Floats b = {rows[2][0], rows[3][0], rows[2][1], rows[3][1]};
    Floats c = {rows[0][2], rows[1][2], rows[0][3], rows[1][3]};
    Floats d = {rows[2][2], rows[3][2], rows[2][3], rows[3][3]};
    return (Fields){{a[0], a[1], b[0], b[1]},
                    {a[2], a[3], b[2], b[3]},
                    {c[0], c[1], d[0], d[1]},
                    {c[2], c[3], d[2], d[3]}};
}
