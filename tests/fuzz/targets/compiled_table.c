/* A table as it comes from a server, a replay or the database. What is accepted is played. */
#include "game/table_load.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"

void fuzz_run(Bytes input)
{
    Table *table = table_load(input, &(TableFault){0});
    if (table != NULL) {
        exercise_table(table);
    }
    table_free(table);
}

void fuzz_write_seeds(void)
{
    for (uint32_t i = 0; i < fuzz_catalog.count; i++) {
        Bytes compiled = fuzz_catalog.tables[i]->compiled;
        write_bytes(&seed, compiled.data, compiled.size);
        seed_keep();
    }
}
