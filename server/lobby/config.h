/* What a server is set up with. */
#pragma once

#include "proto/carom/secrets.h"
#include "server/lobby/storage_hooks.h"
#include "tables/catalog.h"

enum {
    MAX_PLAYERS = 4000,
    MAX_ROOM_SPECTATORS = 256,
    /* A transport needs this many peers beyond a limit, to tell those past the limit why. */
    SPARE_PEERS = 64,
};

typedef struct Server Server;

/* The operator's say on who comes in. Any function may be NULL. */
typedef struct AccessPolicy {
    void *context;
    /* The error is for the player. */
    bool (*admits)(void *context, const NetFingerprint *key, NetAddress address, Error *error);
    /* With this, only private rooms open, and only those that it allows. A join for another waits a
     * few seconds, in case that room is about to be allowed. */
    bool (*allows_room)(void *context, const char *code);
    /* Whether the list of rooms that is sent to this address has the private ones too. */
    bool (*lists_private_rooms)(void *context, NetAddress address);
} AccessPolicy;

/* The transports and the catalog are borrowed, and must outlive the server. */
typedef struct ServerConfig {
    NetTransport *transport;
    NetTransport *web_transports[2]; /* WebRTC and WebSocket, or NULL without browsers */
    char page_url[PAGE_URL_SIZE];    /* as in Welcome */
    const Catalog *catalog;
    StorageHooks storage;
    AccessPolicy access;
    NetKeyPair key;
    char name[NAME_SIZE];
    const char *goodbye;  /* what the players are told when it shuts down; borrowed */
    Password password;    /* empty for none */
    uint32_t max_players; /* spectators and held places included */
    uint32_t max_rooms;
    uint32_t max_per_address;
    bool rates_matches;    /* those of public rooms */
    uint32_t idle_seconds; /* after which a player loses their seat; 0 for never */
    uint32_t score_limit;  /* 0 for each table's own */
    uint32_t seed;         /* of the matches and the public rooms' codes */
    Tick first_tick;       /* of each room */
} ServerConfig;
