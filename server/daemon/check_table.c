/* carom-server check-table: compiles table files, and says what each is or what is wrong with it.
 */
#include "base/files.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/options.h"
#include "server/daemon/commands.h"
#include "tables/compile.h"
#include "tables/part_kinds.h"
#include "tables/picture.h"

#include <inttypes.h>
#include <strings.h>

/* The built-in tables take under 1,000 units of work a tick. */
enum { TRIAL_MATCHES = 20, MAX_WORK = 100000000, COSTLY_WORK = 5000, MAX_NAMED_PARTS = 20 };

typedef struct TableCheck {
    const char *path;
    Table *table;
    Origin origins[MAX_ELEMENTS];
    Survey survey;
} TableCheck;

static json_t *count_parts(const TableCheck *check, int *total)
{
    int counts[PART_KIND_COUNT] = {0};
    for (const Origin *origin = check->origins; origin < check->origins + MAX_ELEMENTS; origin++) {
        counts[origin->part] += origin->is_first;
        *total += origin->is_first;
    }
    json_t *parts = must_have(json_object());
    for (size_t i = 0; i < PART_KIND_COUNT; i++) {
        if (counts[i] > 0) {
            json_object_set_new(parts, part_kinds[i].name, json_integer(counts[i]));
        }
    }
    return parts;
}

static void print_table(const TableCheck *check, bool as_json)
{
    const TableSpec *spec = &check->table->spec;
    int colliders = (int)check->table->collider_count;
    int missions = spec->rules.mission_count;
    int total = 0;
    char hash[17];
    text_format(hash, sizeof hash, "%016" PRIx64, check->table->hash);
    json_t *json = must_have(json_pack("{ss ss si ss so si}", "name", spec->name, "mode",
                                       spec->mode->name, "colliders", colliders, "hash", hash,
                                       "parts", count_parts(check, &total), "missions", missions));
    if (as_json) {
        json_dumpf(json, stdout, 0);
        putchar('\n');
    } else {
        printf("name       %s\nmode       %s\ncolliders  %d\nhash       %s\nparts      "
               "%d\nmissions   %d\n",
               spec->name, spec->mode->name, colliders, hash, total, missions);
    }
    fflush(stdout);
    json_decref(json);
}

static void warn_of_faults(const TableCheck *check)
{
    const Survey *survey = &check->survey;
    if (survey->limited_ticks > 0 || survey->work > COSTLY_WORK * survey->ticks) {
        log_warning("%s: the table is costly: in trial matches between bots a tick took %" PRIu64
                    " units of work, and balls had to stand still in %" PRIu64 " of %" PRIu64
                    " ticks. Use fewer parts where they lie on top of each other, or slower balls",
                    check->path, survey->work / survey->ticks, survey->limited_ticks,
                    survey->ticks);
    }
    if (survey->rescues > 0) {
        log_warning(
            "%s: in trial matches between bots, a ball got stuck or left the table %u times, "
            "last near [%.0f, %.0f]",
            check->path, survey->rescues, (double)survey->last_rescue.x,
            (double)survey->last_rescue.y);
    }
    if (survey->endless_matches > 0) {
        log_warning("%s: a trial match between bots did not end in %d minutes", check->path,
                    SURVEY_MATCH_MINUTES);
    }
}

static void warn_of_the_unreached(const TableCheck *check)
{
    const TableSpec *spec = &check->table->spec;
    const Survey *survey = &check->survey;
    for (uint32_t i = 0; i < spec->rules.mission_count; i++) {
        if (survey->finishes[i] == 0) {
            log_warning("%s: in %u trial matches, bots never finished the mission \"%s\"",
                        check->path, survey->matches, spec->rules.missions[i].name);
        }
    }
    uint32_t named = 0;
    for (uint32_t i = 0; i < spec->element_count && named < MAX_NAMED_PARTS; i++) {
        const Element *part = &spec->elements[i];
        if (survey_expects_hit(check->table, part) && survey->hits[i] == 0) {
            PhysVec at = element_center(part);
            log_warning("%s: %s: in %u trial matches, bots never reached the %s at [%.0f, %.0f]",
                        check->path, check->origins[i].path, survey->matches,
                        part_kinds[check->origins[i].part].name, (double)at.x, (double)at.y);
            named++;
        }
    }
}

/* The hard bots finish the missions, and the normal ones' misses reach the other parts. */
static void play_trials(TableCheck *check)
{
    Survey *survey = &check->survey;
    while (survey->matches < TRIAL_MATCHES && survey->work < MAX_WORK &&
           survey->endless_matches == 0) {
        survey_play(survey, check->table, survey->matches + 1, (int32_t)survey->matches % 2,
                    MAX_WORK);
    }
    warn_of_faults(check);
    if (survey->matches > 1) {
        warn_of_the_unreached(check);
    }
}

static bool write_picture(const TableCheck *check, const char *path, Error *error)
{
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return fail_on(error, "write", path);
    }
    picture_write(file, check->table, &check->survey);
    bool has_failed = ferror(file) != 0;
    return (fclose(file) == 0 && !has_failed) || fail_on(error, "write", path);
}

static bool check_file(const char *path, const char *picture, bool as_json)
{
    Error error;
    TableCheck *check = must_allocate(1, sizeof *check);
    check->path = path;
    check->table = table_compile_file_with_origins(path, check->origins, &error);
    if (check->table != NULL) {
        print_table(check, as_json);
        play_trials(check);
    }
    bool is_good =
        check->table != NULL && (picture == NULL || write_picture(check, picture, &error));
    if (!is_good) {
        log_error("%s", error.text);
    }
    table_free(check->table);
    free(check);
    return is_good;
}

static bool check_arguments(size_t count, const char *picture, Error *error)
{
    const char *suffix = picture != NULL ? strrchr(picture, '.') : ".svg";
    if (count == 0) {
        return fail(error, "which file?");
    }
    if (suffix == NULL || strcasecmp(suffix, ".svg") != 0) {
        return fail(error,
                    "--picture: the name must end in .svg, so that it cannot replace a table");
    }
    return picture == NULL || count == 1 || fail(error, "--picture draws one table at a time");
}

int command_check_table(int argc, char **argv)
{
    const char **paths = must_allocate((size_t)argc, sizeof *paths);
    size_t count = 0;
    const char *picture = NULL;
    bool as_json = false;
    const Option options[] = {
        {"json", .help = "print one JSON object for each table", .flag = &as_json},
        {"picture", "FILE", "draw the table as SVG, with where the bots' balls went",
         .text = &picture},
        {0}};
    const Command command = {
        "carom-server check-table",
        "Usage: carom-server check-table FILE... [--json] [--picture FILE.svg]\n\nChecks table "
        "files, and has "
        "bots play each. Exits 1 if any has a fault.\n",
        {options},
        .operand = paths,
        .operand_count = &count,
    };
    int status = EXIT_OK;
    Error error;
    bool goes_on = options_read(&command, argc, argv, &status);
    if (goes_on && !check_arguments(count, picture, &error)) {
        status = options_complain(&command, &error);
        goes_on = false;
    }
    for (size_t i = 0; goes_on && i < count; i++) {
        status = check_file(paths[i], picture, as_json) ? status : EXIT_FAILED;
    }
    free((void *)paths);
    return status;
}
