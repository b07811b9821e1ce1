#include "game/paddle.h"

#include <math.h>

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

PhysVec paddle_facing(const Table *table, const Element *paddle)
{
    PhysVec across = phys_perp(paddle_direction(paddle));
    PhysVec inwards = phys_sub(phys_scale(table->spec.size, 0.5f), paddle->a);
    return phys_scale(across, phys_dot(across, inwards) < 0 ? -1.0f : 1.0f);
}

float paddle_reach(const Table *table, const Element *paddle)
{
    return paddle->radius + 4 * table->spec.ball_radius;
}

Forecast paddle_forecast(const Table *table, const Element *paddle, PhysVec position,
                         PhysVec velocity)
{
    const TableSpec *spec = &table->spec;
    PhysVec facing = paddle_facing(table, paddle);
    float distance = phys_dot(phys_sub(position, paddle->a), facing);
    float speed = -phys_dot(velocity, facing);
    if (distance < 0 || speed < 1) {
        return (Forecast){INFINITY, position};
    }
    float seconds = clampf(distance - paddle->radius - spec->ball_radius, 0, distance) / speed;
    PhysVec place = phys_add_scaled(position, velocity, seconds);
    for (int bounce = 0; spec->mode->is_sideways && bounce < 4; bounce++) {
        place.y =
            2 * clampf(place.y, spec->ball_radius, spec->size.y - spec->ball_radius) - place.y;
    }
    float along = phys_dot(phys_sub(place, paddle->a), paddle_direction(paddle));
    bool is_near_rail = is_within(along, -paddle->length, travel_of(paddle) + 2 * paddle->length);
    return (Forecast){is_near_rail ? seconds : INFINITY, place};
}

const char *paddle_check_part(const Table *table, const Element *part)
{
    if (part->kind == ELEMENT_PADDLE && table_mover_of(table, part) != part->seat) {
        return "list one paddle for each seat, in the seats' order";
    }
    return part->kind == ELEMENT_GOAL && part->seat == NO_SEAT ? "in this mode a goal needs a seat"
                                                               : NULL;
}

const char *paddle_check_seat(const Table *table, uint32_t seat)
{
    return seat < table->mover_count ? NULL : "it has no paddle";
}

void paddle_create(World *world, uint32_t mover)
{
    const Element *paddle = mover_element(world->table, mover);
    /* The capsule's ends are ordered so that, if it is one-way, its solid side is the paddle's
     * face. */
    PhysVec half = phys_scale(phys_perp(paddle_facing(world->table, paddle)),
                              paddle->radius - paddle->length / 2);
    PhysBodyDef def = phys_body_def();
    def.type = PHYS_KINEMATIC;
    def.shape = phys_capsule(phys_scale(half, -1), half, paddle->radius);
    def.surface = (PhysSurface){
        .restitution = paddle->restitution,
        .entity = world->table->movers[mover],
        .flags = world->table->spec.mode->paddles_are_gates ? PHYS_ONE_WAY : 0,
        .layers = LAYER_PADDLE,
    };
    def.position = paddle_position(paddle, AXIS_CENTER);
    phys_body_create(world->physics, &def, &world->movers[mover].body);
}

PhysVec paddle_center(const World *world, uint32_t mover)
{
    return mover_state(world, mover).position;
}

void paddle_steer(World *world, uint32_t mover, uint16_t axis, float max_speed)
{
    PhysVec target = paddle_position(mover_element(world->table, mover), axis);
    PhysVec way = phys_sub(target, paddle_center(world, mover));
    float speed = clampf(phys_length(way) * TICKS_PER_SECOND, 0, max_speed);
    phys_body_set_velocity(world->physics, world->movers[mover].body,
                           phys_scale(phys_normalize(way), speed));
}

PhysVec paddle_aim(const World *world, uint32_t mover, const Hit *hit)
{
    const Element *paddle = mover_element(world->table, mover);
    float along =
        phys_dot(phys_sub(hit->center, paddle_center(world, mover)), paddle_direction(paddle));
    float offset = clampf(along / (paddle->length / 2), -1, 1);
    return phys_add_scaled(paddle_facing(world->table, paddle), paddle_direction(paddle),
                           STEEPEST_SLOPE * offset);
}

Input paddle_chase(const World *world, uint32_t mover, PhysVec point, float speed)
{
    const Element *paddle = mover_element(world->table, mover);
    PhysVec center = paddle_center(world, mover);
    float stride = speed * TICK_SECONDS;
    float way =
        clampf(phys_dot(phys_sub(point, center), paddle_direction(paddle)), -stride, stride);
    return (Input){
        .axis = paddle_axis_for(paddle, phys_add_scaled(center, paddle_direction(paddle), way))};
}
