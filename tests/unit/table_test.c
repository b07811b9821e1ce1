#include "base/files.h"
#include "tables/compile.h"
#include "tests/unit/fixture.h"

TestSuite(table, .init = open_pong, .fini = close_world);

/* Compiles the classic table with its first `old` changed. */
static Table *compile_changed(const char *old, const char *replacement, Error *error)
{
    char *json =
        file_read_text(SOURCE_DIR "/shared/tables/classic.json", MAX_TABLE_FILE_BYTES, error);
    const char *at = strstr(json, old);
    cr_assert_not_null(at, "%s", old);
    char changed[8192];
    text_format(changed, sizeof changed, "%.*s%s%s", (int)(at - json), json, replacement,
                at + strlen(old));
    free(json);
    return table_compile(changed, error);
}

Test(table, the_embedded_table_is_the_file_however_its_numbers_are_spelt)
{
    Table *table = compile_changed("[-60, 0]", "[-6.0e1, -0.0]", &(Error){0});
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
        {"[36, 600]", "[40, 600]", "pong needs two paddles"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Error error;
        cr_assert_null(compile_changed(faults[i][0], faults[i][1], &error));
        assert_contains(error.text, faults[i][2]);
    }
}

Test(table, a_received_table_is_refused_or_safe_to_play)
{
    Bytes good = world->table->compiled;
    uint8_t bytes[4096];
    TableFault fault;
    for (size_t size = 0; size < good.size; size++) {
        require(table_load((Bytes){good.data, size}, &fault) == NULL, "cut at %zu", size);
    }
    uint32_t random = 1;
    int accepted = 0;
    for (int round = 0; round < 1000; round++) {
        memcpy(bytes, good.data, good.size);
        bytes[random_below(&random, (uint32_t)good.size)] = (uint8_t)random_next(&random);
        Table *table = table_load((Bytes){bytes, good.size}, &fault);
        World *played = table != NULL ? world_create(table, &(MatchSettings){0}) : NULL;
        for (int tick = 0; played != NULL && tick < 400; tick++) {
            match_step(played, &(TickInputs){0}, &(Events){0});
        }
        accepted += played != NULL;
        world_free(played);
        table_free(table);
    }
    cr_assert(accepted > 100 && accepted < 950, "%d accepted", accepted);
}
