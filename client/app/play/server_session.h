/* One session with a server, from resolving its name to disconnecting. No function here blocks. */
#pragma once

#include "client/profile/connection.h"
#include "client/profile/lookup.h"

/* A zeroed ServerSession is safe to close. It must not move once it has started. */
typedef struct ServerSession {
    JoinOptions options; /* the password may be changed before a retry */
    ConnectionDef def;
    bool is_starting; /* it has yet to open its connection */
    Lookup *lookup;   /* NULL offline */
    Connection *connection;
    ClientStatus unconnected; /* the status while `connection` is NULL */
    uint32_t tries;
} ServerSession;

/* Copies `def` and `options`. The caller leaves the `options`, `name` and `seed` of `def`
 * unset, and sets its `server` only for an offline one. */
void server_session_start(ServerSession *session, const ConnectionDef *def,
                          const JoinOptions *options);

/* Connects again. `trusts_new_key` accepts the changed key that the server offered last time. */
void server_session_retry(ServerSession *session, bool trusts_new_key);

void server_session_update(ServerSession *session, int64_t now_us);

/* Starts to disconnect. Keep updating the session until it is over, so that the server is told. */
void server_session_leave(ServerSession *session);
bool server_session_is_over(const ServerSession *session);
void server_session_close(ServerSession *session);

const ClientStatus *server_session_status(const ServerSession *session);

static inline bool server_session_has_failed(const ServerSession *session)
{
    return server_session_status(session)->failure != NET_OK;
}
