/* A client with what it needs in a real program: a transport, a simulated bad link if one was asked
 * for, the check of the server's key, and somewhere for replays and desync reports to go. */
#pragma once

#include "client/online/client.h"
#include "client/profile/join_options.h"
#include "client/profile/lookup.h"
#include "client/profile/recording.h"
#include "client/profile/route.h"
#include "client/profile/trust.h"

#include <jansson.h>

/* The pointers are borrowed, and must outlive the connection. */
typedef struct ConnectionDef {
    const Catalog *catalog;
    Profile *profile;
    const JoinOptions *options;
    NetAddressList server;
    NetSim *offline_network; /* that the server is on, or NULL for a real one */
    uint16_t offline_port;   /* the client's own on that network */
    NetKeyPair key;
    NetFingerprint approved; /* a changed server key that the player has seen and accepted */
    const char *name;
    uint32_t seed;        /* of the simulated link */
    Recording *recording; /* or NULL */
    Controller controller;
    MessageListener messages;
    MispredictionStats *mispredictions; /* or NULL */
} ConnectionDef;

typedef struct Connection {
    ConnectionDef def;
    Route route;
    Route referred[MAX_ROUTES]; /* to a fleet's game servers; the unused ones are zeros */
    Client *client;
    Lookup *lookup; /* of what the server's name means now, or NULL */
    int64_t next_lookup_us;
    NetFingerprint offered; /* the server's key, once it has been seen */
    Verdict verdict;
    bool has_arrived;
    uint32_t moves;            /* as far as they have been logged */
    FindingState finding;      /* likewise */
    uint64_t table_hash;       /* of the table that was last played, or 0 */
    json_t *saved_results;     /* the ids of the matches that the server has stored */
    json_t *matches;           /* the mode and table of each that it saw end, and if it won */
    const char *left_too_soon; /* how the connection stood, if it was left while not running */
} Connection;

/* NULL on failure. */
Connection *connection_open(const ConnectionDef *def, int64_t now_us, Error *error);

/* NULL is allowed. */
void connection_free(Connection *connection);

void connection_update(Connection *connection, int64_t now_us);

/* Says goodbye. Go on updating until the connection is over. */
void connection_leave(Connection *connection);

/* Why it failed, or NULL if it has not. */
const char *connection_error(const Connection *connection);

/* Whether the client has ended, and its goodbye has been delivered. */
bool connection_is_over(const Connection *connection);
