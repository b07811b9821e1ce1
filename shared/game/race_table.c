#include "game/race_table.h"

#include "base/scalar.h"
#include "game/mode_list.h"
#include "game/table_load.h"

Table *race_table_make(const Table *pinball)
{
    TableSpec spec = pinball->spec;
    size_t length = strlen(spec.name);
    if (spec.mode != &pinball_mode || spec.rules.mission_count == 0 ||
        length + sizeof RACE_SUFFIX > sizeof spec.name) {
        return NULL;
    }
    memcpy(spec.name + length, RACE_SUFFIX, sizeof RACE_SUFFIX);
    spec.mode = &race_mode;
    spec.seat_count = (uint32_t)min_int(race_mode.max_seats, MAX_MOVERS / pinball->mover_count);
    return table_load_spec(&spec, &(TableFault){0});
}
