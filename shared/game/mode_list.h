/* The modes that this build has. */
#pragma once

#include "game/mode.h"

extern const Mode pong_mode, pinball_mode, duel_mode, arena_mode, race_mode;

/* The mode with this index in the list, or NULL past the last. */
const Mode *mode_at(uint32_t index);

/* The mode with this name, or NULL. */
const Mode *mode_find(const char *name);
