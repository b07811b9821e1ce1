#include "client/app/state/table_watch.h"

#include "base/log.h"
#include "client/app/state/actions.h"
#include "client/profile/table_files.h"

#define LOOK_US (200 * MS_US)

static const Table *load(App *app, Error *error)
{
    const Table *table = catalog_add_file(&app->catalog, app->table_watch.path, true, error);
    Error unkept;
    if (table != NULL && !table_files_store(&app->profile, &app->catalog, table, &unkept)) {
        log_info("%s", unkept.text);
    }
    return table;
}

const Table *table_watch_start(App *app, const char *path, Error *error)
{
    app->table_watch = (TableWatch){path};
    stat(path, &app->table_watch.seen);
    return load(app, error);
}

/* An editor may take the file away for a moment as it saves. */
static bool has_changed(TableWatch *watch)
{
    struct stat now;
    const struct stat seen = watch->seen;
    if (stat(watch->path, &now) != 0) {
        return false;
    }
    watch->seen = now;
    return now.st_ino != seen.st_ino || now.st_size != seen.st_size ||
           now.st_mtim.tv_sec != seen.st_mtim.tv_sec || now.st_mtim.tv_nsec != seen.st_mtim.tv_nsec;
}

static void play_again(App *app, const Table *table)
{
    JoinOptions options = app_join_options(app, table);
    options.join.bot_level = app->game->def.options.join.bot_level;
    screen_return_to(app, SCREEN_MATCH);
    screen_close(app);
    app_play(app, GAME_SOLO, &options);
}

static void reload(App *app)
{
    TableWatch *watch = &app->table_watch;
    const Table *table = load(app, &watch->fault);
    if (table == NULL) {
        log_warning("%s", watch->fault.text);
        return;
    }
    watch->fault = (Error){0};
    log_info("reloaded %s", watch->path);
    toast_show_info(&app->toast, "The table has been reloaded.");
    if (app->game != NULL && game_is_offline(app->game) && app->playback.replay == NULL) {
        play_again(app, table);
    }
}

void table_watch_update(App *app, int64_t elapsed_us)
{
    TableWatch *watch = &app->table_watch;
    watch->wait_us -= elapsed_us;
    /* A hosted server reads the catalog on its own thread. */
    bool is_hosting =
        (app->game != NULL && app->game->def.host != NULL) || app->leaving_game != NULL;
    if (watch->path == NULL || watch->wait_us > 0 || is_hosting) {
        return;
    }
    watch->wait_us = LOOK_US;
    if (has_changed(watch)) {
        reload(app);
    }
    if (watch->fault.text[0] != '\0') {
        toast_show_error(&app->toast, &watch->fault);
    }
}
