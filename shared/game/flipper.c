#include "game/flipper.h"

#include <math.h>

enum { SHORTEST_FLIP_TICKS = 5 };

static float length_of(const Element *flipper)
{
    return phys_length(phys_sub(flipper->b, flipper->a));
}

PhysVec flipper_frame(const Element *flipper, PhysVec offset)
{
    PhysVec along = phys_normalize(phys_sub(flipper->b, flipper->a));
    return phys_vec(phys_dot(offset, along),
                    phys_dot(offset, phys_perp(along)) * (flipper->angle < 0 ? -1.0f : 1.0f));
}

bool flipper_has_shot(const Element *flipper, PhysVec position, PhysVec velocity, float lead_ticks,
                      float aim)
{
    float length = length_of(flipper);
    PhysVec speed = flipper_frame(flipper, velocity);
    PhysVec at = phys_add_scaled(flipper_frame(flipper, phys_sub(position, flipper->a)), speed,
                                 lead_ticks * TICK_SECONDS);
    bool is_rolling = fabsf(speed.y) < 60 && speed.x > -30;
    bool is_beside = at.x > length * (is_rolling ? aim : 0.3f) && at.x < length * 1.2f;
    return is_beside && speed.y < 120 && at.y > -flipper->radius &&
           at.y < flipper->radius + length * 0.3f;
}

static PhysVec face_of(const Element *flipper)
{
    return phys_scale(phys_perp(element_direction(flipper)), flipper->angle < 0 ? -1.0f : 1.0f);
}

PhysVec flipper_shot(const Element *flipper, float place)
{
    PhysVec turn =
        phys_direction(flipper->aim.x + (flipper->aim.y - flipper->aim.x) * clampf(place, 0, 1));
    return phys_add_scaled(phys_scale(face_of(flipper), turn.x), element_direction(flipper),
                           turn.y);
}

float flipper_place_of(const Table *table, const Element *flipper, PhysVec ball)
{
    PhysVec offset = phys_sub(ball, flipper->a);
    float clearance = flipper->radius + table->spec.ball_radius;
    return sqrtf(clampf(phys_dot(offset, offset) - clearance * clearance, 0, INFINITY)) /
           length_of(flipper);
}

/* Whether a shot from that place passes the point on the side of the flipper's tip. */
static bool is_late_for(const Table *table, const Element *flipper, float place, PhysVec point)
{
    PhysVec from =
        phys_add_scaled(phys_add_scaled(flipper->a, phys_sub(flipper->b, flipper->a), place),
                        face_of(flipper), flipper->radius + table->spec.ball_radius);
    PhysVec shot = flipper_frame(flipper, flipper_shot(flipper, place));
    PhysVec way = flipper_frame(flipper, phys_sub(point, from));
    return shot.x * way.y > shot.y * way.x;
}

float flipper_place_for(const Table *table, const Element *flipper, PhysVec point)
{
    if (is_late_for(table, flipper, 0, point) || !is_late_for(table, flipper, 1, point)) {
        return -1;
    }
    float low = 0;
    float high = 1;
    for (int halvings = 0; halvings < 6; halvings++) {
        float middle = (low + high) / 2;
        *(is_late_for(table, flipper, middle, point) ? &high : &low) = middle;
    }
    return (low + high) / 2;
}

void flipper_create(World *world, uint32_t mover)
{
    const Element *flipper = mover_element(world->table, mover);
    PhysBodyDef def = phys_body_def();
    def.type = PHYS_KINEMATIC;
    def.shape = phys_capsule(phys_vec(0, 0), phys_sub(flipper->b, flipper->a), flipper->radius);
    def.surface =
        (PhysSurface){.restitution = flipper->restitution,
                      .entity = world->table->movers[mover],
                      .layers = LAYER_FLOOR | table_seat_layer(world->table, flipper->seat)};
    def.position = flipper->a;
    phys_body_create(world->physics, &def, &world->movers[mover].body);
}

void flipper_drive(World *world, uint32_t mover, bool held, bool pressed, float share,
                   float most_radians)
{
    Mover *state = &world->movers[mover];
    state->ticks = pressed ? SHORTEST_FLIP_TICKS : state->ticks - (state->ticks > 0);
    float target = held || state->ticks > 0 ? mover_element(world->table, mover)->angle : 0;
    float left = target - mover_state(world, mover).angle;
    /* The flipper jumps the last small angle, so that it then stands exactly still and acts as a
     * plain surface. */
    bool has_arrived = fabsf(left) < 0.004f;
    if (has_arrived) {
        phys_body_set_angle(world->physics, state->body, target);
    }
    float turn = has_arrived ? 0 : clampf(left * share, -most_radians, most_radians);
    phys_body_set_angular_velocity(world->physics, state->body, turn * TICKS_PER_SECOND);
}

bool flipper_is_rising(const World *world, uint32_t mover)
{
    float swing = mover_element(world->table, mover)->angle;
    return mover_state(world, mover).angular_velocity * (swing < 0 ? -1.0f : 1.0f) >
           0.1f * TICKS_PER_SECOND;
}

bool flipper_is_down(const World *world, uint32_t mover)
{
    return fabsf(mover_state(world, mover).angle) < 0.1f;
}
