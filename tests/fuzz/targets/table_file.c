/* A table's JSON. What is accepted is played. */
#include "tables/compile.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"

void fuzz_run(Bytes input)
{
    char *json = text_of(input);
    Error error = {0};
    Table *table = table_compile(json, &error);
    if (table != NULL) {
        exercise_table(table);
    }
    assert(table != NULL || error.text[0] != '\0');
    table_free(table);
    free(json);
}

void fuzz_write_seeds(void)
{
    for (uint32_t i = 0; i < fuzz_catalog.count; i++) {
        char path[64];
        text_format(path, sizeof path, "shared/tables/%s.json", fuzz_catalog.tables[i]->spec.name);
        if (!fuzz_catalog.tables[i]->spec.mode->plays_apart) {
            seed_keep_file(path);
        }
    }
    seed_keep_file("tests/samples/table-2.json");
}
