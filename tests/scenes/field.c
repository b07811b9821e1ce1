#include "tests/scenes/field.h"

const FieldScene standard_scenes[STANDARD_SCENES] = {
    {"S1-64", 8, 8, false, 1, 1}, {"S1-128", 16, 8, false, 1, 1}, {"S1-240", 16, 15, false, 1, 1},
    {"S2", 16, 15, false, 64, 1}, {"S3", 16, 15, true, 500, 1},
};

static const PhysVec bay_size = {32, 40};

PhysVec field_size(const FieldScene *scene)
{
    return phys_vec(bay_size.x * (float)scene->bays, bay_size.y);
}

uint32_t field_obstacle_count(const FieldScene *scene)
{
    return scene->columns * scene->rows * scene->bays;
}

Obstacle field_obstacle(const FieldScene *scene, uint32_t index)
{
    uint32_t column = index % scene->columns;
    uint32_t row = index / scene->columns % scene->rows;
    uint32_t bay = index / scene->columns / scene->rows;
    PhysVec center = {1 + 30 * ((float)column + 0.5f) / (float)scene->columns,
                      2 + 30 * ((float)row + 0.5f) / (float)scene->rows};
    if (scene->has_pegs) {
        center.x += row % 2 == 1 ? 0.45f : -0.45f;
    }
    center.x += bay_size.x * (float)bay;
    return (Obstacle){center, 3.14159265f * scatter(1000000, index)};
}

PhysVec field_ball_start(const FieldScene *scene, uint32_t ball)
{
    uint32_t bay = (ball + scene->bays / 2) % scene->bays;
    uint32_t place = ball / scene->bays;
    uint32_t row = place / 50;
    return phys_vec(bay_size.x * (float)bay + 1.3f + 0.6f * (float)((place + 25) % 50),
                    33 + 0.6f * (float)row);
}

PhysVec field_kick(uint32_t tick, uint32_t ball)
{
    uint32_t kick = tick / KICK_TICKS;
    return phys_vec(-20 + 40 * scatter(kick, 2 * ball), 5 + 20 * scatter(kick, 2 * ball + 1));
}

void field_open(FieldRig *field, const FieldScene *scene)
{
    const PhysSurface surface = {.restitution = FIELD_RESTITUTION, .friction = FIELD_FRICTION};
    const PhysVec half = {FIELD_BOX_HALF_WIDTH, FIELD_BOX_HALF_HEIGHT};
    Rig *rig = &field->rig;
    field->scene = scene;
    *rig = rig_open();
    rig->max_bodies = scene->balls;
    rig->gravity = phys_vec(0, FIELD_GRAVITY);
    rig_add_box(rig, field_size(scene), surface);
    for (uint32_t i = 0; i < field_obstacle_count(scene); i++) {
        Obstacle at = field_obstacle(scene, i);
        rig_add(rig,
                scene->has_pegs ? phys_circle(at.center, FIELD_RADIUS)
                                : phys_box(at.center, half, at.angle),
                surface);
    }
    PhysWorld *world = rig_seal(rig);
    for (uint32_t i = 0; i < scene->balls; i++) {
        field->balls[i] = add_ball(world, field_ball_start(scene, i), phys_vec(0, 0), surface);
    }
}

void field_kick_all(FieldRig *field, uint32_t tick)
{
    for (uint32_t i = 0; i < field->scene->balls; i++) {
        must_succeed(
            phys_body_set_velocity(field->rig.world, field->balls[i], field_kick(tick, i)));
    }
}
