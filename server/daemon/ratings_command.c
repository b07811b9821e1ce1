/* carom-server ratings: works the ratings out anew from the stored results. */
#include "server/daemon/commands.h"
#include "server/daemon/settings.h"
#include "server/storage/ratings.h"

#include <inttypes.h>
#include <stdio.h>

static const char about[] =
    "Usage: carom-server ratings [--rebuild] [OPTIONS]\n"
    "\n"
    "Works the ratings out anew from the results in the data folder, and exits 0 if the\n"
    "stored ones are the same. It can run beside the server, but stop that for --rebuild.\n";

/* NULL on failure. */
static sqlite3 *open_database(const Settings *settings, Error *error)
{
    Path folder;
    Path path;
    bool is_there = (settings_keep_data(settings) ||
                     fail(error, "a server with no data folder keeps no ratings")) &&
                    settings_data_folder(settings, &folder, error) &&
                    path_join(&path, folder.text, "carom.db", error) &&
                    (file_exists(path.text) || fail_on(error, "read", path.text));
    return is_there && database_check(path.text, error)
               ? database_open(path.text, &(bool){0}, error)
               : NULL;
}

int command_ratings(int argc, char **argv)
{
    bool rebuilds = false;
    const Option options[] = {
        {"rebuild", .help = "store the new ratings in place of the old", .flag = &rebuilds}, {0}};
    const Command command = {"carom-server ratings", about, {options}};
    Settings settings;
    int status = EXIT_OK;
    if (!settings_read(&settings, &command, argc, argv, &status)) {
        return status;
    }
    Error error;
    RatingsReport report;
    Sql sql = {open_database(&settings, &error)};
    bool is_done = sql.database != NULL && ratings_rebuild(&sql, rebuilds, &report, &error);
    sql_clear(&sql);
    sqlite3_close(sql.database);
    if (!is_done) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    printf("%" PRIu64 " rated matches give %" PRIu64 " ratings; stored ones that %s: %" PRIu64 "\n",
           report.matches, report.ratings, rebuilds ? "were corrected" : "differ",
           report.different);
    return rebuilds || report.different == 0 ? EXIT_OK : EXIT_FAILED;
}
