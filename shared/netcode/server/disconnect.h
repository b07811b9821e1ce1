/* The ways in which a connection ends, and what then becomes of its member. */
#pragma once

#include "netcode/server/internal.h"

/* Tells the client why, and closes the connection. Its member, if it has one, stays and is held. */
void disconnect_with_reason(NetServer *server, ServerConnection *connection, NetError reason,
                            const char *text);

/* The client said goodbye: its member leaves for good. */
void disconnect_on_leave(NetServer *server, ServerConnection *connection);

/* The transport has lost the connection: its member's place is held, if it has one to hold. */
void disconnect_on_loss(NetServer *server, ServerConnection *connection);

/* Closes the connections that are silent or broken, and removes the members whose places have been
 * held for long enough. */
void disconnect_check_timeouts(NetServer *server);

/* Closes every connection and removes every member. */
void disconnect_everyone(NetServer *server, NetError reason, const char *text);

/* Calls a function for each open connection. The function may close any of them. */
void server_visit_connections(NetServer *server,
                              void (*visit)(NetServer *server, ServerConnection *connection,
                                            const void *argument),
                              const void *argument);
