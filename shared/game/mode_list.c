#include "game/mode_list.h"

#include <string.h>

static const Mode *const modes[] = {
    &pong_mode, &pinball_mode, &duel_mode, &arena_mode, &race_mode,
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
