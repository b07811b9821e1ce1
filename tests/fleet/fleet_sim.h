/* A front, its game servers and their players in one process, on a simulated network and virtual
 * time. Agones, and the HTTP between the servers, are plain calls. */
#pragma once

#include "client/online/client.h"
#include "game/autopilot.h"
#include "server/fleet/fleet_orders.h"
#include "server/fleet/front.h"
#include "tests/unit/check.h"

enum { MAX_PODS = 3, MAX_GUESTS = 12 };

typedef struct Pod {
    ServerConfig config;
    Server *server; /* NULL once it has been killed */
    ServerListing listing;
    PairKeys keys;
    Outbox outbox;
    OrderLog orders;
    MatchResult result; /* the latest */
    bool is_cut_off;    /* from the front */
    bool is_stalled;
} Pod;

typedef struct Guest {
    ClientConfig config; /* change it before the next fleet_run */
    Client *client;
    NetTransport *referred; /* the latest to a game server */
    Autopilot pilot;
    NetFingerprint key;
    int32_t rating;
    uint32_t rooms_listed;
} Guest;

typedef struct FleetSim {
    Catalog catalog;
    NetSim *network;
    ServerConfig config; /* of the front */
    Front front;
    Pod pods[MAX_PODS];
    Guest guests[MAX_GUESTS];
    uint32_t pod_count, guest_count, addresses_given;
    int64_t now_us;
} FleetSim;

extern FleetSim *fleet;

/* With one game server. */
void fleet_open(void);
void fleet_close(void);

/* It remembers only its key. */
void fleet_restart_front(void);

Pod *fleet_add_pod(uint32_t free_rooms);
void fleet_kill(Pod *pod);

/* It is always ready, and joins the front in the next fleet_run. "" is for a quick match. */
Guest *fleet_add_guest(const char *room);

/* As if its program were killed, and started again with the same key. */
void fleet_restart_guest(Guest *guest);

void fleet_run(double seconds);

#define run_until(condition, most_seconds)                                                         \
    for (int64_t end_us = fleet->now_us + (int64_t)((most_seconds)*SECOND_US); !(condition);       \
         fleet_run(0.01)) {                                                                        \
        require(fleet->now_us < end_us, "after %g s, still not %s", (double)(most_seconds),        \
                #condition);                                                                       \
    }

static inline const ClientStatus *status_of(const Guest *guest)
{
    static const ClientStatus unstarted;
    return guest->client != NULL ? client_status(guest->client) : &unstarted;
}

/* Returns once it is playing or watching. */
static inline Guest *arrive(Guest *guest)
{
    run_until(status_of(guest)->phase == NET_PHASE_RUNNING, 8);
    return guest;
}

static inline const char *room_of(const Guest *guest)
{
    return status_of(guest)->room.room;
}

/* Returns why it has ended. */
static inline const char *refusal_of(const Guest *guest)
{
    run_until(status_of(guest)->phase == NET_PHASE_ENDED, 30);
    return status_of(guest)->error.text;
}
