/* One client's connection to the server, from the transport's connect until it closes. */
#pragma once

#include "base/token_bucket.h"
#include "proto/wire.h"

typedef enum ConnectionPhase {
    CONNECTION_HANDSHAKE,
    CONNECTION_JOINING, /* it is secure, and the game has not decided on its join */
    CONNECTION_MEMBER,
    CONNECTION_CLOSED,
} ConnectionPhase;

typedef struct ServerConnection {
    ConnectionPhase phase;
    NetTransport *transport;
    NetPeer peer;
    NetMember *member; /* in CONNECTION_MEMBER, or else NULL */
    SecureChannel channel;
    TokenBucket packets, messages; /* unreliable and reliable */
    int64_t heard_us;              /* when it connected, and then its last authentic packet */
    NetAddress address;
    uint64_t number;  /* of its handshake, so in the order in which a client made its tries */
    NetPublicKey key; /* the client's, once the handshake is over */
    WireJoin join;
    int64_t rtt_us;      /* of the handshake */
    int64_t join_us;     /* when `join` arrived */
    bool has_taken_join; /* from its address's rate limit */
} ServerConnection;

static inline const NetPublicKey *server_connection_key(const ServerConnection *connection)
{
    return &connection->key;
}

/* These three send reliably, and need a connection whose handshake is over. */
void server_connection_send(ServerConnection *connection, const WireToClient *message);

/* A long message, of at most MAX_LONG_MESSAGE_SIZE, as fragments. */
void server_connection_send_long(ServerConnection *connection, WireContent content, Bytes bytes);

/* A message of the game's, with the checks that the public functions promise. */
NetError server_connection_send_game(ServerConnection *connection, Bytes bytes);

/* Tells the client why the connection is about to close, if its handshake is over. */
void server_connection_say_goodbye(ServerConnection *connection, NetError reason, const char *text);

/* Whether the client's join listed this level as one that it has. */
bool server_connection_knows_level(const ServerConnection *connection, uint64_t level_hash);
