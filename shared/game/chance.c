#include "game/chance.h"

float chance(const World *world, uint32_t stream, uint32_t key)
{
    uint32_t state = phys_world_settings(world->physics).seed;
    state = random_next(&state) + key;
    state = random_next(&state) + stream;
    return random_between(&state, 0, 1);
}

float ball_chance(const World *world, uint32_t ball, uint32_t draw, float low, float high)
{
    return low + (high - low) * chance(world, MAX_SEATS + ball, 4 * world->match->tick + draw);
}
