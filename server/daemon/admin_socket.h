/* The Unix socket in the data folder: one line of JSON with an order, and one with its answer. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/event.h>
#include <jansson.h>

typedef struct AdminSocket AdminSocket;

/* For this user alone. If the socket cannot be made, it only warns. */
AdminSocket *admin_socket_open(struct event_base *base, Daemon *daemon, sqlite3 *database);
void admin_socket_close(AdminSocket *admin);

/* The other end. The caller frees the answer. NULL on failure. */
json_t *admin_socket_ask(const char *data_folder, const json_t *request, Error *error);
