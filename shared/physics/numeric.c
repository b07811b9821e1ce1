#include "numeric.h"

float phys_length(PhysVec v)
{
    return sqrtf(phys_dot(v, v));
}

PhysVec phys_normalize(PhysVec v)
{
    float squared = phys_dot(v, v);
    if (squared < FLT_MIN) {
        return phys_vec(0, 0);
    }
    float length = sqrtf(squared);
    return phys_vec(v.x / length, v.y / length);
}

static int32_t nearest_integer(float value)
{
    return (int32_t)(value < 0 ? value - 0.5f : value + 0.5f);
}

PhysVec phys_direction(float angle)
{
    if (!(fabsf(angle) <= 2 * PHYS_MAX_RADIANS + 4)) {
        return phys_vec(1, 0);
    }
    /* A quarter turn is split in two so that the first product is exact. */
    int32_t quarters = nearest_integer(angle * 0.63661977f);
    float x = (angle - (float)quarters * 1.5703125f) - (float)quarters * 4.8382679e-4f;

    /* Taylor series, which within an eighth of a turn err by less than a float's rounding. */
    float xx = x * x;
    float sine =
        x + x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880))));
    float cosine = 1 + xx * (-0.5f + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));

    switch ((uint32_t)quarters % 4) {
    case 0:
        return phys_vec(cosine, sine);
    case 1:
        return phys_vec(-sine, cosine);
    case 2:
        return phys_vec(-cosine, -sine);
    default:
        return phys_vec(sine, -cosine);
    }
}

float phys_whole_turns(float angle)
{
    const float turn = 6.2831853f;
    return turn * (float)nearest_integer(angle / turn);
}

float phys_coin(uint32_t seed, uint32_t a, uint32_t b)
{
    const uint32_t odd = 0x9E3779B1U;
    uint32_t mixed = (((seed * odd) ^ a) * odd ^ b) * odd;
    mixed = (mixed ^ (mixed >> 15)) * odd;
    return mixed >> 31 ? 1.0f : -1.0f;
}

PhysError phys_check_float_mode(void)
{
    /* Volatile, so that the thread's FPU computes these and not the compiler. */
    volatile float smallest = FLT_MIN;
    volatile float subnormal = smallest / 2;
    volatile float one = 1;
    bool keeps_subnormals = subnormal * 2 == FLT_MIN;
    bool rounds_to_nearest = one + FLT_EPSILON / 4 == 1 && one - FLT_EPSILON / 8 == 1;
    return keeps_subnormals && rounds_to_nearest ? PHYS_OK : PHYS_ERROR_FLOAT_MODE;
}
