#include "sensor.h"

#include "obstacle.h"
#include "pairs.h"

enum { MAX_VISITS = 64 };

/* The sensors that one straight path overlaps, in the order in which it enters them. */
typedef struct Visits {
    uint32_t count;
    Impact items[MAX_VISITS + 1];
} Visits;

static bool is_inside(const PhysWorld *world, Ref sensor, const Motion *ball, float time)
{
    RoundBox pose = phys_obstacle_pose(world, sensor, time);
    return phys_box_nearest(&pose, motion_position(ball, time), ball->radius).gap <= 0;
}

/* When the ball's path is first inside the sensor. Both ends are tested with is_inside, so that one
 * path ends as the next begins, whatever the rounding. */
static float time_of_visit(const PhysWorld *world, Ref sensor, const Motion *ball, float until)
{
    if (is_inside(world, sensor, ball, ball->clock)) {
        return ball->clock;
    }
    float entry = phys_obstacle_entry(world, sensor, ball);
    if (is_inside(world, sensor, ball, until)) {
        return min_float(entry, until);
    }
    /* Outside at both ends. A ball that merely starts or stops at the edge has not been inside. */
    Motion smaller = *ball;
    smaller.radius -= world->tolerance.slop / 4;
    return entry < until && phys_obstacle_entry(world, sensor, &smaller) < until ? entry : NEVER;
}

static void offer_sensor(PhysWorld *world, uint32_t ball, Ref sensor, float until, Visits *visits)
{
    if (!world_can_meet(world, ball, sensor)) {
        return;
    }
    world->work->done += WORK_SHAPE_TEST;
    float time = time_of_visit(world, sensor, &world->motions[ball], until);
    if (time == NEVER) {
        return;
    }
    Impact visit = impact_at(time, ball, sensor);
    uint32_t place = visits->count;
    for (; place > 0 && visit < visits->items[place - 1]; place--) {
        visits->items[place] = visits->items[place - 1];
    }
    visits->items[place] = visit;
    if (visits->count < MAX_VISITS) {
        visits->count++;
    } else {
        world->overflowed = true;
    }
}

void phys_sensors_sweep(PhysWorld *world, uint32_t ball, float until)
{
    const Motion *motion = &world->motions[ball];
    PhysVec travel = phys_scale(motion->velocity, until - motion->clock);
    float radius = motion->radius + world->tolerance.skin;
    Visits visits;
    visits.count = 0;

    uint16_t buffer[GRID_MAX_GATHERED];
    ShapeList near = world_statics_near(world, motion->position, travel, radius, buffer);
    for (uint32_t i = 0; i < near.count; i++) {
        const Static *shape = &world->scenery->statics[near.indices[i]];
        if ((shape->surface.flags & PHYS_SENSOR) &&
            !box_stays_clear(&shape->box, motion->position, travel, radius)) {
            offer_sensor(world, ball, near.indices[i], until, &visits);
        }
    }
    for (uint32_t i = 0; i < world->sensor_count; i++) {
        offer_sensor(world, ball, body_ref(world->sensor_slots[i]), until, &visits);
    }

    for (uint32_t i = 0; i < visits.count; i++) {
        Ref sensor = impact_other(visits.items[i]);
        phys_pair_touch(world, ball, sensor, &(Touch){.time = impact_time(visits.items[i])});
        if (!is_inside(world, sensor, motion, until)) {
            phys_pair_part(world, ball, sensor);
        }
    }
}
