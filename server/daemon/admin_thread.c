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
    AdminSocket *admin;
    Agones *agones;
    int bell[2]; /* a pipe, which is closed to end the thread */
    struct event *ringing;
    pthread_t thread;
    bool is_started;
};

static void on_bell(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    AdminThread *desk = context;
    if (desk->agones != NULL) {
        agones_sign_off(desk->agones);
    } else {
        event_base_loopexit(desk->base,
                            &(struct timeval){.tv_usec = 10000}); /* for answers to leave */
    }
}

static void *work(void *context)
{
    prctl(PR_SET_NAME, "desk");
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

static bool open_services(AdminThread *desk, Daemon *daemon, Error *error)
{
    const Settings *settings = &daemon->settings;
    if (daemon->folder.archive != NULL) {
        desk->database = database_connect(daemon->folder.database.text, error);
        if (desk->database == NULL ||
            !admin_db_each_ban(desk->database, add_ban, &daemon->bans, error)) {
            return false;
        }
        desk->admin = admin_socket_open(desk->base, daemon, desk->database);
    }
    return (settings->http == NULL ||
            (desk->http = http_open(desk->base, daemon, desk->database, error)) != NULL) &&
           (!settings->agones || (desk->agones = agones_open(desk->base, daemon, error)) != NULL);
}

AdminThread *admin_thread_open(Daemon *daemon, Error *error)
{
    AdminThread *desk = must_allocate(1, sizeof *desk);
    event_set_log_callback(log_libevent);
    desk->base = must_have(event_base_new());
    desk->bell[0] = desk->bell[1] = -1;
    if (open_services(desk, daemon, error) &&
        (pipe(desk->bell) == 0 || fail_on(error, "open", "a pipe"))) {
        desk->ringing = must_have(event_new(desk->base, desk->bell[0], EV_READ, on_bell, desk));
        event_add(desk->ringing, NULL);
        desk->is_started = pthread_create(&desk->thread, NULL, work, desk) == 0 ||
                           fail(error, "cannot start a thread");
    }
    if (!desk->is_started) {
        admin_thread_close(desk);
        return NULL;
    }
    return desk;
}

void admin_thread_close(AdminThread *desk)
{
    if (desk == NULL) {
        return;
    }
    close(desk->bell[1]);
    if (desk->is_started) {
        pthread_join(desk->thread, NULL);
    }
    if (desk->ringing != NULL) {
        event_free(desk->ringing);
    }
    close(desk->bell[0]);
    agones_close(desk->agones);
    http_close(desk->http);
    admin_socket_close(desk->admin);
    sqlite3_close(desk->database);
    event_base_free(desk->base);
    free(desk);
}
