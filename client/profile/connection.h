/* A client core with what it needs in a real program: a socket, a simulated bad link if one was
 * asked for, the check of the server's key, and somewhere for desync reports to go. */
#pragma once

#include "client/online/client.h"
#include "client/profile/join_options.h"
#include "client/profile/recording.h"
#include "client/profile/trust.h"
#include "proto/transport/lag_proxy.h"

/* The pointers are borrowed, and must outlive the connection. */
typedef struct ConnectionDef {
    const Catalog *catalog;
    Profile *profile;
    const JoinOptions *options;
    Address server;
    KeyPair key;
    Fingerprint approved; /* a changed server key that the player has seen and accepted */
    const char *name;
    uint32_t seed;         /* of the simulated link */
    Recording *recording;  /* or NULL */
    ClientObserver player; /* its `decide`, `confirmed`, `saved`, `chat` and `listed` */
} ConnectionDef;

typedef struct Connection {
    ConnectionDef def;
    char label[INVITE_SIZE];
    Link *link;
    Relay *relay; /* or NULL */
    Client *client;
    Fingerprint offered; /* the server's key, once it has been seen */
    Verdict verdict;
    bool has_arrived;
} Connection;

/* NULL on failure. */
Connection *connection_open(const ConnectionDef *def, int64_t now_us, Error *error);
void connection_free(Connection *connection);

void connection_update(Connection *connection, int64_t now_us);

/* Whether it has ended, and its goodbye has been delivered. */
bool connection_is_over(const Connection *connection);
