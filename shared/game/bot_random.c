#include "game/bot_random.h"

float bot_random(const World *world, uint32_t seat, uint32_t key)
{
    uint32_t state = phys_world_settings(world->physics).seed;
    state = random_next(&state) + key;
    state = random_next(&state) + seat;
    return random_between(&state, 0, 1);
}
