/* The netcode's client for the server that is being played on. In a fleet that server changes, and
 * the last one's client is kept, with its world, until the next has one. */
#pragma once

#include "client/online/finder.h"
#include "client/online/listeners.h"

typedef struct ServerClient {
    NetClient *net;
    NetTransport *transport;
    bool is_referred; /* the transport is from the RouteSource */
    bool has_run;
} ServerClient;

typedef struct ServerSwitcher {
    ServerClient current, previous; /* `previous` may be zeros */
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
} ServerSwitcher;

/* The definition is copied, but what it points to must outlive the switcher, which must not move.
 * Its request is made from `join`. */
void server_switcher_open(ServerSwitcher *switcher, const NetClientDef *def, const Join *join,
                          const RouteSource *routes, int64_t now_us);
void server_switcher_close(ServerSwitcher *switcher);

/* Call it after `join` has been changed. */
void server_switcher_renew_request(ServerSwitcher *switcher);

/* Of the first server. */
void server_switcher_set_addresses(ServerSwitcher *switcher, const NetAddressList *addresses);

void server_switcher_update(ServerSwitcher *switcher, int64_t now_us);
void server_switcher_leave(ServerSwitcher *switcher);

/* As if all its legs were one client's. */
NetPhase server_switcher_phase(const ServerSwitcher *switcher);
const NetFailure *server_switcher_failure(const ServerSwitcher *switcher);
NetClientStats server_switcher_stats(const ServerSwitcher *switcher);

/* Whether it has no game server, and waits for the front to name one or for that to let it in. */
bool server_switcher_is_finding(const ServerSwitcher *switcher);
