/* The running server's state, which the tick thread and the admin thread share. The admin thread
 * holds the lock only briefly, and never while it waits for a socket or the disk. */
#pragma once

#include "base/clock.h"
#include "server/daemon/access_list.h"
#include "server/daemon/data_folder.h"
#include "server/daemon/room_list.h"
#include "server/fleet/front.h"
#include "server/fleet/outbox.h"
#include "server/hosting/port_map.h"
#include "server/hosting/udp_batch.h"
#include "server/hosting/web_host.h"
#include "server/lobby/moderation.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_WAITING_SANCTIONS = 32 };

typedef struct PostStats {
    uint64_t successes, failures, waiting;
} PostStats;

typedef struct FleetStats {
    uint64_t allocations, api_failures; /* of a front */
    bool reaches_front;                 /* of a game server */
    uint64_t settings_hash;             /* of those that it has from its front */
} FleetStats;

typedef struct Daemon {
    /* These do not change once the admin thread has started. */
    Settings settings; /* as they were at the start */
    int argc;
    char **argv;
    ServerConfig config; /* only the admin thread uses its `live` part from then on */
    DataFolder folder;
    WebHost web;
    PortMap *port_map;

    pthread_mutex_t lock; /* guards the rest of this group, and the transports */
    Server *server;
    UdpBatch *batch;
    uint64_t batch_junk; /* datagrams that the batch threw away */
    /* Only the admin thread changes these two, so it reads them without the lock. */
    Catalog catalog;
    AccessList access[ACCESS_KINDS];
    SanctionRequest sanctions[MAX_WAITING_SANCTIONS]; /* for the admin thread to carry out */
    _Atomic uint32_t sanction_count;
    RoomList allocated;
    Histogram tick_times;
    Front front;   /* zeros without --front */
    Outbox outbox; /* likewise without --front-url */

    /* Only the admin thread uses these. */
    PostStats posts;
    FleetStats fleet;

    _Atomic double drain_seconds; /* the setting */
    _Atomic int64_t ticked_us;    /* when the tick thread last updated the server */
    _Atomic int64_t drain_end_us; /* when a drain ends; 0 if there is none */
} Daemon;

/* The first opens the tables, the socket and the data folder. The second creates the server, and
 * restores its rooms. Close the daemon even if either fails. */
bool daemon_open(Daemon *daemon, Error *error);
bool daemon_start(Daemon *daemon, Error *error);
void daemon_close(Daemon *daemon);

/* Applies what was read for a reload, and takes the draft's tables. */
void daemon_reconfigure(Daemon *daemon, const Settings *settings, const LiveConfig *live,
                        Catalog *draft);

/* On a fleet's game server: applies its front's settings. */
void daemon_follow_front(Daemon *daemon, const LiveConfig *live);

/* The invite to the server, with no room. */
Invite daemon_invite(const Daemon *daemon);

/* These two need the lock. The first is server_update, with its system calls in batches. */
int64_t daemon_update(Daemon *daemon, int64_t now_us);
NetServerStats daemon_stats(const Daemon *daemon);

/* Zeros for a server without browsers. It needs no lock. */
NetWebStats daemon_web_stats(const Daemon *daemon);

/* Makes the server stop when its matches are over, or after `seconds` at the latest. An earlier
 * deadline is kept. */
void daemon_drain(Daemon *daemon, double seconds);

/* The seconds of a drain that was asked for with no length. */
double daemon_usual_drain(const Daemon *daemon);

bool daemon_is_ticking(const Daemon *daemon);

static inline void daemon_lock(Daemon *daemon)
{
    pthread_mutex_lock(&daemon->lock);
}

static inline void daemon_unlock(Daemon *daemon)
{
    pthread_mutex_unlock(&daemon->lock);
}
