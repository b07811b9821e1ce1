/* One connector with a server, from resolving its name to disconnecting. No function here blocks.
 */
#pragma once

#include "client/profile/connection.h"
#include "client/profile/lookup.h"

/* A zeroed Connector is safe to close. It must not move once it has started. */
typedef struct Connector {
    JoinOptions options; /* the password may be changed before a retry */
    ConnectionDef def;
    bool is_starting; /* it has yet to open its connection */
    Lookup *lookup;   /* NULL offline */
    Connection *connection;
    ClientStatus unconnected; /* the status while `connection` is NULL */
} Connector;

/* Copies `def` and `options`. The caller leaves the `options`, `name` and `seed` of `def`
 * unset, and sets its `server` only for an offline one. */
void connector_start(Connector *connector, const ConnectionDef *def, const JoinOptions *options);

/* Connects again. `trusts_new_key` accepts the changed key that the server offered last time. */
void connector_retry(Connector *connector, bool trusts_new_key);

void connector_update(Connector *connector, int64_t now_us);

/* Starts to disconnect. Keep updating the connector until it is over, so that the server is told.
 */
void connector_leave(Connector *connector);
bool connector_is_over(const Connector *connector);
void connector_close(Connector *connector);

const ClientStatus *connector_status(const Connector *connector);

static inline bool connector_has_failed(const Connector *connector)
{
    return connector_status(connector)->failure != NET_OK;
}
