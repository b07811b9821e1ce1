#include "client/app/play/connector.h"

#include "base/log.h"

#include <sodium.h>

void connector_start(Connector *connector, const ConnectionDef *def, const JoinOptions *options)
{
    *connector = (Connector){.options = *options, .def = *def};
    connector->def.options = &connector->options;
    connector->def.name = connector->options.join.name;
    connector->def.seed = randombytes_random();
    connector_retry(connector, false);
}

void connector_retry(Connector *connector, bool trusts_new_key)
{
    if (trusts_new_key) {
        connector->def.approved = connector->connection->offered;
    }
    connector_close(connector);
    connector->unconnected = (ClientStatus){.seat = NO_SEAT};
    if (connector->def.offline_network == NULL) {
        connector->lookup =
            lookup_start(connector->options.invite.host, connector->options.invite.port);
    }
    connector->is_starting = true;
}

static void connect_when_found(Connector *connector, int64_t now_us)
{
    ClientStatus *status = &connector->unconnected;
    LookupState state = connector->lookup != NULL
                            ? lookup_poll(connector->lookup, &connector->def.server, &status->error)
                            : LOOKUP_FOUND;
    if (state == LOOKUP_WAITING) {
        return;
    }
    connector_close(connector);
    if (state == LOOKUP_FOUND) {
        connector->connection = connection_open(&connector->def, now_us, &status->error);
    }
    status->phase = NET_PHASE_ENDED;
    status->failure = NET_ERROR_UNREACHABLE;
}

void connector_update(Connector *connector, int64_t now_us)
{
    bool had_failed = connector_has_failed(connector);
    if (connector->is_starting) {
        connect_when_found(connector, now_us);
    }
    if (connector->connection != NULL) {
        connection_update(connector->connection, now_us);
    }
    if (!had_failed && connector_has_failed(connector)) {
        log_error("%s", connector_status(connector)->error.text);
    }
}

void connector_leave(Connector *connector)
{
    if (connector->connection != NULL) {
        connection_leave(connector->connection);
    } else {
        connector_close(connector);
    }
}

bool connector_is_over(const Connector *connector)
{
    return connector->connection != NULL ? connection_is_over(connector->connection)
                                         : !connector->is_starting;
}

void connector_close(Connector *connector)
{
    lookup_free(connector->lookup);
    connection_free(connector->connection);
    connector->lookup = NULL;
    connector->connection = NULL;
    connector->is_starting = false;
}

const ClientStatus *connector_status(const Connector *connector)
{
    return connector->connection != NULL ? client_status(connector->connection->client)
                                         : &connector->unconnected;
}
