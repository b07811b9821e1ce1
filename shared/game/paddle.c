#include "game/paddle.h"

#include "game/ball.h"

PhysVec paddle_direction(const Element *paddle)
{
    return phys_normalize(phys_sub(paddle->b, paddle->a));
}

static float travel_of(const Element *paddle)
{
    return phys_length(phys_sub(paddle->b, paddle->a)) - paddle->length;
}

PhysVec paddle_position(const Element *paddle, uint16_t axis)
{
    float along = paddle->length / 2 + travel_of(paddle) * (float)axis / AXIS_MAX;
    return phys_add_scaled(paddle->a, paddle_direction(paddle), along);
}

uint16_t paddle_axis_for(const Element *paddle, PhysVec point)
{
    float along = phys_dot(phys_sub(point, paddle->a), paddle_direction(paddle));
    float share = (along - paddle->length / 2) / travel_of(paddle);
    return (uint16_t)clampf(share * AXIS_MAX + 0.5f, 0, AXIS_MAX);
}

void paddle_create(World *world, uint32_t mover)
{
    const Element *paddle = mover_element(world->table, mover);
    PhysVec half = phys_scale(paddle_direction(paddle), paddle->length / 2 - paddle->radius);
    PhysBodyDef def = phys_body_def();
    def.type = PHYS_KINEMATIC;
    def.shape = phys_capsule(phys_scale(half, -1), half, paddle->radius);
    def.surface = (PhysSurface){
        .restitution = paddle->restitution,
        .entity = world->table->movers[mover],
        .layers = LAYER_PADDLE,
    };
    def.position = paddle_position(paddle, AXIS_CENTER);
    phys_body_create(world->physics, &def, &world->movers[mover].body);
}

PhysVec paddle_center(const World *world, uint32_t mover)
{
    PhysBodyState state = {0};
    phys_body_get(world->physics, world->movers[mover].body, &state);
    return state.position;
}

void paddle_steer(World *world, uint32_t mover, uint16_t axis, float max_speed)
{
    PhysVec target = paddle_position(mover_element(world->table, mover), axis);
    PhysVec way = phys_sub(target, paddle_center(world, mover));
    float speed = clampf(phys_length(way) * TICKS_PER_SECOND, 0, max_speed);
    phys_body_set_velocity(world->physics, world->movers[mover].body,
                           phys_scale(phys_normalize(way), speed));
}

float paddle_offset(const World *world, uint32_t mover, PhysVec point)
{
    const Element *paddle = mover_element(world->table, mover);
    float along = phys_dot(phys_sub(point, paddle_center(world, mover)), paddle_direction(paddle));
    return clampf(along / (paddle->length / 2), -1, 1);
}
