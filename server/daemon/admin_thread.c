#include "server/daemon/admin_thread.h"

#include "base/memory.h"
#include "server/daemon/admin_handlers.h"
#include "server/daemon/admin_socket.h"
#include "server/daemon/agones.h"
#include "server/daemon/http.h"

#include <sys/prctl.h>
#include <unistd.h>

struct AdminThread {
    Daemon *daemon;
    struct event_base *base;
    sqlite3 *database; /* or NULL, like the four below */
    struct event *date_timer;
    Http *http;
    AdminSocket *admin_socket;
    Agones *agones;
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

static void add_ban(void *context, const Ban *ban)
{
    ban_list_add(context, ban, false);
}

/* By a connection that needs no room on the disk. */
static bool load_bans(Daemon *daemon, Error *error)
{
    sqlite3 *database = database_open_to_read(daemon->folder.database.text, error);
    bool is_loaded = database != NULL && admin_db_each_ban(database, add_ban, &daemon->bans, error);
    sqlite3_close(database);
    return is_loaded;
}

static void on_date_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    const AdminThread *admin = context;
    admin_follow_date(admin->daemon, admin->database);
}

static bool open_services(AdminThread *admin, Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    if (daemon->folder.archive != NULL) {
        admin->database = database_connect(daemon->folder.database.text, error);
        if (admin->database == NULL || !load_bans(daemon, error)) {
            return false;
        }
        admin->date_timer = must_have(event_new(admin->base, -1, EV_PERSIST, on_date_timer, admin));
        event_add(admin->date_timer, &(struct timeval){.tv_sec = 1});
        admin->admin_socket = admin_socket_open(admin->base, daemon, admin->database);
    }
    return (settings->http == NULL ||
            (admin->http = http_open(admin->base, daemon, admin->database, error)) != NULL) &&
           (!settings->agones || (admin->agones = agones_open(admin->base, daemon, error)) != NULL);
}

AdminThread *admin_thread_open(Daemon *daemon, Error *error)
{
    AdminThread *admin = must_allocate(1, sizeof *admin);
    admin->daemon = daemon;
    event_set_log_callback(log_libevent);
    admin->base = must_have(event_base_new());
    admin->stop_pipe[0] = admin->stop_pipe[1] = -1;
    if (open_services(admin, daemon, error) &&
        (pipe(admin->stop_pipe) == 0 || fail_on(error, "open", "a pipe"))) {
        admin->stop_event =
            must_have(event_new(admin->base, admin->stop_pipe[0], EV_READ, on_stop, admin));
        event_add(admin->stop_event, NULL);
        admin->is_started = pthread_create(&admin->thread, NULL, run_thread, admin) == 0 ||
                            fail(error, "cannot start a thread");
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
    if (admin->date_timer != NULL) {
        admin_follow_date(admin->daemon, admin->database);
        event_free(admin->date_timer);
    }
    close(admin->stop_pipe[0]);
    agones_close(admin->agones);
    http_close(admin->http);
    admin_socket_close(admin->admin_socket);
    sqlite3_close(admin->database);
    event_base_free(admin->base);
    free(admin);
}
