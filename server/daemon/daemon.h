/* The running server's state, which the tick thread and the admin thread share. The admin thread
 * holds the lock only briefly, and never while it waits for a socket or the disk. */
#pragma once

#include "base/clock.h"
#include "server/daemon/ban_list.h"
#include "server/daemon/data_folder.h"
#include "server/daemon/room_list.h"
#include "server/daemon/udp_batch.h"
#include "server/lobby/moderation.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Daemon {
    /* These do not change once the admin thread has started. */
    Settings settings;
    Catalog catalog;
    ServerConfig config;
    DataFolder folder;

    pthread_mutex_t lock; /* guards the rest of this group, and the transport */
    Server *server;
    UdpBatch *batch;
    uint64_t batch_junk; /* datagrams that the batch threw away */
    BanList bans;
    RoomList allocated;
    Histogram tick_times;

    _Atomic int64_t ticked_us;    /* when the tick thread last updated the server */
    _Atomic int64_t drain_end_us; /* when a drain ends; 0 if there is none */
} Daemon;

/* Opens all that the settings name, and restores the rooms. Close the daemon even if this fails. */
bool daemon_open(Daemon *daemon, Error *error);
void daemon_close(Daemon *daemon);

/* These two need the lock. The first is server_update, with its system calls in batches. */
int64_t daemon_update(Daemon *daemon, int64_t now_us);
NetServerStats daemon_stats(const Daemon *daemon);

/* Makes the server stop when its matches are over, or after `seconds` at the latest. An earlier
 * deadline is kept. */
void daemon_drain(Daemon *daemon, double seconds);

bool daemon_is_ticking(const Daemon *daemon);

static inline void daemon_lock(Daemon *daemon)
{
    pthread_mutex_lock(&daemon->lock);
}

static inline void daemon_unlock(Daemon *daemon)
{
    pthread_mutex_unlock(&daemon->lock);
}
