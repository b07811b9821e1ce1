#include "server/daemon/http_limits.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/scalar.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <sys/resource.h>

enum {
    MAX_CONNECTIONS = 128,
    /* Of the limit on open files. A connection may also hold a replay open. */
    SHARE_DIVISOR = 8,
    MAX_BUFFERED_BYTES = 16 * 1024, /* from a caller that keeps sending and reads no reply */
};

/* For a whole request, however its bytes are spaced; and for reading a reply. */
#define REQUEST_TIMEOUT_US (5 * SECOND_US)
#define REPLY_TIMEOUT_US (120 * SECOND_US)
#define SWEEP_US (250 * MS_US)

typedef struct Caller {
    struct bufferevent *stream; /* with a reference of ours */
    int64_t since_us;           /* its accept or its latest request */
} Caller;

struct HttpLimits {
    struct evconnlistener *listener;
    struct event *timer;
    uint32_t count, most;
    Caller callers[MAX_CONNECTIONS];
};

/* libevent clears a stream's callbacks when it is done with it. */
static bool is_over(const Caller *caller)
{
    void *connection = NULL;
    bufferevent_getcb(caller->stream, NULL, NULL, NULL, &connection);
    return connection == NULL;
}

static int64_t deadline_us(const Caller *caller)
{
    bool is_replying = evbuffer_get_length(bufferevent_get_output(caller->stream)) > 0;
    return caller->since_us + (is_replying ? REPLY_TIMEOUT_US : REQUEST_TIMEOUT_US);
}

/* libevent takes this for the caller's leaving. */
static void hang_up(const Caller *caller)
{
    shutdown(bufferevent_getfd(caller->stream), SHUT_RDWR);
}

/* One place is kept free for the next caller, at the cost of the one whose time is nearest up. */
static void sweep(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    HttpLimits *limits = context;
    const Caller *soonest = limits->callers;
    for (Caller *caller = limits->callers; caller < limits->callers + limits->count;) {
        if (is_over(caller)) {
            bufferevent_decref(caller->stream);
            *caller = limits->callers[--limits->count];
            continue;
        }
        if (clock_now_us() >= deadline_us(caller)) {
            hang_up(caller);
        }
        soonest = deadline_us(caller) < deadline_us(soonest) ? caller : soonest;
        caller++;
    }
    bool is_full = limits->count == limits->most;
    if (is_full) {
        hang_up(soonest);
    } else {
        evconnlistener_enable(limits->listener);
    }
    if (limits->count > 0) {
        event_add(limits->timer, &(struct timeval){.tv_usec = is_full ? 100 : SWEEP_US});
    }
}

static struct bufferevent *on_accepted(struct event_base *base, void *context)
{
    HttpLimits *limits = context;
    struct bufferevent *stream = must_have(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_setwatermark(stream, EV_READ, 0, MAX_BUFFERED_BYTES);
    bufferevent_incref(stream);
    limits->callers[limits->count++] = (Caller){stream, clock_now_us()};
    /* The sweep lets the next one in, once libevent has set this one up. */
    evconnlistener_disable(limits->listener);
    event_active(limits->timer, EV_TIMEOUT, 0);
    return stream;
}

HttpLimits *http_limits_create(struct evhttp *server, struct evconnlistener *listener)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    HttpLimits *limits = must_allocate(1, sizeof *limits);
    limits->listener = listener;
    limits->timer = must_have(evtimer_new(evconnlistener_get_base(listener), sweep, limits));
    limits->most =
        (uint32_t)clamp_int((int64_t)(files.rlim_cur / SHARE_DIVISOR), 2, MAX_CONNECTIONS);
    evhttp_set_bevcb(server, on_accepted, limits);
    return limits;
}

void http_limits_note_request(HttpLimits *limits, struct evhttp_request *request)
{
    const struct bufferevent *stream =
        evhttp_connection_get_bufferevent(evhttp_request_get_connection(request));
    for (Caller *caller = limits->callers; caller < limits->callers + limits->count; caller++) {
        caller->since_us = caller->stream == stream ? clock_now_us() : caller->since_us;
    }
}

void http_limits_free(HttpLimits *limits)
{
    while (limits->count > 0) {
        bufferevent_decref(limits->callers[--limits->count].stream);
    }
    event_free(limits->timer);
    free(limits);
}
