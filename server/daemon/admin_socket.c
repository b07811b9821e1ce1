#include "server/daemon/admin_socket.h"

#include "base/memory.h"
#include "server/daemon/admin_handlers.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAX_REQUEST_BYTES = 16 * 1024, MAX_CONNECTIONS = 16 };

static const char socket_name[] = "admin.sock";
static const struct timeval timeout = {.tv_sec = 10};

typedef struct AdminConnection {
    AdminSocket *admin;
    struct bufferevent *stream; /* NULL in a free slot */
} AdminConnection;

struct AdminSocket {
    Admin *context;
    struct evconnlistener *listener;
    AdminConnection connections[MAX_CONNECTIONS];
};

/* The address of the socket in the data folder. A socket's path may have only 107 bytes, so a
 * longer one is reached through the folder's descriptor in /proc. */
static struct sockaddr_un address_in(const char *path, int folder)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!text_format(address.sun_path, sizeof address.sun_path, "%s/%s", path, socket_name)) {
        text_format(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder,
                    socket_name);
    }
    return address;
}

static void close_connection(struct bufferevent *stream, void *context)
{
    bufferevent_free(stream);
    ((AdminConnection *)context)->stream = NULL;
}

static void on_error(struct bufferevent *stream, short what, void *context)
{
    (void)what;
    close_connection(stream, context);
}

static void on_request(struct bufferevent *stream, void *context)
{
    const AdminSocket *admin = ((AdminConnection *)context)->admin;
    char *line = evbuffer_readln(bufferevent_get_input(stream), NULL, EVBUFFER_EOL_LF);
    if (line == NULL) {
        if (evbuffer_get_length(bufferevent_get_input(stream)) > MAX_REQUEST_BYTES) {
            close_connection(stream, context);
        }
        return;
    }
    json_t *request = json_loads(line, 0, NULL);
    json_t *answer = admin_handle_request(admin->context, request);
    char *text = must_have(json_dumps(answer, JSON_COMPACT));
    evbuffer_add_printf(bufferevent_get_output(stream), "%s\n", text);
    bufferevent_disable(stream, EV_READ);
    bufferevent_setcb(stream, NULL, close_connection, on_error, context);
    free(text);
    json_decref(answer);
    json_decref(request);
    free(line);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t socket,
                      struct sockaddr *address, int size, void *context)
{
    (void)address;
    (void)size;
    AdminSocket *admin = context;
    for (AdminConnection *connection = admin->connections;
         connection < admin->connections + MAX_CONNECTIONS; connection++) {
        if (connection->stream == NULL) {
            *connection = (AdminConnection){
                admin, must_have(bufferevent_socket_new(evconnlistener_get_base(listener), socket,
                                                        BEV_OPT_CLOSE_ON_FREE))};
            bufferevent_setcb(connection->stream, on_request, NULL, on_error, connection);
            bufferevent_set_timeouts(connection->stream, &timeout, &timeout);
            bufferevent_enable(connection->stream, EV_READ);
            return;
        }
    }
    close(socket);
}

AdminSocket *admin_socket_open(struct event_base *base, Admin *context)
{
    const DataFolder *folder = &context->daemon->folder;
    struct sockaddr_un address = address_in(folder->path.text, folder->lock);
    AdminSocket *admin = must_allocate(1, sizeof *admin);
    *admin = (AdminSocket){context};
    /* This server holds the folder's lock, so any socket that is there was left by a crash. */
    unlinkat(folder->lock, socket_name, 0);
    int listening = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listening >= 0 && bind(listening, (struct sockaddr *)&address, sizeof address) == 0 &&
        fchmodat(folder->lock, socket_name, 0600, 0) == 0) {
        admin->listener =
            evconnlistener_new(base, on_accept, admin, LEV_OPT_CLOSE_ON_FREE, -1, listening);
    }
    /* Some file systems can hold no socket, and a server is worth running without one. */
    if (admin->listener == NULL) {
        Error error;
        fail_on(&error, "make its socket in", folder->path.text);
        log_warning("carom-server admin will not work: %s", error.text);
        close(listening);
    }
    return admin;
}

void admin_socket_close(AdminSocket *admin)
{
    if (admin == NULL) {
        return;
    }
    for (AdminConnection *connection = admin->connections;
         connection < admin->connections + MAX_CONNECTIONS; connection++) {
        if (connection->stream != NULL) {
            close_connection(connection->stream, connection);
        }
    }
    if (admin->listener != NULL) {
        evconnlistener_free(admin->listener);
    }
    unlinkat(admin->context->daemon->folder.lock, socket_name, 0);
    free(admin);
}

/* Returns a socket connected to the server of this data folder, or -1. */
static int connect_to_server(const char *path, Error *error)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        fail_on(error, "open the data folder", path);
        return -1;
    }
    struct sockaddr_un address = address_in(path, folder);
    int stream = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(stream, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(stream, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    if (connect(stream, (struct sockaddr *)&address, sizeof address) != 0) {
        bool is_absent = errno == ENOENT || errno == ECONNREFUSED;
        (void)(is_absent ? fail(error, "no server is running with the data folder %s", path)
                         : fail_on(error, "reach the server in", path));
        close(stream);
        stream = -1;
    }
    close(folder);
    return stream;
}

json_t *admin_socket_ask(const char *data_folder, const json_t *request, Error *error)
{
    int stream = connect_to_server(data_folder, error);
    if (stream < 0) {
        return NULL;
    }
    FILE *file = must_have(fdopen(stream, "r"));
    char *line = must_have(json_dumps(request, JSON_COMPACT));
    bool is_sent =
        descriptor_write(stream, line, strlen(line)) && descriptor_write(stream, "\n", 1);
    json_t *answer = is_sent ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    free(line);
    fclose(file);
    if (answer == NULL) {
        fail(error, "the server in %s does not answer", data_folder);
    }
    return answer;
}
