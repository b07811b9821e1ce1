/* What the TCP port answers: the page's files, /server.json for the dialer, the game's
 * /info.json, and /ws. */
#pragma once

#include "proto/transport/web/http.h"
#include "proto/transport/web/shared_text.h"
#include "proto/transport/web/websocket.h"

/* The pointers are borrowed. */
typedef struct Routes {
    const NetWebDef *def;
    uint16_t udp_port;
    const char *certificate_hash;
    WebSockets *websockets;
    WebCounters *counters;
    SharedText *info;
} Routes;

/* For HttpDef.request, with a Routes as its context. */
void routes_answer(void *context, struct evhttp_request *request, HttpConnection *connection);
