/* What a server is set up with. */
#pragma once

#include "proto/carom/secrets.h"
#include "server/lobby/room_info.h"
#include "server/lobby/storage_hooks.h"
#include "tables/catalog.h"

enum {
    MAX_PLAYERS = 4000,
    MAX_ROOM_SPECTATORS = 256,
    MAX_MODERATORS = 64,
    /* A transport needs this many peers beyond a limit, to tell those past the limit why. */
    SPARE_PEERS = 64,
};

typedef struct Server Server;

/* A moderator's command that outlasts the visit of whom it is against. */
typedef struct SanctionRequest {
    SanctionKind kind;
    NetFingerprint key;
    char name[NAME_SIZE];
    uint32_t seconds; /* 0 for ever */
    NetFingerprint moderator;
    char moderator_name[NAME_SIZE];
} SanctionRequest;

/* The operator's say on who comes in, and who may chat. Any function may be NULL. */
typedef struct AccessPolicy {
    void *context;
    /* The error is for the player. */
    bool (*admits)(void *context, const NetFingerprint *key, NetAddress address, Error *error);
    /* With this, only the rooms open that it allows, and without tickets only private ones. A join
     * for another waits a few seconds, in case that room is about to be allowed. */
    bool (*allows_room)(void *context, const char *code);
    /* Whether the list of rooms that is sent to this address has the private ones too. */
    bool (*lists_private_rooms)(void *context, NetAddress address);
    /* Asked only with LiveConfig.has_allow_list. */
    bool (*is_allowed)(void *context, const NetFingerprint *key, NetAddress address);
    /* The error is for the player. */
    bool (*may_chat)(void *context, const NetFingerprint *key, NetAddress address, Error *error);
    /* It should lead to a change in what `admits` or `may_chat` says, and may not call the server.
     */
    void (*sanction)(void *context, const SanctionRequest *request);
} AccessPolicy;

/* With these, a server is the front of a fleet, and has no rooms of its own. */
typedef struct FrontHooks {
    void *context;
    /* Decides on a join that has passed the server's own checks, as NetServerHooks.admit does. */
    void (*refer)(void *context, NetJoin *join, const Join *request, int64_t now_us);
    void (*each_room)(void *context, RoomVisit *visit, void *visit_context);
} FrontHooks;

/* What server_reconfigure can change. */
typedef struct LiveConfig {
    char name[NAME_SIZE];
    char motd[CHAT_SIZE]; /* a clean line, or empty */
    Password password;    /* empty for none */
    bool has_allow_list;
    NetFingerprint moderators[MAX_MODERATORS]; /* the unused ones are empty */
    bool is_chat_off;
    int64_t chat_kept_s; /* with 0, what is said is neither logged nor given to storage */
    uint32_t max_rooms;
    uint32_t idle_seconds; /* after which a player loses their seat; 0 for never */
    uint32_t score_limit;  /* 0 for each table's own */
} LiveConfig;

/* The transports and the catalog are borrowed, and must outlive the server. */
typedef struct ServerConfig {
    NetTransport *transport;
    NetTransport *web_transports[2]; /* WebRTC and WebSocket, or NULL without browsers */
    char page_url[PAGE_URL_SIZE];    /* as in Welcome */
    const Catalog *catalog;
    StorageHooks storage;
    AccessPolicy access;
    FrontHooks front;
    bool needs_tickets; /* it is a fleet's game server, whose front says which room is whose */
    NetKeyPair key;
    const char *goodbye;  /* what the players are told when it shuts down; borrowed */
    uint32_t max_players; /* spectators and held places included */
    uint32_t max_per_address;
    bool rates_matches; /* those of public and reserved rooms */
    uint32_t seed;      /* of the matches and the public rooms' codes */
    Tick first_tick;    /* of each room */
    LiveConfig live;
} ServerConfig;
