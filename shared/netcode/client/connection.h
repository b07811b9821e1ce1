/* The client's connection to its server: one secure channel after another.
 *
 * After half a second of silence it connects again beside the channel that it has, and goes on with
 * whichever speaks first. So a short outage costs no handshake, and a new address no time-out. */
#pragma once

#include "netcode/client/connect.h"

/* Any may be called during client_connection_update, and may call the functions below it. */
typedef struct ConnectionHandler {
    void *context;
    /* A new channel has taken over. Nothing that the last one began will be finished. */
    void (*opened)(void *context);
    void (*packet)(void *context, NetChannel channel, Bytes plain);
    void (*failed)(void *context, const NetFailure *failure);
} ConnectionHandler;

typedef struct ClientConnection {
    ClientContext *context;
    ConnectionHandler handler;
    ConnectAttempt attempt;
    SecureChannel channel; /* with NET_NO_PEER while there is none */
    int64_t rtt_us;        /* as measured while that channel was set up */
    bool can_resume;       /* the owner sets it on arrival; until then a failure is final */
    int64_t heard_us;
    int64_t retry_us; /* no attempt starts before this */
    bool is_lost;
    int64_t lost_us; /* since when */
    bool is_closed;
} ClientConnection;

/* The context is borrowed. */
void client_connection_open(ClientConnection *connection, ClientContext *context,
                            ConnectionHandler handler);
void client_connection_update(ClientConnection *connection);

/* Ends the channel, for the connection to resume after this wait. */
void client_connection_drop(ClientConnection *connection, int64_t wait_us);

/* Ends the connection for good. What was sent reliably is still delivered. */
void client_connection_close(ClientConnection *connection);

/* Without a channel these two do nothing. */
void client_connection_send(ClientConnection *connection, const WireToServer *message);
void client_connection_send_inputs(ClientConnection *connection, Bytes plain);

static inline bool client_connection_has_channel(const ClientConnection *connection)
{
    return connection->channel.peer != NET_NO_PEER;
}
