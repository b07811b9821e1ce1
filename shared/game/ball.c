#include "game/ball.h"

enum { STUCK_TICKS = 6 * TICKS_PER_SECOND };

void ball_place(World *world, uint32_t index, PhysVec position, uint32_t owner)
{
    ball_remove(world, index);
    PhysBodyDef def = phys_body_def();
    def.shape = phys_circle(phys_vec(0, 0), world->table->spec.ball_radius);
    def.surface = (PhysSurface){.entity = BALL_ENTITY + index,
                                .flags = PHYS_REPORT_CONTACTS,
                                .layers = LAYER_BALL,
                                .ignores = world->table->spec.mode->balls_pass ? LAYER_BALL : 0};
    def.position = position;
    if (phys_body_create(world->physics, &def, &world->balls[index].body) == PHYS_OK) {
        world->balls[index].owner = (uint16_t)owner;
    }
}

void ball_remove(World *world, uint32_t index)
{
    phys_body_remove(world->physics, world->balls[index].body);
    world->balls[index] = (Ball){0};
}

bool ball_in_play(const World *world, uint32_t index)
{
    return world->balls[index].body.value != 0;
}

PhysBodyState ball_state(const World *world, uint32_t index)
{
    PhysBodyState state = {0};
    phys_body_get(world->physics, world->balls[index].body, &state);
    return state;
}

void ball_set_velocity(World *world, uint32_t index, PhysVec velocity)
{
    phys_body_set_velocity(world->physics, world->balls[index].body, velocity);
}

void ball_ignore(World *world, uint32_t index, uint16_t layers)
{
    PhysSurface surface = ball_state(world, index).surface;
    surface.ignores = layers;
    phys_body_set_surface(world->physics, world->balls[index].body, &surface);
}

static bool is_lost(const World *world, uint32_t index)
{
    PhysVec at = ball_state(world, index).position;
    PhysVec size = world->table->spec.size;
    float margin = 16 * world->table->spec.ball_radius;
    return at.x < -margin || at.y < -margin || at.x > size.x + margin || at.y > size.y + margin;
}

bool ball_rescue(World *world, uint32_t index)
{
    bool is_needed = world->balls[index].still_ticks >= STUCK_TICKS || is_lost(world, index);
    if (is_needed) {
        world->match->rescues = (uint16_t)min_int(world->match->rescues + 1, UINT16_MAX);
        ball_remove(world, index);
    }
    return is_needed;
}

uint32_t ball_shot_id(const World *world, uint32_t index)
{
    return world->balls[index].body.value * 1021 + world->balls[index].hits;
}

uint32_t ball_first_free(const World *world, uint32_t from)
{
    for (uint32_t i = from; i < world->table->spec.mode->max_balls; i++) {
        if (!ball_in_play(world, i)) {
            return i;
        }
    }
    return NO_BALL;
}

uint32_t balls_in_play(const World *world)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->table->spec.mode->max_balls; i++) {
        count += ball_in_play(world, i);
    }
    return count;
}

void balls_clear(World *world)
{
    for (uint32_t i = 0; i < world->table->spec.mode->max_balls; i++) {
        ball_remove(world, i);
    }
}
