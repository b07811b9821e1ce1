/* Table files of format 2: their new parts and their rules. */
#include "base/files.h"
#include "game/table_load.h"
#include "tables/compile.h"
#include "tests/unit/changed_table.h"
#include "tests/unit/check.h"

#include <stdlib.h>

static const char sample[] = SOURCE_DIR "/tests/samples/table-2.json";

Test(table_rules, a_fault_is_refused_with_its_path)
{
    static const char *const faults[][3] = {
        {"\"hit\": \"hill\"", "\"hit\": \"hil\"",
         "rules.missions[0].steps[1].hit: no part has the name \"hil\""},
        {"\"shows\": \"hill\"", "\"shows\": [\"hill\", \"x\"]",
         "elements[14].shows[1]: no part has"},
        {"{ \"jackpot\": 30000 }", "{ \"start\": \"First\" }",
         "rules.missions[0]: its reward leads to a cycle"},
        {"\"multiplier\": 2", "\"start\": \"Second\"",
         "rules.missions[1]: its reward leads to a cycle"},
        {"\"start\": \"Third\"", "\"start\": \"Last\"",
         "rules.missions[0]: a reward cannot start the finale"},
        {"\"start\": \"Third\"", "\"start\": \"Fourth\"",
         "rules.missions[0].reward.start: no mission is called"},
        {"\"open\": \"door\"", "\"open\": \"hole\"",
         "rules.missions[0].steps[0]: its reward opens something"},
        {"\"name\": \"Second\"", "\"name\": \"First\"",
         "rules.missions[1].name: another mission has"},
        {"[266, 380]", "[266, 600]", "elements[0]: it has no way down: its track ends outside"},
        {"[266, 380]", "[290, 380]",
         "elements[0]: it has no way down: its track ends on a solid part"},
        {"[266, 380]", "[209, 253]",
         "elements[0]: it has no way down: its track ends at the start"},
        {", [222, 210], [250, 190], [272, 240], [266, 380]", "",
         "elements[0].points: expected at least two"},
        {", \"to\": [140, 130]", "", "elements[1]: a saucer needs either"},
        {"\"times\": 2", "\"times\": 100", "steps[1].times: expected a whole number from 1 to 99"},
        {"\"seconds\": 5", "\"seconds\": 241",
         "steps[1].seconds: expected a whole number from 1 to 240"},
        {"\"multiball\": 3", "\"multiball\": 4", "rules.finale.reward.multiball: expected a whole"},
        {"\"missions\": [", "\"missions\": [1, 2, 3, 4, 5,",
         "rules.missions: has 8 items; the limit is 7"},
        {"[{ \"hit\": \"loop\", \"hint\": \"Loop\" }]", "[]", "rules.missions[2]: it needs a step"},
        {"\"order\": \"each\"", "\"order\": \"each\", \"times\": 5",
         "steps[0]: only a step whose order"},
        {"\"jackpot\": { \"hit\": \"hole\", \"hint\": \"Jackpot in the hole\" },", "",
         "rules.missions[2]: its reward is a jackpot"},
        {", \"speed\": 950", "", "elements[3].elements[3]: a flipper that aims needs both"},
        {"\"format\": 2", "\"format\": 1", "rules: needs \"format\": 2"},
        {"\"format\": 2", "\"format\": 3", "format: expected a whole number from 1 to 2"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Error error;
        cr_assert_null(compile_changed(sample, faults[i][0], faults[i][1], &error), "%s",
                       faults[i][2]);
        assert_contains(error.text, faults[i][2]);
    }
}

/* These come from no file, so only the loader stands in their way. */
Test(table_rules, a_received_table_is_checked_as_strictly)
{
    static const char *const problems[] = {"parts that a ball can hit", "cycle", "has a gap",
                                           "control character", "the table lacks"};
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        Table *good = compile_changed(sample, "{", "{", &(Error){0});
        TableSpec *spec = &good->spec;
        spec->rules.missions[0].steps[0].shots[0] = i == 0 ? MAX_SHOTS - 1 : 0;
        spec->rules.missions[2].reward.next_mission = i == 1;
        spec->elements[2].a.x += (float)(i == 2);
        spec->rules.missions[1].steps[0].hint[0] = i == 3 ? '\033' : 'L';
        spec->label_count = i != 4;
        TableFault fault;
        cr_assert_null(table_load_spec(spec, &fault));
        assert_contains(fault.problem, problems[i]);
        table_free(good);
    }
}

Test(table_rules, the_compiled_sample_of_format_2_still_loads_with_its_rules)
{
    size_t size = 0;
    uint8_t *bytes =
        file_read(SOURCE_DIR "/tests/samples/table-2.table", MAX_TABLE_BYTES, &size, &(Error){0});
    Table *table = table_load((Bytes){bytes, size}, &(TableFault){0});
    cr_assert(table != NULL && table->spec.rules.mission_count == 4 && table->arrow_count == 1);
    cr_assert_str_eq(table->spec.labels[0], "Лес & <hill>");
    cr_assert_str_eq(table->spec.rules.missions[0].steps[1].hint, "Up the hill");
    cr_assert_eq(table->spec.rules.missions[2].reward.jackpot, 30000);
    table_free(table);
    free(bytes);
}
