#include "server/daemon/admin_thread.h"

#include "base/memory.h"
#include "server/daemon/access_changes.h"
#include "server/daemon/admin_reload.h"
#include "server/daemon/admin_reservations.h"
#include "server/daemon/admin_socket.h"
#include "server/daemon/agones.h"
#include "server/daemon/fleet_allocator.h"
#include "server/daemon/fleet_port.h"
#include "server/daemon/fleet_watch.h"
#include "server/daemon/front_reporter.h"
#include "server/daemon/http.h"
#include "server/daemon/landing_page.h"
#include "server/daemon/moderator_sanctions.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { UPKEEPS_PER_SECOND = 4 };

struct AdminThread {
    Admin context;
    struct event_base *base;
    struct event *upkeep_timer, *reload_signal;
    uint64_t upkeeps;
    LandingPage landing_page;
    /* Each of this group may be NULL. */
    Http *http;
    AdminSocket *admin_socket;
    Agones *agones;
    FrontReporter *front_reporter;
    FleetPort *fleet_port;
    FleetWatch *fleet_watch;
    FleetAllocator *allocator;

    int stop_pipe[2]; /* closing the write end ends the thread */
    struct event *stop_event;
    pthread_t thread;
    bool is_started;
};

static void on_stop(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    AdminThread *admin = context;
    if (admin->agones != NULL) {
        agones_shut_down(admin->agones);
    } else {
        event_base_loopexit(admin->base,
                            &(struct timeval){.tv_usec = 10000}); /* lets answers be sent */
    }
}

static void *run_thread(void *context)
{
    prctl(PR_SET_NAME, "admin");
    event_base_dispatch(((AdminThread *)context)->base);
    return NULL;
}

static void log_libevent(int severity, const char *message)
{
    (void)severity;
    (void)message; /* each failure that matters is reported by its caller, with more to say */
}

static void on_upkeep(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    AdminThread *admin = context;
    Daemon *daemon = admin->context.daemon;
    moderator_sanctions_drain(&admin->context);
    if (daemon->settings.front) {
        daemon_lock(daemon);
        front_sweep(&daemon->front, clock_now_us());
        daemon_unlock(daemon);
    }
    if (admin->upkeeps++ % UPKEEPS_PER_SECOND != 0) {
        return;
    }
    access_follow_date(&admin->context);
    admin_expire_reservations(&admin->context);
    fleet_policy_refresh(&admin->context.fleet_policy, daemon);
    if (daemon->web.gateway != NULL) {
        landing_page_publish(&admin->landing_page, daemon, &admin->context.sql);
    }
}

static void on_reload_signal(evutil_socket_t number, short what, void *context)
{
    (void)number;
    (void)what;
    admin_reload(context, &(Error){0});
}

static bool open_front(AdminThread *admin, Daemon *daemon, Error *error)
{
    Kubernetes cluster;
    if (!kubernetes_find(&cluster, daemon->settings.service_account_dir, error) ||
        (admin->fleet_port = fleet_port_open(admin->base, &admin->context, error)) == NULL) {
        return false;
    }
    admin->fleet_watch = fleet_watch_start(admin->base, daemon, &cluster);
    admin->allocator = fleet_allocator_start(admin->base, daemon, &cluster);
    return true;
}

static bool open_services(AdminThread *admin, Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    Sql *sql = &admin->context.sql;
    if (daemon->folder.archive != NULL) {
        sql->database = database_connect(daemon->folder.database.text, error);
        if (sql->database == NULL) {
            return false;
        }
        admin->admin_socket = admin_socket_open(admin->base, &admin->context);
    }
    result_poster_configure(admin->context.poster, settings);
    on_upkeep(-1, 0, admin);
    event_add(admin->upkeep_timer, &(struct timeval){.tv_usec = SECOND_US / UPKEEPS_PER_SECOND});
    event_add(admin->reload_signal, NULL);
    if (settings->front_url != NULL) {
        admin->front_reporter = front_reporter_start(admin->base, daemon);
    }
    return (!settings->front || open_front(admin, daemon, error)) &&
           (settings->http == NULL ||
            (admin->http = http_open(admin->base, daemon, sql, error)) != NULL) &&
           (!settings->agones || (admin->agones = agones_open(admin->base, daemon, error)) != NULL);
}

AdminThread *admin_thread_open(Daemon *daemon, Error *error)
{
    AdminThread *admin = must_allocate(1, sizeof *admin);
    event_set_log_callback(log_libevent);
    admin->base = must_have(event_base_new());
    admin->context =
        (Admin){daemon, .poster = result_poster_create(admin->base, daemon, &admin->context.sql)};
    admin->upkeep_timer = must_have(event_new(admin->base, -1, EV_PERSIST, on_upkeep, admin));
    admin->reload_signal =
        must_have(evsignal_new(admin->base, SIGHUP, on_reload_signal, &admin->context));
    admin->stop_pipe[0] = admin->stop_pipe[1] = -1;
    if (open_services(admin, daemon, error) &&
        (pipe(admin->stop_pipe) == 0 || fail_on(error, "open", "a pipe"))) {
        admin->stop_event =
            must_have(event_new(admin->base, admin->stop_pipe[0], EV_READ, on_stop, admin));
        event_add(admin->stop_event, NULL);
        int cause = pthread_create(&admin->thread, NULL, run_thread, admin);
        admin->is_started = cause == 0 || fail(error, "cannot start a thread: %s", strerror(cause));
    }
    if (!admin->is_started) {
        admin_thread_close(admin);
        return NULL;
    }
    return admin;
}

void admin_thread_close(AdminThread *admin)
{
    if (admin == NULL) {
        return;
    }
    close(admin->stop_pipe[1]);
    if (admin->is_started) {
        pthread_join(admin->thread, NULL);
    }
    if (admin->stop_event != NULL) {
        event_free(admin->stop_event);
    }
    moderator_sanctions_drain(&admin->context);
    access_follow_date(&admin->context);
    event_free(admin->upkeep_timer);
    event_free(admin->reload_signal);
    close(admin->stop_pipe[0]);
    agones_close(admin->agones);
    front_reporter_free(admin->front_reporter);
    fleet_allocator_free(admin->allocator);
    fleet_watch_free(admin->fleet_watch);
    fleet_port_close(admin->fleet_port);
    free(admin->context.fleet_policy.data);
    http_close(admin->http);
    admin_socket_close(admin->admin_socket);
    landing_page_clear(&admin->landing_page);
    result_poster_free(admin->context.poster);
    free(admin->context.reloaded);
    sql_clear(&admin->context.sql);
    sqlite3_close(admin->context.sql.database);
    event_base_free(admin->base);
    free(admin);
}
