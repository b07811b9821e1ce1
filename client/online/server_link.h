/* The netcode's client for the server that is being played on. In a fleet that server changes, and
 * the last one's client is kept, with its world, until the next has one. */
#pragma once

#include "client/online/finder.h"
#include "client/online/listeners.h"

typedef struct Leg {
    NetClient *net;
    NetTransport *transport;
    bool is_referred; /* the transport is from the RouteSource */
    bool has_run;
} Leg;

typedef struct ServerLink {
    Leg current, last; /* `last` may be zeros */
    Finder finder;
    RouteSource routes;
    NetClientDef def; /* of the first server */
    Join join;
    NetFingerprint server_key; /* of the current game server */
    char referred_room[ROOM_CODE_SIZE];
    char label[80];

    int64_t created_us;
    NetClientStats earlier; /* the sums of the legs that are over */
    uint32_t moves;         /* from one game server's room to another's */
    Error move_reason;
    bool has_left;
} ServerLink;

/* The definition is copied, but what it points to must outlive the link, which must not move. Its
 * request is made from `join`. */
void server_link_open(ServerLink *link, const NetClientDef *def, const Join *join,
                      const RouteSource *routes, int64_t now_us);
void server_link_close(ServerLink *link);

/* Call it after `join` has been changed. */
void server_link_renew_request(ServerLink *link);

/* Of the first server. */
void server_link_set_addresses(ServerLink *link, const NetAddressList *addresses);

void server_link_update(ServerLink *link, int64_t now_us);
void server_link_leave(ServerLink *link);

/* As if all its legs were one client's. */
NetPhase server_link_phase(const ServerLink *link);
const NetFailure *server_link_failure(const ServerLink *link);
NetClientStats server_link_stats(const ServerLink *link);

/* Whether it has no game server, and waits for the front to name one or for that to let it in. */
bool server_link_is_finding(const ServerLink *link);
