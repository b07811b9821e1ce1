/* The real server core and client cores in one process, on a simulated network and virtual time. */
#pragma once

#include "client/core/autopilot.h"
#include "client/core/client.h"
#include "proto/sim_link.h"
#include "server/core/server.h"

enum { MAX_SIM_PLAYERS = 16, SIM_LOG_TICKS = 1 << 15 };

typedef struct Player {
    ClientConfig config; /* change it between sim_add and the next sim_run */
    Client *client;
    Autopilot pilot;
    bool holds_still; /* plays `held` instead of following the autopilot */
    Input held;
    bool is_frozen;
    double clock_rate;
    Fingerprint server_key;

    Tick first_tick, last_tick; /* of those confirmed */
    uint32_t ticks_confirmed;
    uint64_t hashes[SIM_LOG_TICKS]; /* by tick; 0 where none was confirmed */
    DesyncReport report;            /* the latest */
} Player;

typedef struct Sim {
    Catalog catalog;
    SimNetwork *network;
    ServerConfig config; /* change it before the first sim_run */
    Server *server;
    bool is_server_frozen;
    Player *players[MAX_SIM_PLAYERS];
    uint32_t player_count;
    uint32_t random;
    int64_t now_us;
} Sim;

extern const Weather bad_weather; /* 100 ms, 10 ms of jitter, 5% loss */

Sim *sim_create(uint32_t seed);
void sim_free(Sim *sim);

/* A client with its own address and key, which starts in the next sim_run. */
Player *sim_add(Sim *sim, const Weather *weather);

void sim_run(Sim *sim, double seconds);

static inline const ClientStatus *status_of(const Player *player)
{
    return client_status(player->client);
}

static inline const ClientStats *stats_of(const Player *player)
{
    return &status_of(player)->stats;
}

View sim_view(const Sim *sim, const Player *player);

typedef struct Agreement {
    uint32_t shared, different;
} Agreement;

/* Compares the hashes of the ticks, from `first` on, that both have confirmed. */
Agreement sim_compare(const Player *a, const Player *b, Tick first);
