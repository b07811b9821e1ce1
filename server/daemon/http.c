#include "server/daemon/http.h"

#include "base/memory.h"
#include "server/daemon/http_limits.h"
#include "server/daemon/http_listener.h"
#include "server/daemon/http_results.h"
#include "server/daemon/json_views.h"
#include "server/daemon/metrics.h"
#include "server/daemon/room_control.h"

#include <event2/http.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_HEADER_BYTES = 8192,
    TIMEOUT_SECONDS = 5,
};

/* How long /status is cached, which limits how often the rooms are walked under the lock. */
#define STATUS_LIFE_US (250 * MS_US)

struct Http {
    Daemon *daemon;
    Sql *sql;
    struct evhttp *server;
    HttpLimits *limits;
    char *status; /* owned, or NULL */
    int64_t status_us;
};

static const char text_media[] = "text/plain; charset=utf-8";
static const char json_media[] = "application/json";

static void reply(struct evhttp_request *request, int status, const char *type, const char *body)
{
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    evhttp_add_header(headers, "Content-Type", type);
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evbuffer_add(out, body, strlen(body));
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) {
        evbuffer_drain(out, evbuffer_get_length(out));
    }
    evhttp_send_reply(request, status, NULL, NULL);
}

static const char *status_of(Http *http)
{
    Daemon *daemon = http->daemon;
    if (http->status != NULL && clock_now_us() - http->status_us < STATUS_LIFE_US) {
        return http->status;
    }
    json_t *rooms = public_rooms_as_json(daemon, SIZE_MAX);
    FleetTotals totals = control_totals(daemon);
    json_t *json = must_have(
        json_pack("{ss ss si si si sb sb so}", "name", daemon->config.live.name, "version",
                  CAROM_VERSION, "players", totals.players, "max_players", totals.max_players,
                  "rooms", totals.rooms, "password", daemon->config.live.password.text[0] != '\0',
                  "draining", daemon->drain_end_us != 0, "public_rooms", rooms));
    free(http->status);
    http->status = must_have(json_dumps(json, 0));
    http->status_us = clock_now_us();
    json_decref(json);
    return http->status;
}

static void reply_with_answer(struct evhttp_request *request, HttpAnswer *answer)
{
    if (answer->json != NULL) {
        evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s", answer->json);
        reply(request, answer->status, json_media, "\n");
    } else {
        fail(&answer->error, "%s\n", answer->error.text);
        reply(request, answer->status, text_media, answer->error.text);
    }
    free(answer->json);
}

/* Opens a replay file. Returns -1 unless `name` is the plain file name of a replay that exists. */
static int open_replay(const Http *http, const char *name, off_t *size)
{
    Path path;
    if (http->sql->database == NULL || !replay_name_is_plain(name) ||
        !path_join(&path, http->daemon->folder.replays.text, name, &(Error){0})) {
        return -1;
    }
    struct stat status;
    int file = open(path.text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0 && (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))) {
        close(file);
        return -1;
    }
    *size = file >= 0 ? status.st_size : 0;
    return file;
}

static void reply_with_replay(Http *http, struct evhttp_request *request, const char *name)
{
    off_t size = 0;
    int file = open_replay(http, name, &size);
    if (file < 0) {
        reply(request, HTTP_NOTFOUND, text_media, "no such replay\n");
        return;
    }
    struct evbuffer_file_segment *contents =
        evbuffer_file_segment_new(file, 0, size, EVBUF_FS_CLOSE_ON_FREE | EVBUF_FS_DISABLE_MMAP);
    if (contents == NULL) {
        close(file);
        reply(request, HTTP_INTERNAL, text_media, "the replay cannot be read\n");
        return;
    }
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    /* With this flag the kernel sends straight from the file, and no copy waits in memory for a
     * slow reader. */
    evbuffer_set_flags(out, EVBUFFER_FLAG_DRAINS_TO_FD);
    evbuffer_add_file_segment(out, contents, 0, size);
    evbuffer_file_segment_free(contents);
    reply(request, HTTP_OK, "application/octet-stream", "");
}

static void reply_with_health(const Daemon *daemon, struct evhttp_request *request, bool must_admit)
{
    const char *problem = !daemon_is_ticking(daemon)                ? "stalled\n"
                          : must_admit && daemon->drain_end_us != 0 ? "draining\n"
                                                                    : NULL;
    reply(request, problem != NULL ? HTTP_SERVUNAVAIL : HTTP_OK, text_media,
          problem != NULL ? problem : "ok\n");
}

static void on_request(struct evhttp_request *request, void *context)
{
    static const char replays[] = "/replays/";
    Http *http = context;
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(request);
    const char *path = evhttp_uri_get_path(uri);
    HttpAnswer answer;
    path = path != NULL ? path : "";
    http_limits_note_request(http->limits, request);
    if ((evhttp_request_get_command(request) & (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD)) == 0) {
        evhttp_add_header(evhttp_request_get_output_headers(request), "Allow", "GET, HEAD");
        reply(request, HTTP_BADMETHOD, text_media, "everything here is read-only\n");
    } else if (strcmp(path, "/healthz") == 0 || strcmp(path, "/readyz") == 0) {
        reply_with_health(http->daemon, request, strcmp(path, "/readyz") == 0);
    } else if (strcmp(path, "/metrics") == 0) {
        metrics_write(http->daemon, evhttp_request_get_output_buffer(request));
        reply(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", "");
    } else if (strcmp(path, "/status") == 0) {
        reply(request, HTTP_OK, json_media, status_of(http));
    } else if (http_results_answer(http->daemon, http->sql, uri, &answer)) {
        reply_with_answer(request, &answer);
    } else if (strncmp(path, replays, strlen(replays)) == 0) {
        reply_with_replay(http, request, path + strlen(replays));
    } else {
        reply(request, HTTP_NOTFOUND, text_media,
              "there are /healthz, /readyz, /metrics, /status, /results, /leaderboard, "
              "/high-scores and /replays/NAME\n");
    }
}

Http *http_open(struct event_base *base, Daemon *daemon, Sql *sql, Error *error)
{
    NetAddress address = daemon->settings.http_address;
    struct evconnlistener *listener = http_listen(base, &address, error);
    if (listener == NULL) {
        return NULL;
    }
    Http *http = must_allocate(1, sizeof *http);
    *http = (Http){daemon, sql, must_have(evhttp_new(base))};
    must_have(evhttp_bind_listener(http->server, listener));
    evhttp_set_max_headers_size(http->server, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(http->server, MAX_HEADER_BYTES);
    evhttp_set_timeout(http->server, TIMEOUT_SECONDS);
    http->limits = http_limits_create(http->server, listener);
    evhttp_set_gencb(http->server, on_request, http);
    log_info("HTTP is on %s", net_address_text(address).text);
    return http;
}

void http_close(Http *http)
{
    if (http != NULL) {
        evhttp_free(http->server);
        http_limits_free(http->limits);
        free(http->status);
        free(http);
    }
}
