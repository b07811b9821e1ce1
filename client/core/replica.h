/* The client's copy of a match: predicted ahead of the server, corrected by it, and checked against
 * its hashes. It knows the packets' contents and nothing of how they travel. */
#pragma once

#include "client/core/desync.h"
#include "client/core/pacer.h"
#include "client/core/predictor.h"

typedef struct Replica {
    const ClientObserver *observer;
    ClientStats *stats;
    Predictor *predictor;
    Timeline timeline;
    Pacer pacer;
    int64_t rtt_us; /* only for a first guess at the clock */
    Desync desync;
    bool is_running;
    Tick reported;                      /* the newest tick that the observer has heard of */
    Tick first_own;                     /* the first tick in this seat */
    int64_t decided_us[TIMELINE_TICKS]; /* when each own input was due to leave */
    bool has_hash;                      /* from the server, and not yet checked */
    Tick hash_tick;
    uint32_t hash;
    bool wants_repair; /* the owner clears it when it has asked */
    bool will_corrupt;
} Replica;

/* The pointers are borrowed. */
Replica *replica_create(const Table *table, const ClientObserver *observer, ClientStats *stats,
                        int64_t rtt_us);
void replica_free(Replica *replica);

/* Takes the server's world: to join, to change seats, to catch up, or as a repair. Returns what is
 * wrong with the blob, or NULL. */
const char *replica_load(Replica *replica, Bytes blob, uint32_t seat, int64_t now_us);

/* False if the packet does not follow on from what is confirmed. */
bool replica_receive(Replica *replica, const ConfirmPacket *packet, int64_t now_us);

/* Corrects the prediction, checks the newest hash, and plays the ticks that are due. Returns
 * whether the player decided on any. */
bool replica_update(Replica *replica, int64_t now_us);

/* Between ticks. Its standing is the confirmed one, so a score is never shown and taken back. */
void replica_view(Replica *replica, int64_t now_us, View *view);
