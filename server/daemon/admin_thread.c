#include "server/daemon/admin_thread.h"

#include "base/memory.h"
#include "server/daemon/admin_socket.h"
#include "server/daemon/agones.h"
#include "server/daemon/http.h"

#include <sys/prctl.h>
#include <unistd.h>

struct AdminThread {
    struct event_base *base;
    sqlite3 *database; /* or NULL, like the three below */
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
    ban_list_add(context, ban);
}

static bool open_services(AdminThread *admin, Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    if (daemon->folder.archive != NULL) {
        admin->database = database_connect(daemon->folder.database.text, error);
        if (admin->database == NULL ||
            !admin_db_each_ban(admin->database, add_ban, &daemon->bans, error)) {
            return false;
        }
        admin->admin_socket = admin_socket_open(admin->base, daemon, admin->database);
    }
    return (settings->http == NULL ||
            (admin->http = http_open(admin->base, daemon, admin->database, error)) != NULL) &&
           (!settings->agones || (admin->agones = agones_open(admin->base, daemon, error)) != NULL);
}

AdminThread *admin_thread_open(Daemon *daemon, Error *error)
{
    AdminThread *admin = must_allocate(1, sizeof *admin);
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
    close(admin->stop_pipe[0]);
    agones_close(admin->agones);
    http_close(admin->http);
    admin_socket_close(admin->admin_socket);
    sqlite3_close(admin->database);
    event_base_free(admin->base);
    free(admin);
}
