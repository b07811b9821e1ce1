/* What the front knows of its game servers: from Agones, which they are and where; and from their
 * own reports, that they are alive and who is on them. */
#pragma once

#include "base/time_units.h"
#include "server/fleet/census.h"
#include "server/fleet/envelope.h"

enum { SERVER_NAME_SIZE = 64 };

#define REPORT_INTERVAL_US SECOND_US
/* Nobody is sent to a server that has been silent for the first; after the second it is lost. */
#define QUIET_US (3 * REPORT_INTERVAL_US / 2)
#define LOST_US (3 * REPORT_INTERVAL_US)

/* A game server as Agones lists it. */
typedef struct ServerListing {
    char name[SERVER_NAME_SIZE];
    NetFingerprint key;
    NetAddress address;  /* for players; zeros until it has one */
    uint32_t free_rooms; /* in its list */
    bool is_allocated;
    bool takes_rooms; /* it is ready or allocated, and is not on its way out */
    bool is_outdated; /* an update of the fleet would have replaced it, but for its rooms */
} ServerListing;

typedef struct GameServer {
    struct GameServer *next;
    ServerListing listing;
    bool is_listed; /* a mark for one pass over Agones' list */
    bool has_keys;
    PairKeys keys;

    bool has_reported, is_lost;
    bool is_compatible; /* with the front's clients */
    ServerState state;  /* of its latest report */
    int64_t heard_us;
    Census census;
    int64_t census_us; /* when that came; 0 if none has */
    uint64_t last_event;

    bool must_drain;
    FleetOrder *orders; /* owned: those that it has yet to confirm, in order */
    uint32_t order_count;
    uint64_t last_order;
} GameServer;

/* Set the first two members, and the rest to zeros. */
typedef struct Directory {
    uint64_t run;           /* random */
    uint64_t simulation_id; /* the front's own */
    GameServer *servers;    /* owned */
    uint64_t policy;        /* the hash of the one that all should have */
    bool has_list;
    /* It has had the list, and a census of each server that has rooms and is not lost. Until then,
     * a room that it does not know may exist. */
    bool is_complete;
    int64_t swept_us;
} Directory;

void directory_clear(Directory *directory);

/* Adds a server or updates it, and marks it as listed. */
void directory_put(Directory *directory, const ServerListing *listing, int64_t now_us);
void directory_remove(Directory *directory, const char *name);

/* To take in a whole list: begin, put each server, and end, which removes the others. */
void directory_begin_list(Directory *directory);
void directory_end_list(Directory *directory);

/* Each returns NULL if there is none. */
GameServer *directory_find_key(const Directory *directory, const NetFingerprint *key);
GameServer *directory_find_name(const Directory *directory, const char *name);

/* If the state says that there is a census, this swaps the server's for `census`. */
void directory_take_report(const Directory *directory, GameServer *server, const ServerState *state,
                           Census *census, int64_t now_us);

/* Notices lost servers, and forgets their rooms. Call it several times a second, on the thread that
 * takes the reports: time in which that thread was stalled is nobody's silence. */
void directory_sweep(Directory *directory, int64_t now_us);

/* Queues an order, and gives it its number. A server that is not in touch misses it. */
void game_server_order(GameServer *server, const FleetOrder *order);

bool game_server_is_in_touch(const GameServer *server, int64_t now_us);
bool game_server_is_draining(const GameServer *server);

/* Whether it is in touch, is not draining, and can play with the front's clients. */
bool game_server_takes_players(const GameServer *server, int64_t now_us);

/* In one word, for the operator. */
const char *game_server_condition(const GameServer *server);

/* All NULL for nowhere. The pointers are good until the directory next changes. */
typedef struct Location {
    GameServer *server;
    CensusRoom *room;
    const MemberReport *member; /* NULL if a room was looked for */
} Location;

/* A server that was thought lost can bring a second room of one code, or a second place of one key.
 * The room with more people is found, and the place that is connected. */
Location directory_find_room(const Directory *directory, const char *code);
Location directory_find_member(const Directory *directory, const NetFingerprint *key);

typedef struct FleetTotals {
    uint32_t players, max_players, rooms;
} FleetTotals;

FleetTotals directory_totals(const Directory *directory);
