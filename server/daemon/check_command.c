/* carom-server check: reads what a server would read at its start, and starts nothing. */
#include "server/daemon/commands.h"
#include "server/daemon/settings.h"
#include "server/hosting/page.h"

#include <stdio.h>

static const char about[] =
    "Usage: carom-server check [OPTIONS]\n"
    "\n"
    "Reads the settings, the password and the tables as a server would, and exits 0 if all are\n"
    "good. It changes nothing, and can run beside the server.\n";

static bool check_page(const Settings *settings, Error *error)
{
    Path found;
    Page page = {0};
    if (settings->web == NULL || !settings->wants_web) {
        return true;
    }
    bool is_good =
        (settings->web_dir != NULL || page_find(&found, "carom-server") ||
         fail(error, "the page is not installed")) &&
        page_load(&page, settings->web_dir != NULL ? settings->web_dir : found.text, error);
    page_free(&page);
    return is_good || fail(error, "--web: %s", error->text);
}

int command_check(int argc, char **argv)
{
    Settings settings;
    int status = EXIT_OK;
    if (!settings_read(&settings, &(Command){"carom-server check", about}, argc, argv, &status)) {
        return status;
    }
    settings_log_warnings(&settings);
    Catalog catalog;
    LiveConfig live;
    Error error;
    catalog_open(&catalog);
    bool is_good =
        settings_load_files(&settings, &live, &catalog, &error) && check_page(&settings, &error);
    if (is_good) {
        printf("the settings are good; tables: %u built in, %u added\n", catalog.builtin_count,
               catalog.count - catalog.builtin_count);
    } else {
        log_error("%s", error.text);
    }
    catalog_close(&catalog);
    return is_good ? EXIT_OK : EXIT_FAILED;
}
