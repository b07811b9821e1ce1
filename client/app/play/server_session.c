#include "client/app/play/server_session.h"

#include "base/log.h"

#include <sodium.h>

void server_session_start(ServerSession *session, const ConnectionDef *def,
                          const JoinOptions *options)
{
    *session = (ServerSession){.options = *options, .def = *def};
    session->def.options = &session->options;
    session->def.name = session->options.join.name;
    session->def.seed = randombytes_random();
    server_session_retry(session, false);
}

void server_session_retry(ServerSession *session, bool trusts_new_key)
{
    if (trusts_new_key) {
        session->def.approved = session->connection->offered;
    }
    server_session_close(session);
    session->unconnected = (ClientStatus){.seat = NO_SEAT};
    if (session->def.offline_network == NULL) {
        session->lookup = lookup_start(session->options.invite.host, session->options.invite.port);
    }
    session->is_starting = true;
    session->tries++;
}

static void connect_when_found(ServerSession *session, int64_t now_us)
{
    ClientStatus *status = &session->unconnected;
    LookupState state = session->lookup != NULL
                            ? lookup_poll(session->lookup, &session->def.server, &status->error)
                            : LOOKUP_FOUND;
    if (state == LOOKUP_WAITING) {
        return;
    }
    server_session_close(session);
    if (state == LOOKUP_FOUND) {
        session->connection = connection_open(&session->def, now_us, &status->error);
    }
    status->phase = NET_PHASE_ENDED;
    status->failure = NET_ERROR_UNREACHABLE;
}

void server_session_update(ServerSession *session, int64_t now_us)
{
    bool had_failed = server_session_has_failed(session);
    if (session->is_starting) {
        connect_when_found(session, now_us);
    }
    if (session->connection != NULL) {
        connection_update(session->connection, now_us);
    }
    if (!had_failed && server_session_has_failed(session)) {
        log_error("%s", server_session_status(session)->error.text);
    }
}

void server_session_leave(ServerSession *session)
{
    if (session->connection != NULL) {
        connection_leave(session->connection);
    } else {
        server_session_close(session);
    }
}

bool server_session_is_over(const ServerSession *session)
{
    return session->connection != NULL ? connection_is_over(session->connection)
                                       : !session->is_starting;
}

void server_session_close(ServerSession *session)
{
    lookup_free(session->lookup);
    connection_free(session->connection);
    session->lookup = NULL;
    session->connection = NULL;
    session->is_starting = false;
}

const ClientStatus *server_session_status(const ServerSession *session)
{
    return session->connection != NULL ? client_status(session->connection->client)
                                       : &session->unconnected;
}
