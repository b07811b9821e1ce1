#include "server/daemon/sidecar.h"

#include "base/log.h"
#include "base/memory.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <string.h>

enum {
    USUAL_PORT = 9358,
    CALL_TIMEOUT_SECONDS = 2,
    /* A watch stream that is quiet for this long is opened again, which makes the sidecar send the
     * present state. */
    WATCH_TIMEOUT_SECONDS = 60,
    MAX_REPLY_BYTES = 1024 * 1024,
};

struct Sidecar {
    struct evhttp_connection *calls, *watch;
    struct evbuffer *line; /* the watch stream's unfinished line */
    SidecarUpdate *on_update;
    SidecarDone *done; /* NULL while there is no call */
    void *context;
    bool is_watching;
    bool is_unreachable;
};

static struct evhttp_connection *connect_to(struct event_base *base, uint16_t port,
                                            int timeout_seconds)
{
    struct evhttp_connection *connection =
        must_have(evhttp_connection_base_new(base, NULL, "127.0.0.1", port));
    evhttp_connection_set_timeout(connection, timeout_seconds);
    return connection;
}

Sidecar *sidecar_open(struct event_base *base, SidecarUpdate *on_update, void *context,
                      Error *error)
{
    const char *variable = getenv("AGONES_SDK_HTTP_PORT");
    int64_t port = USUAL_PORT;
    if (variable != NULL && (!text_to_integer(variable, &port) || port < 1 || port > UINT16_MAX)) {
        fail(error, "AGONES_SDK_HTTP_PORT needs a port, not \"%s\"", variable);
        return NULL;
    }
    Sidecar *sidecar = must_allocate(1, sizeof *sidecar);
    *sidecar = (Sidecar){connect_to(base, (uint16_t)port, CALL_TIMEOUT_SECONDS),
                         connect_to(base, (uint16_t)port, WATCH_TIMEOUT_SECONDS),
                         must_have(evbuffer_new()), on_update, .context = context};
    evhttp_connection_set_max_body_size(sidecar->calls, MAX_REPLY_BYTES);
    return sidecar;
}

void sidecar_close(Sidecar *sidecar)
{
    evhttp_connection_free(sidecar->calls);
    evhttp_connection_free(sidecar->watch);
    evbuffer_free(sidecar->line);
    free(sidecar);
}

bool sidecar_is_busy(const Sidecar *sidecar)
{
    return sidecar->done != NULL;
}

static struct evhttp_request *request_for(void (*on_end)(struct evhttp_request *, void *),
                                          Sidecar *sidecar)
{
    struct evhttp_request *request = must_have(evhttp_request_new(on_end, sidecar));
    evhttp_add_header(evhttp_request_get_output_headers(request), "Host", "localhost");
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      "application/json");
    return request;
}

static void on_reply(struct evhttp_request *request, void *context)
{
    Sidecar *sidecar = context;
    int status = request != NULL ? evhttp_request_get_response_code(request) : 0;
    json_t *reply = NULL;
    if (status != 0) {
        struct evbuffer *body = evhttp_request_get_input_buffer(request);
        reply =
            json_loadb((const char *)evbuffer_pullup(body, -1), evbuffer_get_length(body), 0, NULL);
    }
    if (sidecar->is_unreachable != (status == 0)) {
        sidecar->is_unreachable = status == 0;
        log_info(status == 0 ? "waiting for the Agones sidecar" : "the Agones sidecar answers");
    }
    SidecarDone *done = sidecar->done;
    sidecar->done = NULL;
    if (done != NULL) {
        done(sidecar->context, status, reply);
    }
    json_decref(reply);
}

void sidecar_call(Sidecar *sidecar, bool is_put, const char *path, json_t *body, SidecarDone *done)
{
    struct evhttp_request *request = request_for(on_reply, sidecar);
    enum evhttp_cmd_type method = body == NULL ? EVHTTP_REQ_GET
                                  : is_put     ? EVHTTP_REQ_PUT
                                               : EVHTTP_REQ_POST;
    if (body != NULL) {
        char *text = must_have(json_dumps(body, 0));
        evbuffer_add(evhttp_request_get_output_buffer(request), text, strlen(text));
        free(text);
        json_decref(body);
    }
    sidecar->done = done;
    if (evhttp_make_request(sidecar->calls, request, method, path) != 0) {
        on_reply(NULL, sidecar);
    }
}

static void on_chunk(struct evhttp_request *request, void *context)
{
    Sidecar *sidecar = context;
    evbuffer_add_buffer(sidecar->line, evhttp_request_get_input_buffer(request));
    for (char *line; (line = evbuffer_readln(sidecar->line, NULL, EVBUFFER_EOL_LF)) != NULL;
         free(line)) {
        json_t *json = json_loads(line, 0, NULL);
        if (json_is_object(json_object_get(json, "result"))) {
            sidecar->on_update(sidecar->context, json_object_get(json, "result"));
        }
        json_decref(json);
    }
    if (evbuffer_get_length(sidecar->line) > MAX_REPLY_BYTES) {
        evbuffer_drain(sidecar->line, evbuffer_get_length(sidecar->line));
    }
}

static void on_watch_end(struct evhttp_request *request, void *context)
{
    (void)request;
    ((Sidecar *)context)->is_watching = false;
}

void sidecar_watch(Sidecar *sidecar)
{
    if (!sidecar->is_watching) {
        struct evhttp_request *request = request_for(on_watch_end, sidecar);
        evhttp_request_set_chunked_cb(request, on_chunk);
        evbuffer_drain(sidecar->line, evbuffer_get_length(sidecar->line));
        sidecar->is_watching = true;
        if (evhttp_make_request(sidecar->watch, request, EVHTTP_REQ_GET, "/watch/gameserver") !=
            0) {
            sidecar->is_watching = false;
        }
    }
}
