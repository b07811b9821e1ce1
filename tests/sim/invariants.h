/* What must hold whatever the network does. A breach is printed, and aborts the program. */
#pragma once

#include "tests/sim/sim.h"

/* `player` may be NULL. */
_Noreturn void invariants_fail(const Sim *sim, const Player *player, const char *format, ...)
    PRINTF_LIKE(3);

void invariants_check_server(const Sim *sim);
void invariants_check_hash(Player *player, Tick tick, uint64_t hash);
void invariants_check_frame(Player *player);

bool crosses_a_wall(const Table *table, PhysVec from, PhysVec to);
