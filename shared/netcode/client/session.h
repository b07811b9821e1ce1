/* The client's copy of a match: predicted ahead of the server, corrected by it, and checked against
 * its hashes. It knows the packets' contents and nothing of how they travel. */
#pragma once

#include "netcode/client/desync.h"
#include "netcode/client/rollback.h"
#include "netcode/client/time_sync.h"

typedef struct Replica {
    const ClientObserver *observer;
    ClientStats *stats;
    Predictor *predictor;
    Timeline timeline;
    Pacer pacer;
    int64_t rtt_us;        /* only for a first guess at the clock */
    uint32_t clock_starts; /* each may put the present back */
    Tick paced_from;       /* the first tick that was decided by this clock */
    Desync desync;
    bool is_running;
    bool is_reconnected; /* and has had no world since */
    Tick verified;       /* the newest tick at which the world is known to be the server's */
    Tick reported;       /* the newest tick that the observer has heard of */
    Tick first_own;      /* the first tick in this seat */
    int64_t decided_us[TIMELINE_TICKS]; /* when each own input left */
    bool has_hash;                      /* from the server, and not yet checked */
    Tick hash_tick;
    uint32_t hash;
    bool wants_repair;     /* the owner clears it when it has asked */
    Corruption corruption; /* still to be done, unless it is zeros */
} Replica;

/* The pointers are borrowed. */
Replica *replica_create(const Table *table, const ClientObserver *observer, ClientStats *stats);
void replica_free(Replica *replica);

/* The next world comes over a new connection, which knows nothing of the inputs sent so far. */
void replica_reconnect(Replica *replica, int64_t rtt_us);

/* Takes the server's world: to join, to change seats, to catch up, or as a repair. Returns what is
 * wrong with the blob, or NULL. */
const char *replica_load(Replica *replica, Bytes blob, uint32_t seat, int64_t now_us);

/* False if the packet does not follow on from what is confirmed. */
bool replica_receive(Replica *replica, const ConfirmPacket *packet, int64_t now_us);

/* Corrects the prediction, checks the newest hash, and plays the ticks that are due. Returns
 * whether the player decided on any. */
bool replica_update(Replica *replica, int64_t now_us);

/* The predicted present: always within the history. */
TickTime replica_present(const Replica *replica, int64_t now_us);

/* Or NO_SEAT. */
static inline uint32_t replica_seat(const Replica *replica)
{
    return replica->timeline.shape.seat;
}
