/* The client's copy of one run of ticks: predicted ahead of the server, corrected by it, and
 * checked against its hashes. It knows the packets' contents and nothing of how they travel.
 *
 * A function that returns false has filled in the context's failure, and the client must end. */
#pragma once

#include "netcode/client/context.h"
#include "netcode/client/desync.h"
#include "netcode/client/event_tracker.h"
#include "netcode/client/time_sync.h"
#include "proto/common/congestion.h"

/* See net_client_corrupt. */
typedef struct Corruption {
    bool (*alter)(void *context, void *state);
    void *context;
} Corruption;

typedef struct InputTimes {
    int64_t decided_us;
    int64_t sent_us; /* later than that only in congestion */
} InputTimes;

typedef struct Session {
    ClientContext *context;
    Simulation simulation;
    bool is_level_loaded;
    Rollback rollback;
    /* Borrowed. NULL while the session is frozen, which it is until a snapshot that it cannot do
     * without has arrived. Its states can then still be drawn. */
    InputHistory *history;
    TimeSync clock; /* for a player, of the tick whose input is due */
    bool is_player; /* the client had a slot when the clock was last set */
    uint32_t clock_resets;
    int64_t rtt_us;        /* only for a first guess at the clock */
    NetTick first_in_slot; /* the first tick that the player could decide on */
    NetTick first_timed;   /* the first tick that was decided by this clock */
    InputTimes *times;     /* of each own input, in a ring like the history's */
    NetTick sent_until;    /* the own inputs before this tick have left */
    Congestion congestion; /* by the time that an input takes to reach the server */
    NetTick verified;      /* the newest tick at which the state is known to be the server's */
    NetTick reported;      /* the newest tick that the hook `confirmed` has been called for */
    Desync desync;
    Corruption corruption; /* still to be done, unless it is zeros */
    EventTracker events;
} Session;

/* A frozen session with no state yet, on a level from the network. NULL on failure. */
Session *session_create(ClientContext *context, const NetLevel *level);

/* NULL is allowed. */
void session_destroy(Session *session);

typedef struct SessionSnapshot {
    NetTick tick;
    NetPresence presence;
    Bytes state;           /* aligned, and not yet validated */
    InputHistory *history; /* with the confirmed inputs from that tick on */
    bool is_new_slot;      /* the player's inputs start afresh, and so does the clock */
    bool is_gapless;       /* the session had confirmed every tick up to this one */
    int64_t rtt_us;
} SessionSnapshot;

/* Takes the server's state: to join, to change slots, to catch up, or as a repair. */
bool session_load(Session *session, const SessionSnapshot *snapshot);

/* The next five are for a session that is not frozen. */

/* Steers the clock by how early an input arrived. Any packet of the stream may say. */
void session_observe_margin(Session *session, const Margin *margin);

/* Steers the clock by a packet that the history has read and is about to confirm. */
void session_time_packet(Session *session, const ConfirmPacket *packet);

/* Corrects the prediction, plays the confirmed ticks, and checks the newest hash. */
bool session_reconcile(Session *session);

/* Reconciles, asks for the player's inputs that are due, and predicts with them. */
bool session_update(Session *session);

/* Whether the link has room for a packet of inputs now, which then count as sent. */
bool session_try_send(Session *session);

/* What to draw: always among the ticks that the rollback has. */
SyncTime session_present(const Session *session, int64_t now_us);
