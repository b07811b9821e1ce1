#include "client/present/error_smoothing.h"

#include <math.h>

static const double time_constant_ticks = 2;

/* In pixels. */
static const float least_offset = 0.05f;
static const float most_offset = 160;
static const double most_easing = 30; /* in a tick */

bool smoothing_update(ErrorSmoothing *fade, PhysVec was, PhysVec is, double elapsed_ticks)
{
    PhysVec offset = phys_add(fade->offset, phys_sub(was, is));
    float length = phys_length(offset);
    bool is_worth_fading = length >= least_offset && length <= most_offset;
    double kept = is_worth_fading ? fmax(exp(-elapsed_ticks / time_constant_ticks),
                                         1 - most_easing * elapsed_ticks / (double)length)
                                  : 0;
    fade->offset = phys_scale(offset, (float)kept);
    return length <= most_offset;
}

/* How much of the way, 0 to 1, a point can go and keep this far from every wall. */
static float clear_share(const Table *table, PhysVec from, PhysVec way, float least_clearance)
{
    float length = phys_length(way);
    float clearance = table_clearance(table, from);
    for (float reached = 0; reached < length;) {
        /* A step no longer than the clearance cannot cross anything. */
        float next = fminf(reached + fmaxf(clearance, least_clearance), length);
        clearance = table_clearance(table, phys_add_scaled(from, way, next / length));
        if (clearance < least_clearance) {
            return reached / length;
        }
        reached = next;
    }
    return 1;
}

bool smoothing_keep_clear(ErrorSmoothing *fade, const Table *table, PhysVec drawn, PhysVec place)
{
    float radius = table->spec.ball_radius;
    fade->offset =
        phys_scale(fade->offset, clear_share(table, place, fade->offset, 0.75f * radius));
    PhysVec way = phys_sub(phys_add(place, fade->offset), drawn);
    bool is_clear = clear_share(table, drawn, way, 0.25f * radius) == 1;
    *fade = is_clear ? *fade : (ErrorSmoothing){0};
    return is_clear;
}
