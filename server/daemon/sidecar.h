/* HTTP to the Agones SDK server beside us, which may start late or go away for a while. */
#pragma once

#include "base/text.h"

#include <event2/event.h>
#include <jansson.h>

typedef struct Sidecar Sidecar;

/* Called when a call ends. The reply is borrowed. It is NULL, with a status of 0, if none came. */
typedef void SidecarDone(void *context, int status, const json_t *reply);

/* Called with each new version of the GameServer resource, which is borrowed. */
typedef void SidecarUpdate(void *context, const json_t *game_server);

/* Uses the port in AGONES_SDK_HTTP_PORT, on loopback. NULL on failure. */
Sidecar *sidecar_open(struct event_base *base, SidecarUpdate *on_update, void *context,
                      Error *error);
void sidecar_close(Sidecar *sidecar);

/* Whether a call is under way. Only one may be at a time. */
bool sidecar_is_busy(const Sidecar *sidecar);

/* Sends a PUT or a POST, and takes ownership of the body. With a NULL body it sends a GET. */
void sidecar_call(Sidecar *sidecar, bool is_put, const char *path, json_t *body, SidecarDone *done);

/* Opens the watch stream, unless it is open. */
void sidecar_watch(Sidecar *sidecar);
