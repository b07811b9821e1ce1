#include "game/ball.h"

enum { STUCK_TICKS = 6 * TICKS_PER_SECOND };

static uint16_t own_layer(const Table *table, uint32_t index)
{
    return table_seat_layer(table, table_ball_seat(table, index));
}

static uint16_t always_ignored(const Table *table, uint32_t index)
{
    uint32_t seat_layers = table->spec.mode->plays_apart ? UINT16_MAX & -LAYER_FIRST_SEAT : 0;
    return (uint16_t)((seat_layers & ~(uint32_t)own_layer(table, index)) |
                      (table->spec.mode->balls_pass ? LAYER_BALL : 0));
}

void ball_place(World *world, uint32_t index, PhysVec position, uint32_t owner)
{
    ball_remove(world, index);
    PhysBodyDef def = phys_body_def();
    def.shape = phys_circle(phys_vec(0, 0), world->table->spec.ball_radius);
    def.surface = (PhysSurface){.entity = BALL_ENTITY + index,
                                .flags = PHYS_REPORT_CONTACTS,
                                .layers = LAYER_BALL | own_layer(world->table, index),
                                .ignores = always_ignored(world->table, index)};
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
    surface.ignores = layers | always_ignored(world->table, index);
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

BallRange balls_of(const Table *table, uint32_t seat)
{
    return table->spec.mode->plays_apart && seat != NO_SEAT
               ? (BallRange){seat * MULTIBALL, (seat + 1) * MULTIBALL}
               : (BallRange){0, table->spec.mode->max_balls};
}

uint32_t ball_first_free(const World *world, BallRange range)
{
    for (uint32_t i = range.first; i < range.end; i++) {
        if (!ball_in_play(world, i)) {
            return i;
        }
    }
    return NO_BALL;
}

uint32_t balls_in_play(const World *world, uint32_t seat)
{
    BallRange range = balls_of(world->table, seat);
    uint32_t count = 0;
    for (uint32_t i = range.first; i < range.end; i++) {
        count += ball_in_play(world, i);
    }
    return count;
}

void balls_clear(World *world, uint32_t seat)
{
    BallRange range = balls_of(world->table, seat);
    for (uint32_t i = range.first; i < range.end; i++) {
        ball_remove(world, i);
    }
}
