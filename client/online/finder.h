/* A client's dealings with the front of a fleet. After the first referral, it goes back to the
 * front whenever the game server sends the client away or falls silent. The client goes on trying
 * to resume meanwhile, so a player whose own link is down loses nothing by it. */
#pragma once

#include "proto/carom/messages.h"

typedef struct Finder {
    /* For a join of the front. Set these; the definition's hooks are replaced. */
    NetClientDef def;
    NetAddressList addresses;
    bool (*trust)(void *context, const NetFingerprint *server, char *text, size_t size);
    void *context;

    bool is_fleet; /* the first server has turned out to be a front */
    bool has_referral;
    Referral referral; /* for the client to take */
    bool is_waiting;   /* the front has said that it is looking, as `finding` tells */
    Finding finding;
    NetFailure failure; /* NET_OK until the finder has given up */

    NetClient *net;     /* NULL between two joins of the front */
    int64_t trouble_us; /* when the client lost its game server; 0 while it has one */
    int64_t next_try_us;
    uint32_t failures; /* refusals since the client last ran */
} Finder;

/* Takes note of a message from the front, and returns whether it was one for the finder. */
bool finder_receive(Finder *finder, const ToClient *message);

/* Whether the front may have a remedy for the way in which a game server's client has ended. */
bool finder_takes_over(const Finder *finder, const NetClientStatus *game);

/* Whether it is time to join the front again. If so, call finder_ask. */
bool finder_update(Finder *finder, const NetClientStatus *game, int64_t now_us);
void finder_ask(Finder *finder, Bytes request, int64_t now_us);

/* Ends its join of the front, if there is one. */
void finder_stop(Finder *finder);
