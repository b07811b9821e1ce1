/* Bounds the connections of an HTTP server, in number and in time, so that idle or dribbling
 * callers can neither use up the process's descriptors nor keep a scrape out. */
#pragma once

#include <event2/http.h>
#include <event2/listener.h>

typedef struct HttpLimits HttpLimits;

HttpLimits *http_limits_create(struct evhttp *server, struct evconnlistener *listener);

/* Gives the request's connection time for the reply, and for the next request. */
void http_limits_note_request(HttpLimits *limits, struct evhttp_request *request);

/* Call it after the server has been freed. */
void http_limits_free(HttpLimits *limits);
