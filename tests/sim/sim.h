/* The real server core and client cores in one process, on a simulated network and virtual time.
 *
 * Whatever a test does with it, the invariants are checked at every tick and frame. */
#pragma once

#include "base/clock.h"
#include "client/online/client.h"
#include "game/autopilot.h"
#include "tests/netcode/tap.h"
#include "tests/sim/ledger.h"
#include "tests/sim/memory_storage.h"
#include "tests/sim/sim_page.h"

enum { MAX_SIM_PLAYERS = 16, SIM_LOG_TICKS = 1 << 15 };

typedef struct Sim Sim;

/* An alteration of a client's confirmed World, for client_corrupt. */
typedef struct Corruption {
    bool (*apply)(void *context, void *world);
    void *context;
} Corruption;

typedef struct Player {
    Sim *sim;
    ClientConfig config; /* change it between sim_add and the next sim_run */
    Client *client;
    NetTransport *link; /* on the simulated network; `config.transport` too, unless in a browser */
    SimPage *page;      /* NULL unless in a browser */
    PipeKind pipe_kind;
    Autopilot pilot;
    MispredictionStats mispredictions;
    bool holds_still; /* plays `held` instead of following the autopilot */
    Input held;
    bool is_frozen;
    double clock_rate;
    int64_t update_us, frame_us; /* how often it is updated and drawn */
    int64_t next_update_us, next_frame_us;
    NetFingerprint server_key;
    const Table *seen_table;         /* only to notice a new world */
    char world_room[ROOM_CODE_SIZE]; /* of its world, which lags a move to another room */

    Frame frame, previous_frame;
    int64_t drawn_us, previously_drawn_us;
    uint32_t frames_drawn; /* by this client */
    uint32_t last_cue_id;

    Corruption corruption;
    uint64_t corruptions;
    bool is_corrupt;
    NetDesync report; /* the latest */
    uint32_t lines_heard;
    Chat chat; /* the latest */
    uint32_t results_saved;
    MatchId saved_match; /* the latest */
    Error refusal;       /* the latest */

    Tick first_tick, last_tick; /* of those confirmed */
    uint32_t ticks_confirmed;
    uint64_t hashes[SIM_LOG_TICKS]; /* by tick; 0 where none was confirmed */
} Player;

/* Any function may be NULL. */
typedef struct SimWatcher {
    void *context;
    void (*drawn)(void *context, const Player *player);
    void (*confirmed)(void *context, const Player *player, const Events *events);
} SimWatcher;

struct Sim {
    Catalog catalog;
    NetSim *network;
    ServerConfig config; /* change it before the first sim_run */
    Server *server;
    MemoryStorage storage; /* unused, unless its hooks are put in the configuration */
    Ledger ledger;         /* kept only with that storage */
    bool has_gateways;     /* set it before the server starts, for it to take browsers */
    bool is_server_down;
    bool is_server_frozen;
    Player *players[MAX_SIM_PLAYERS];
    uint32_t player_count;
    uint32_t addresses_given;
    SimWatcher watcher;
    uint32_t random;
    int64_t step_us;
    int64_t now_us;
};

extern const NetConditions bad_link; /* 100 ms, 10 ms of jitter, 5% loss */
extern const NetConditions outage;

Sim *sim_create(uint32_t seed);
void sim_free(Sim *sim);

/* A client with its own address and key, which is always ready and starts in the next sim_run. */
Player *sim_add(Sim *sim, const NetConditions *conditions);

/* Makes a player who has not run yet use the browser's transport, on a new and perfect link. */
void sim_put_in_browser(Player *player, PipeKind kind);

/* As if its process were killed. The last player takes its place in the list. */
void sim_remove(Player *player);

/* As if it were killed and started again: a new port and no memory, but the same key. */
void sim_restart(Player *player, const NetConditions *conditions);

/* As if its router had given it another port. */
void sim_move(Player *player);

/* To an IPv4 host of the test's choice. */
void sim_move_to(Player *player, uint32_t host, uint16_t port);

void sim_corrupt(Player *player, Corruption corruption);

/* As by a signal that it heeds, or with `crashes` by one that it cannot. */
void sim_stop_server(Sim *sim, bool crashes);

/* With the rooms of its storage. The first sim_run does this by itself. */
void sim_start_server(Sim *sim);

void sim_run(Sim *sim, double seconds);

/* The same conditions both ways. */
static inline void set_conditions(NetTransport *transport, const NetConditions *conditions)
{
    net_sim_set_conditions(transport, conditions, conditions);
}

static inline const ClientStatus *status_of(const Player *player)
{
    return client_status(player->client);
}

static inline const NetClientStats *stats_of(const Player *player)
{
    return &status_of(player)->stats;
}

/* Draws a frame now. */
View sim_view(Player *player);

/* The server's own, or NULL if the player is connected to no room there. The next match has
 * another. */
const World *sim_true_world(const Player *player);

/* False if the server does not remember it. */
bool sim_true_hash(const Player *player, Tick tick, uint64_t *hash);

typedef struct Agreement {
    uint32_t shared, different;
} Agreement;

/* Compares the hashes of the ticks, from `first` on, that both have confirmed. */
Agreement sim_compare(const Player *a, const Player *b, Tick first);
