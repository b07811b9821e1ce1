#include "game/mode.h"

static const Mode *const modes[] = {
    &pong_mode,
    &pinball_mode,
    &duel_mode,
    &arena_mode,
};

const Mode *mode_at(uint32_t index)
{
    return index < COUNT_OF(modes) ? modes[index] : NULL;
}

const Mode *mode_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (strcmp(modes[i]->name, name) == 0) {
            return modes[i];
        }
    }
    return NULL;
}

float bot_random(const World *world, uint32_t seat, uint32_t occasion)
{
    uint32_t state = phys_world_settings(world->physics).seed;
    state = random_next(&state) + occasion;
    state = random_next(&state) + seat;
    return random_between(&state, 0, 1);
}

float mode_remoteness(const Viewpoint *viewpoint, PhysVec place)
{
    if (viewpoint->seat == NO_SEAT) {
        return 1;
    }
    return viewpoint->rivals == 0 ? 0 : viewpoint->table->spec.mode->remoteness(viewpoint, place);
}

float remoteness_between(float from_own, float from_rival)
{
    if (from_own <= 0) {
        return 0;
    }
    return from_rival <= 0 ? 1 : from_own / (from_own + from_rival);
}
