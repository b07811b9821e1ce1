/* The bot that works flippers and plungers. */
#pragma once

#include "game/world.h"

/* With flippers that aim, it goes for these shots. */
Input pinball_bot(const World *world, uint32_t seat, uint32_t lit_shots);
