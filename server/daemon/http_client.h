/* Calls a web service, by HTTP or HTTPS, without ever blocking its event loop. */
#pragma once

#include "base/bytes.h"
#include "server/daemon/url.h"

#include <event2/event.h>

typedef struct HttpClient HttpClient;

/* It lasts until `done` returns. */
typedef struct HttpReply {
    int status;          /* 0 if none came */
    const char *problem; /* NULL if the status is 2xx */
    Bytes body;
    int64_t retry_after_s; /* from the header, or 0 */
    NetAddress peer;       /* that answered; zeros unless it is IPv4 */
} HttpReply;

typedef struct HttpCall {
    const Url *url;
    const char *headers[4][2]; /* names and values; the unused ones are NULL */
    const char *media_type;    /* of the body, which is posted; NULL for a GET */
    Bytes body;
    int seconds;        /* for all of the call, from the name's lookup to the last byte */
    int silent_seconds; /* in which nothing moves; 0 for no limit of its own */
    bool is_ipv4_only;
    size_t most_bytes; /* of the reply's body, or with `line` of one line */
    /* If this is set, it gets each line of a reply with the status 200, as it comes. To end the
     * call, it returns false. */
    bool (*line)(void *context, const char *text);
    void (*done)(void *context, const HttpReply *reply); /* it may start the next call */
    void *context;
} HttpCall;

/* A certificate is checked against the authorities in the file. With NULL, they are the system's,
 * or those of SSL_CERT_FILE. */
HttpClient *http_client_create(struct event_base *base, const char *authorities_file);

/* NULL is allowed. A call that is under way ends, and its `done` is not called. */
void http_client_free(HttpClient *client);

/* One call at a time. Nothing that `call` points to need outlast this, and `done` is never called
 * from it. */
void http_client_call(HttpClient *client, const HttpCall *call);

/* A reply's problem, followed by the start of what the service has said. */
Error http_reply_explain(const char *problem, Bytes said);
