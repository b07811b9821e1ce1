/* The Unix socket in the data folder: one line of JSON with a request, and one with its answer. */
#pragma once

#include "server/daemon/admin_request.h"

#include <event2/event.h>
#include <jansson.h>

typedef struct AdminSocket AdminSocket;

/* Listens on a socket that only this user can open. If the socket cannot be made, it logs a warning
 * and does not fail. */
AdminSocket *admin_socket_open(struct event_base *base, Admin *context);
void admin_socket_close(AdminSocket *admin);

/* The client's side: sends a request and waits for the answer, which the caller frees. NULL on
 * failure. */
json_t *admin_socket_ask(const char *data_folder, const json_t *request, Error *error);
