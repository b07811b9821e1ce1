/* Posts to a web service, by HTTP or HTTPS, without ever blocking its event loop. A certificate is
 * checked against the system's authorities, or those of SSL_CERT_FILE. */
#pragma once

#include "server/daemon/url.h"

#include <event2/event.h>

enum { HTTP_CALL_SECONDS = 10 }; /* for all of a call, from the name's lookup to the last byte */

typedef struct HttpClient HttpClient;

typedef struct HttpPost {
    const Url *url;
    const char *headers[4][2]; /* names and values; the unused ones are NULL */
    const char *json;
    /* `problem` is NULL if the reply's status was 2xx. It may start the next call. */
    void (*done)(void *context, const char *problem);
    void *context;
} HttpPost;

HttpClient *http_client_create(struct event_base *base);

/* NULL is allowed. A call that is under way ends, and its `done` is not called. */
void http_client_free(HttpClient *client);

/* One call at a time. Nothing of `post` need outlast this, and `done` is never called from it. */
void http_client_post(HttpClient *client, const HttpPost *post);
