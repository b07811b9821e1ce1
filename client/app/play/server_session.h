/* One stay on a server, from looking up its name to the goodbye. Nothing in it waits. */
#pragma once

#include "client/app/play/lookup.h"
#include "client/profile/connection.h"

/* Zero may be closed. It must not move once it has started. */
typedef struct ServerSession {
    JoinOptions options; /* a password may be put in before a retry */
    ConnectionDef def;
    Lookup *lookup;
    Connection *connection;
    ClientStatus unconnected; /* its status while there is no connection */
    uint32_t tries;
} ServerSession;

/* Of the definition it fills in the wishes, the name, the server and the seed. */
void server_session_start(ServerSession *session, const ConnectionDef *def,
                          const JoinOptions *options);

/* Starts again, perhaps accepting the changed key that it met. */
void server_session_retry(ServerSession *session, bool trusts_new_key);

void server_session_update(ServerSession *session, int64_t now_us);

/* Go on updating it until it is over, for the server to hear. */
void server_session_leave(ServerSession *session);
bool server_session_is_over(const ServerSession *session);
void server_session_close(ServerSession *session);

const ClientStatus *server_session_status(const ServerSession *session);

static inline bool server_session_has_failed(const ServerSession *session)
{
    return server_session_status(session)->failure != FAILURE_NONE;
}
