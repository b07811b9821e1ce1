/* carom-server ratings: works the ratings out anew from the stored results. */
#include "server/daemon/commands.h"
#include "server/daemon/data_folder.h"
#include "server/storage/ratings.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

static const char about[] =
    "Usage: carom-server ratings [--rebuild] [OPTIONS]\n"
    "\n"
    "Works the ratings out anew from the results in the data folder, and exits 0 if the\n"
    "stored ones are the same. It can run beside the server, but stop that for --rebuild.\n";

/* Beside a server, a rebuild would keep it from storing results, and leave it matching players by
 * the old ratings. */
static bool lock_for_rebuild(DataFolder *folder, Error *error)
{
    if (data_folder_try_lock(folder)) {
        return true;
    }
    return errno == EWOULDBLOCK ? fail(error, "a server is using the data folder %s; stop it first",
                                       folder->path.text)
                                : fail_on(error, "lock", folder->path.text);
}

/* NULL on failure. */
static sqlite3 *open_database(DataFolder *folder, const Settings *settings, bool rebuilds,
                              Error *error)
{
    const char *path = folder->database.text;
    bool is_there = (settings_keep_data(settings) ||
                     fail(error, "a server with no data folder keeps no ratings")) &&
                    settings_data_folder(settings, &folder->path, error) &&
                    path_join(&folder->database, folder->path.text, "carom.db", error) &&
                    (file_exists(path) || fail_on(error, "read", path));
    bool is_free = is_there && (!rebuilds || lock_for_rebuild(folder, error));
    return is_free && database_check(path, error) ? database_open(path, &(bool){0}, error) : NULL;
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
    DataFolder folder = {.lock = -1};
    Sql sql = {open_database(&folder, &settings, rebuilds, &error)};
    bool is_done = sql.database != NULL && ratings_rebuild(&sql, rebuilds, &report, &error);
    sql_clear(&sql);
    sqlite3_close(sql.database);
    data_folder_close(&folder);
    if (!is_done) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    printf("%" PRIu64 " rated matches give %" PRIu64 " ratings; stored ones that %s: %" PRIu64 "\n",
           report.matches, report.ratings, rebuilds ? "were corrected" : "differ",
           report.different);
    return rebuilds || report.different == 0 ? EXIT_OK : EXIT_FAILED;
}
