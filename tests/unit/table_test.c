#include "base/files.h"
#include "game/mode_list.h"
#include "game/table_load.h"
#include "tables/compile.h"
#include "tables/part_kinds.h"
#include "tests/unit/changed_table.h"
#include "tests/unit/fixture.h"

TestSuite(table, .init = open_pong, .fini = close_world);

static const char classic_file[] = SOURCE_DIR "/shared/tables/classic.json";

Test(table, the_embedded_table_is_the_file_however_its_numbers_are_spelt)
{
    Table *table = compile_changed(classic_file, "[-60, 0]", "[-6.0e1, -0.0]", &(Error){0});
    cr_assert_eq(table->hash, world->table->hash);
    table_free(table);
}

Test(table, a_fault_says_where_it_is_and_what_was_expected)
{
    static const char *const faults[][3] = {
        {"\"classic\",", "\"classic\"", "line 5, column"},
        {"\"ball_speed\"", "\"ballspeed\"",
         "tuning.ballspeed: unknown key; expected one of ball_speed"},
        {"550", "\"fast\"", "tuning.ball_speed: expected a number from 50 to 5000, found \"fast\""},
        {"\"goal\"", "\"gaol\"", "elements[2].elements[1].kind: expected one of wall"},
        {"[860, 0]", "[860]", "elements[0].to: expected two numbers"},
        {"[860, 0]", "[-60, 0]", "elements[0]: its two ends are the same point"},
        {"\"seat\": 0, ", "", "elements[2].elements[0].seat: missing"},
        {"\"swap_seats\": true", "\"swap_seats\": 1",
         "elements[2].swap_seats: expected true or false"},
        {"[860, 600]", "[860, 600], \"color\": \"red\"", "elements[1].color: expected a colour"},
        {"[36, 600]", "[40, 600]",
         "elements[2].elements[0]: in pong a paddle's rail runs straight down"},
        {"\"swap_seats\": true,", "", "elements[2].elements[0]: seat 0's paddle goes on the left"},
        {"\"wall\"", "\"target\"", "elements[0]: this mode has no use for that kind"},
        {"\"score_limit\": 11", "\"score_limit\": 2.5",
         "tuning.score_limit: expected a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Error error;
        cr_assert_null(compile_changed(classic_file, faults[i][0], faults[i][1], &error));
        assert_contains(error.text, faults[i][2]);
    }
}

static void try_damaged(const Table *original, uint32_t *random, int *accepted)
{
    static uint8_t bytes[MAX_TABLE_BYTES];
    Bytes good = original->compiled;
    TableFault fault;
    require(table_load((Bytes){good.data, random_below(random, (uint32_t)good.size)}, &fault) ==
                NULL,
            "cut");
    memcpy(bytes, good.data, good.size);
    /* Half of the time a small number, which is a likely kind or seat. */
    uint32_t place = random_below(random, (uint32_t)good.size);
    bytes[place] = (uint8_t)random_below(random, place % 2 ? 256 : 16);
    Table *table = table_load((Bytes){bytes, good.size}, &fault);
    World *played = table != NULL ? world_create(table, &(MatchSettings){0}) : NULL;
    for (int tick = 0; played != NULL && tick < 400; tick++) {
        match_step(played, &(TickInputs){0}, &(Events){0});
    }
    *accepted += played != NULL;
    world_free(played);
    table_free(table);
}

Test(table, a_received_table_is_refused_or_safe_to_play)
{
    uint32_t random = 1;
    int accepted = 0;
    for (uint32_t round = 0; round < 1000; round++) {
        try_damaged(catalog.tables[round % catalog.count], &random, &accepted);
    }
    cr_assert(accepted > 100 && accepted < 950, "%d accepted", accepted);
}

Test(table, copies_cannot_multiply_past_the_limit)
{
    const char *nest = "{ \"kind\": \"rotate\", \"times\": 16, \"elements\": [";
    char bomb[1024];
    Error error;
    text_format(
        bomb, sizeof bomb,
        "\"elements\": [%s%s%s%s{\"kind\": \"peg\", \"at\": [9, 9], \"radius\": 1}]}]}]}]},", nest,
        nest, nest, nest);
    cr_assert_null(compile_changed(classic_file, "\"elements\": [", bomb, &error));
    assert_contains(error.text, "limit of 4096 colliders");
}

Test(table, a_file_of_format_1_still_compiles_to_the_same_parts)
{
    Table *table = table_compile_file(SOURCE_DIR "/tests/samples/table-1.json", &(Error){0});
    cr_assert(table != NULL && table->mover_count == 3 && table->lamp_count == 13);
    const Element *right = mover_element(table, 2);
    cr_assert(right->a.x == 209 && right->b.x == 164 && right->b.y == 451.75f);
    assert_near(right->angle, 1, 0.001);
    table_free(table);
}

static json_t *json_at(json_t *json, const char *const *path)
{
    for (; *path != NULL; path++) {
        json = json_object_get(json, *path);
    }
    return json;
}

#define AT(json, ...) json_at(json, (const char *const[]){__VA_ARGS__, NULL})

Test(table, the_schema_has_the_compilers_keys_and_each_modes_tuning)
{
    json_t *schema = json_load_file(SOURCE_DIR "/shared/tables/table.schema.json", 0, NULL);
    json_t *kinds = AT(schema, "$defs", "element", "oneOf");
    for (size_t part = 0; part < PART_KIND_COUNT; part++) {
        json_t *kind = json_array_get(kinds, part);
        json_t *names = AT(kind, "propertyNames", "enum");
        cr_assert_str_eq(json_string_value(AT(kind, "properties", "kind", "const")),
                         part_kinds[part].name);
        size_t count = 0;
        for (const char *const *key = part_kinds[part].keys; *key != NULL; key++) {
            cr_assert(**key == '\0'
                          ? count == 2 + json_array_size(AT(kind, "required"))
                          : strcmp(json_string_value(json_array_get(names, count++)), *key) == 0,
                      "%s", part_kinds[part].name);
        }
        cr_assert_eq(count, json_array_size(names));
    }
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        uint32_t first = 0; /* a mode that shares its tuning refers to the first that has it */
        while (mode_at(first)->tuning != mode_at(i)->tuning) {
            first++;
        }
        json_t *tuning = AT(json_array_get(AT(schema, "allOf"), first), "then", "properties",
                            "tuning", "properties");
        cr_assert_eq(json_object_size(tuning), mode_at(i)->tuning_count);
        for (const Tuning *each = mode_at(i)->tuning;
             each < mode_at(i)->tuning + mode_at(i)->tuning_count; each++) {
            assert_near(json_number_value(AT(tuning, each->name, "minimum")), each->low, 1e-6);
            assert_near(json_number_value(AT(tuning, each->name, "maximum")), each->high, 1e-6);
        }
    }
    json_decref(schema);
}
