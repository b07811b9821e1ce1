/* The running server, as its two threads share it: the tick thread, and the desk, which answers
 * operators. The desk holds the lock only to look and to act, and never while it waits. */
#pragma once

#include "server/daemon/ban_list.h"
#include "server/daemon/data_folder.h"
#include "server/daemon/room_list.h"
#include "server/lobby/moderation.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Daemon {
    /* These do not change once the desk is open. */
    Settings settings;
    Catalog catalog;
    ServerConfig config;
    DataFolder folder;

    pthread_mutex_t lock; /* of these, and of the link: */
    Server *server;
    BanList bans;
    RoomList allocated;
    Histogram tick_times;

    _Atomic int64_t ticked_us;    /* when the tick thread last went round */
    _Atomic int64_t drain_end_us; /* 0 until it is to stop */
} Daemon;

/* Opens all that the settings name, and restores the rooms. Close it even if this fails. */
bool daemon_open(Daemon *daemon, Error *error);
void daemon_close(Daemon *daemon);

/* Has it stop when its matches are over, or after this long. It never puts an earlier end off. */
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
