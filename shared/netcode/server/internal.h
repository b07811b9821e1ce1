/* The server, its rooms and its members, for the files of this folder.
 *
 * A hook may remove any of them while the library is in the middle of using it. So one that is
 * removed is only marked and unlinked, keeps its `next`, and is freed when the update ends. */
#pragma once

#include "netcode/server/net_stats.h"
#include "netcode/server/pending_handshakes.h"
#include "netcode/server/slots.h"
#include "netcode/server/snapshot_sender.h"
#include "proto/common/congestion.h"
#include "proto/secure/cookie.h"

/* It can be added to a time without overflow. */
#define MAX_HOLD_US (INT64_MAX / 4)

/* The first member of whatever is freed later. */
typedef struct Garbage {
    struct Garbage *next;
} Garbage;

typedef struct PeerEntry {
    Garbage garbage;
    ServerConnection connection;
} PeerEntry;

enum { RECENT_PACKETS = 2 };

/* What a member's client has been told of its room. Zeros start a connection. */
typedef struct Stream {
    uint8_t number;               /* a new one with each snapshot */
    uint8_t first_number_in_slot; /* the number that began the present stay in a slot */
    NetTick acknowledged;         /* the client has the inputs before this tick */
    NetTick spilled_until; /* the inputs before this tick were acknowledged or sent reliably */
    NetTick sent_until;    /* the end of the latest packet */
    uint32_t packets;
    NetTick recent_starts[RECENT_PACKETS]; /* a ring: the first new tick of each of the latest */
    bool was_heard,
        has_advanced;   /* since the latest: the client has spoken; it has acknowledged more */
    NetTick timed_from; /* acknowledgements up to this tick say nothing new of the delay */
    bool owes_repair;
    NetTick repair_tick;
    TickState repair; /* the state being rebuilt for `repair_tick`; NULL until that has begun */
    TokenBucket snapshots;
    SnapshotSender sender;
    int64_t started_us;
    Congestion congestion; /* by the round trip from a tick to its acknowledgement */
} Stream;

struct NetMember {
    Garbage garbage;
    NetServer *server;
    NetRoom *room;
    NetMember *next_in_room;      /* in order of arrival */
    NetMember *next;              /* on the server */
    ServerConnection *connection; /* NULL while its place is held */
    uint32_t slot;                /* or NET_NO_SLOT */
    bool keeps_place;
    bool is_resumed; /* its connection took over from an earlier one, or from a restored place */
    bool is_removed;
    bool predates_password; /* it was admitted before the password was last changed */
    Stream stream;
    NetStats stats;
    void *user;
    uint64_t id;
    NetPublicKey key;
    NetAddress address;
    uint64_t connection_number; /* of the latest connection */
    int64_t hold_until_us;
};

struct NetRoom {
    Garbage garbage;
    NetServer *server;
    NetRoom *next;
    Authority *authority; /* owned, like the slots */
    Slot *slots;
    NetMember *members;
    uint32_t member_count;
    uint32_t server_ticks; /* since its creation; they go on in a pause */
    bool is_paused;
    bool will_interrupt;
    bool is_destroyed;
    void *user;
};

/* One of the server's transports. */
typedef struct Listener {
    NetServer *server;
    NetTransport *transport;
    PeerEntry **peers; /* owned, by peer; NULL where there is no connection */
} Listener;

/* What one address has used of its rate limits. Addresses share a fixed number of these. */
typedef struct RateLimits {
    TokenBucket joins, wrong_passwords;
} RateLimits;

enum { RATE_LIMIT_ENTRIES = 8192 };

typedef struct QueryTotals {
    uint32_t members, max_members, rooms;
} QueryTotals;

struct NetServer {
    NetServerDef def; /* with NULL for the game and the texts, which are copied below */
    GameSpec game;
    char name[NET_NAME_SIZE];
    char password[NET_PASSWORD_SIZE];
    bool is_draining;
    bool has_totals;
    QueryTotals totals;
    CookieKey cookie_key;
    PendingHandshakes handshakes;
    Rate packet_rate; /* of one connection */
    Listener listeners[NET_MAX_TRANSPORTS];
    uint32_t listener_count;
    NetRoom *rooms; /* the oldest first */
    NetMember *members;
    uint32_t member_count;
    Garbage *garbage;
    int64_t now_us;
    int64_t next_tick_us;
    int64_t next_timeouts_us;
    bool is_shut_down;
    NetServerStats stats;

    /* Scratch space that all rooms share. */
    Buffer saved_state;
    Buffer spilled_ticks;
    InputRing received_inputs;
    NetEventSink events;

    RateLimits rate_limits[RATE_LIMIT_ENTRIES];
};

static inline void server_free_later(NetServer *server, Garbage *garbage)
{
    garbage->next = server->garbage;
    server->garbage = garbage;
}

static inline uint32_t room_slot_count(const NetRoom *room)
{
    return room->authority->simulation.level.slot_count;
}

/* NULL for a spectator. */
static inline InputQueue *member_queue(const NetMember *member)
{
    return member->slot != NET_NO_SLOT ? &member->room->slots[member->slot].queue : NULL;
}
