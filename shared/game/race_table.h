/* The table of a pinball race, which is made from a pinball table and has no file of its own. */
#pragma once

#include "game/table.h"

#define RACE_SUFFIX "-race"

/* The same table for a race, named with that suffix. NULL unless it is a pinball table with
 * missions, of which two or more copies fit the limits. */
Table *race_table_make(const Table *pinball);
