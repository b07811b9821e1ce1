/* carom-server check-table: compiles a table file and says what it is, or what is wrong with it. */
#include "base/log.h"
#include "base/memory.h"
#include "base/options.h"
#include "game/match.h"
#include "game/mode.h"
#include "server/daemon/commands.h"
#include "tables/compile.h"

#include <inttypes.h>
#include <jansson.h>

static void print_table(const Table *table, bool as_json)
{
    const TableSpec *spec = &table->spec;
    int colliders = (int)table->collider_count;
    char hash[17];
    text_format(hash, sizeof hash, "%016" PRIx64, table->hash);
    if (!as_json) {
        printf("name       %s\nmode       %s\ncolliders  %d\nhash       %s\n", spec->name,
               spec->mode->name, colliders, hash);
        return;
    }
    json_t *json = must_have(json_pack("{ss ss si ss}", "name", spec->name, "mode",
                                       spec->mode->name, "colliders", colliders, "hash", hash));
    json_dumpf(json, stdout, 0);
    putchar('\n');
    json_decref(json);
}

/* A valid table can still trap or lose its balls, or be costly, which only play shows. */
static void play_trial(const Table *table)
{
    /* The built-in tables take under 200 units of work a tick. */
    enum { MOST_MINUTES = 30, MOST_WORK = 100000000, COSTLY_WORK = 5000 };
    World *world = must_have(world_create(table, &(MatchSettings){.seed = 1}));
    uint64_t work = 0;
    uint32_t limited_ticks = 0;
    while (world->match->phase != PHASE_RESULT && work < MOST_WORK &&
           world->match->tick < MOST_MINUTES * 60 * TICKS_PER_SECOND) {
        match_step(world, &(TickInputs){0}, &(Events){0});
        work += phys_world_work(world->physics).units;
        limited_ticks += phys_world_work(world->physics).was_limited;
    }
    if (limited_ticks > 0 || work > (uint64_t)COSTLY_WORK * world->match->tick) {
        log_warning("the table is costly: in a trial match between bots a tick took %" PRIu64
                    " units of work, and balls had to stand still in %u of %u ticks. Use fewer "
                    "parts where they lie on top of each other, or slower balls",
                    work / world->match->tick, limited_ticks, world->match->tick);
    }
    if (world->match->rescues > 0) {
        log_warning("in a trial match between bots, a ball got stuck or left the table %u times",
                    world->match->rescues);
    }
    if (world->match->phase != PHASE_RESULT && work < MOST_WORK) {
        log_warning("a trial match between bots did not end in %d minutes", MOST_MINUTES);
    }
    world_free(world);
}

int command_check_table(int argc, char **argv)
{
    const char *path = NULL;
    bool as_json = false;
    const Option options[] = {{"json", .help = "print one JSON object", .flag = &as_json}, {0}};
    const Command command = {
        "carom-server check-table",
        "Usage: carom-server check-table FILE [--json]\n\nChecks a table file. Exits 1 if it has a "
        "fault.\n",
        {options},
        .operand = &path,
    };
    int status = EXIT_OK;
    if (!options_read(&command, argc, argv, &status)) {
        return status;
    }
    if (path == NULL) {
        return options_complain(&command, &(Error){"which file?"});
    }
    Error error;
    Table *table = table_compile_file(path, &error);
    if (table == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    print_table(table, as_json);
    play_trial(table);
    table_free(table);
    return EXIT_OK;
}
