/* The arithmetic that the engine is allowed: IEEE single precision with + - * / and sqrt. */
#pragma once

#include <carom/physics.h>

#include <float.h>
#include <math.h>

#if FLT_EVAL_METHOD != 0
#error "floats must be evaluated in single precision; on 32-bit x86 use -msse2 -mfpmath=sse"
#endif
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "fast-math makes results differ between compilers"
#endif
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "snapshots are little-endian"
#endif

/* The time of an impact that does not happen. */
#define NEVER FLT_MAX

static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high)
{
    return min_float(max_float(value, low), high);
}

static inline PhysVec clamp_vec(PhysVec v, PhysVec limit)
{
    return phys_vec(clamp_float(v.x, -limit.x, limit.x), clamp_float(v.y, -limit.y, limit.y));
}

static inline bool is_zero(PhysVec v)
{
    return v.x == 0 && v.y == 0;
}

static inline float cross(PhysVec a, PhysVec b)
{
    return a.x * b.y - a.y * b.x;
}

/* `v` turned by the angle of the unit vector `axis`. */
static inline PhysVec rotate(PhysVec v, PhysVec axis)
{
    return phys_vec(v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x);
}

static inline PhysVec unrotate(PhysVec v, PhysVec axis)
{
    return phys_vec(phys_dot(axis, v), cross(axis, v));
}

static inline PhysVec limit_length(PhysVec v, float limit)
{
    float squared = phys_dot(v, v);
    return squared > limit * limit ? phys_scale(v, limit / sqrtf(squared)) : v;
}

/* The whole turns, in radians, to subtract from an angle to bring it nearest to 0. */
float phys_whole_turns(float angle);

/* Heads or tails, as +1 or -1, from three numbers that a rollback does not change. */
float phys_coin(uint32_t seed, uint32_t a, uint32_t b);
