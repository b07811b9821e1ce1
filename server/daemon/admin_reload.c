#include "server/daemon/admin_reload.h"

#include "base/memory.h"
#include "server/lobby/reservation.h"

static void warn_of_lost_tables(const Daemon *daemon)
{
    uint32_t count = 0;
    const Reservation *list = server_reservations(daemon->server, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (catalog_find(&daemon->catalog, list[i].setup.mode, list[i].setup.table) == NULL) {
            log_warning("the reserved room %s cannot open, since the table %s is gone",
                        list[i].code, list[i].setup.table);
        }
    }
}

/* Call it before the settings are applied. */
static void describe_changes(Admin *admin, Settings *settings, const LiveConfig *live,
                             const Catalog *draft, Error *outcome)
{
    Daemon *daemon = admin->daemon;
    char changed[256];
    char fixed[256];
    settings_name_changes(admin->reloaded != NULL ? admin->reloaded : &daemon->settings, settings,
                          true, changed, sizeof changed);
    settings_name_changes(&daemon->settings, settings, false, fixed, sizeof fixed);
    bool has_new_password = strcmp(live->password.text, daemon->config.live.password.text) != 0;
    if (has_new_password && strstr(changed, "password") == NULL) {
        text_append(changed, sizeof changed, "%spassword", changed[0] != '\0' ? ", " : "");
    }
    fail(outcome, "reloaded; settings changed: %s; tables added to the built-in ones: %u%s%s",
         changed[0] != '\0' ? changed : "none", draft->count - draft->builtin_count,
         fixed[0] != '\0' ? "; only a restart changes " : "", fixed);
    log_event(
        &(LogEvent){"reload",
                    {{"changed", text_or_null(changed)}, {"needs_restart", text_or_null(fixed)}},
                    fixed[0] != '\0' ? LOG_WARNING : LOG_INFO},
        "%s", outcome->text);
}

bool admin_reload(Admin *admin, Error *outcome)
{
    Daemon *daemon = admin->daemon;
    Settings *settings = must_allocate(1, sizeof *settings);
    LiveConfig live;
    Catalog draft;
    catalog_open_draft(&draft, &daemon->catalog);
    bool is_read =
        settings_read_again(settings, daemon->argc, daemon->argv, outcome) &&
        settings_load_files(settings, &live, &draft, outcome) &&
        (admin->sql.database != NULL || (settings->results_url == NULL && !live.has_allow_list) ||
         fail(outcome, "the server has no data folder until it is restarted"));
    if (is_read) {
        describe_changes(admin, settings, &live, &draft, outcome);
        daemon_reconfigure(daemon, settings, &live, &draft);
        result_poster_configure(admin->poster, settings);
        free(admin->reloaded);
        admin->reloaded = settings;
        settings_log_warnings(settings);
        warn_of_lost_tables(daemon);
    } else {
        free(settings);
        log_event(&(LogEvent){"reload_failure", {{"reason", outcome->text}}, LOG_ERROR},
                  "nothing is reloaded: %s", outcome->text);
        fail(outcome, "nothing is reloaded: %s", outcome->text);
    }
    catalog_close(&draft);
    return is_read;
}
