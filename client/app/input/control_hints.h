/* Puts a player's controls into words. */
#pragma once

#include "client/app/input/controls.h"

/* What the seat has to work on this table, with the pad first if that was used last. */
ControlHints control_hints_for(const Controls *controls, const Table *table, uint32_t seat,
                               bool can_nudge);
