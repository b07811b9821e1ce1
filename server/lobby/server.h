/* The authoritative server: it admits clients, runs their rooms, and tells them what happened.
 *
 * It is given a link and the time, and reads no clock, opens no socket and touches no disk. Nothing
 * that a client sends can make it fail: bad packets are dropped and counted. */
#pragma once

#include "base/histogram.h"
#include "proto/carom/secrets.h"
#include "proto/drops.h"
#include "server/lobby/storage_hooks.h"
#include "tables/catalog.h"

enum {
    MAX_PLAYERS = 4000,
    MAX_ROOM_SPECTATORS = 256,
    /* A link needs this many peers beyond a limit, to tell those past the limit why. */
    SPARE_PEERS = 64,
};

/* The operator's say on who comes in. Either function may be NULL. */
typedef struct AccessPolicy {
    void *context;
    /* The error is for the player. */
    bool (*admits)(void *context, const Fingerprint *key, uint32_t host, Error *error);
    /* With this, only private rooms open, and only those that it allows. A join for another waits a
     * few seconds, in case the word is still on its way. */
    bool (*allows_room)(void *context, const char *code);
} AccessPolicy;

/* The link and the catalog are borrowed, and must outlive the server. */
typedef struct ServerConfig {
    Link *link;
    const Catalog *catalog;
    StorageHooks storage;
    AccessPolicy access;
    KeyPair key;
    char name[NAME_SIZE];
    const char *goodbye;  /* what the players are told when it shuts down; borrowed */
    Password password;    /* empty for none */
    uint32_t max_players; /* spectators and held places included */
    uint32_t max_rooms;
    uint32_t max_per_address;
    uint32_t idle_seconds; /* after which a seat goes to the queue; 0 for never */
    uint32_t score_limit;  /* 0 for each table's own */
    uint32_t seed;         /* of the matches and the public rooms' codes */
    Tick first_tick;       /* of each room */
} ServerConfig;

typedef struct ServerStats {
    uint32_t players;     /* connected now */
    uint32_t held_places; /* of those who may come back */
    uint32_t rooms;
    uint64_t ticks;      /* since the start, like the rest */
    uint64_t late_ticks; /* played over a tick after they were due */
    uint64_t inputs, late_inputs;
    Histogram round_trips; /* of each player, once a second */
    uint64_t refusals[_Reason_ARRAYSIZE];
    uint64_t desyncs;
    uint64_t repairs;
    uint64_t resumes;
    uint64_t stalls;
    Drops drops;
} ServerStats;

typedef struct Server Server;

/* Default limits, a key that lasts as long as the server, and no password. */
ServerConfig server_config(Link *link, const Catalog *catalog);

Server *server_create(const ServerConfig *config, int64_t now_us);
void server_free(Server *server);

/* Handles what has arrived and plays the ticks that are due. Returns when to call again, unless a
 * datagram comes first. */
int64_t server_update(Server *server, int64_t now_us);

/* Opens a stored room again, with its seats held for 10 minutes. The table must outlive the server.
 */
bool server_restore_room(Server *server, const Checkpoint *checkpoint, const Table *table,
                         Bytes world, Error *error);

/* Tells a room, if it is still open, that the result of one of its matches is stored. */
void server_tell_saved(Server *server, uint64_t room_id, uint32_t match_number);

/* From now on it admits only those who resume, and starts no match. */
void server_drain(Server *server);

/* Whether no match is left that anyone is playing. */
bool server_is_drained(const Server *server);

/* Hands every room to the keeper, says goodbye to everyone, and admits no more. */
void server_shut_down(Server *server);

const ServerStats *server_stats(const Server *server);
