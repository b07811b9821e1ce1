/* The engine's tolerances, all derived from the scenery's one length. */
#pragma once

#include <carom/physics.h>

typedef struct Tolerance {
    float length;
    float limit;   /* the largest coordinate, size or speed */
    float skin;    /* a ball nearer than this to a surface is in contact with it */
    float slop;    /* a path that goes no deeper than this hits nothing */
    float overlap; /* a ball deeper than this did not get there by moving, and is ejected */
    float
        drift_speed; /* a slower approach is an impact only if it passes the slop within the step */
    float part_speed;  /* after an impact, things part at least this fast */
    float creep_speed; /* a slower approach is what the solver leaves over, and hits nothing */
    float zero_speed;  /* anything slower is stored as 0 */
} Tolerance;

static inline Tolerance tolerance_for(float length)
{
    return (Tolerance){
        .length = length,
        .limit = length * PHYS_MAX_LENGTHS,
        .skin = length * 0.1f,
        .slop = length * 0.04f,
        .overlap = length * 0.08f,
        .drift_speed = length * 4,
        .part_speed = length * 0.004f,
        .creep_speed = length * 0.016f,
        .zero_speed = length * 0.00004f,
    };
}
