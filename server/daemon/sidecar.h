/* HTTP to the Agones SDK server beside us, which may start late or go away for a while. */
#pragma once

#include "base/text.h"

#include <event2/event.h>
#include <jansson.h>

typedef struct Sidecar Sidecar;

/* The reply is borrowed. It is NULL, with a status of 0, if none came. */
typedef void SidecarDone(void *context, int status, const json_t *reply);

/* Given each version of the GameServer, borrowed. */
typedef void SidecarUpdate(void *context, const json_t *game_server);

/* At the port of AGONES_SDK_HTTP_PORT on loopback. NULL on failure. */
Sidecar *sidecar_open(struct event_base *base, SidecarUpdate *on_update, void *context,
                      Error *error);
void sidecar_close(Sidecar *sidecar);

/* One call goes at a time. */
bool sidecar_is_busy(const Sidecar *sidecar);

/* It takes the body over; with NULL it is a GET. */
void sidecar_call(Sidecar *sidecar, bool is_put, const char *path, json_t *body, SidecarDone *done);

/* Opens the watch stream, unless it is open. */
void sidecar_watch(Sidecar *sidecar);
