/* What a client asks of the program around it, and what it reports. Any function may be NULL. None
 * may call the client, except to read its status. */
#pragma once

#include "base/text.h"
#include "game/events.h"
#include "game/view.h"
#include "proto/carom/messages.h"

/* Whoever plays: a person or the autopilot. */
typedef struct Controller {
    void *context;
    /* The player's input for the tick of this view. It takes effect in that very step. */
    Input (*decide)(void *context, const View *view);
    /* Once for each tick, in order, when the server's inputs up to it are known. The hash is of the
     * client's own world, and the events are of the step that led to it. */
    void (*confirmed)(void *context, Tick tick, uint64_t hash, const Events *events);
} Controller;

/* The server's messages. Their texts have been cleaned. */
typedef struct MessageListener {
    void *context;
    /* The server has safely stored the result of a match. */
    void (*saved)(void *context, const char *match_id);
    /* A line from someone in the room, or with no name from the server. */
    void (*chat)(void *context, const Chat *chat);
    /* Each public room, for a join that only lists them. */
    void (*listed)(void *context, const PublicRoom *room);
    /* Once for each match that ends in the room. */
    void (*result)(void *context, const MatchResult *result);
    /* Why a command was not followed. */
    void (*refused)(void *context, const Error *why);
} MessageListener;

/* What the server's hashes have shown. */
typedef struct HashListener {
    void *context;
    /* For each step that they have borne out: the world before it, its inputs, and the hash after
     * it. In order, but a snapshot from the server can leave a gap or go back. */
    void (*verified)(void *context, const World *before, const TickInputs *inputs, uint64_t hash);
    /* A desync has been repaired. */
    void (*desynced)(void *context, const NetDesync *desync);
} HashListener;

typedef struct TrustPolicy {
    void *context;
    /* Whether to go on with a server that has this key. It is asked before anything private is
     * sent. Without it, no server is trusted. */
    bool (*trusts)(void *context, const NetFingerprint *server, Error *error);
} TrustPolicy;

/* How a client reaches the game servers of a fleet. Without it, a referral is a failure. */
typedef struct RouteSource {
    void *context;
    /* Returns a transport with NET_CLIENT_PEERS, or NULL, and sets the address to connect to. The
     * referral has been checked. The client has at most MAX_ROUTES at once. */
    NetTransport *(*open)(void *context, const Referral *referral, NetAddress *address,
                          Error *error);
    void (*close)(void *context, NetTransport *transport);
} RouteSource;

enum { MAX_ROUTES = 3 };
