/* Carom Net: an authoritative server and a rollback client for any deterministic game.
 *
 * The game describes itself in a NetGame. The server steps the true state of each room and never
 * waits or rewinds. Each client applies its player's input at once, predicts the other players',
 * and rolls back when the server's inputs differ. Only inputs cross the network, apart from a
 * snapshot of the state for a client that joins, resumes or has desynced.
 *
 * A first game needs NetGame, net_enet_create, net_server_create, net_room_create,
 * net_server_update, net_client_create, net_client_update, net_client_time and net_client_state_at.
 * The tutorial, net-tutorial.md, uses them in that order.
 *
 * Time: servers and clients read no clock. Give them microseconds, 0 or more, from a monotonic
 * clock such as net_clock_us, or from a virtual one in tests, and keep to that clock from the
 * creation on. No call waits, except net_transport_wait and net_address_resolve.
 *
 * Ownership: definitions are copied, and so is whatever they point to unless it is marked
 * "borrowed", which must outlive the object. Bytes passed to a hook last until the hook returns.
 * The library has no globals. One thread uses a server or a client, with its transports, at a time.
 *
 * Failure: the library never aborts or prints. A function that creates something returns NULL and
 * fills in a NetFailure, which may itself be NULL, and which success leaves untouched. Other
 * pointers must not be NULL unless stated. Whatever a peer sends that is malformed is dropped and
 * counted.
 *
 * Later releases only add: functions, enumerators, and members at the end of a struct, for which
 * zero keeps today's behaviour. So start from a net_*_def function or name the members that you
 * set. When a struct grows, the shared library gets a new soname. */
#ifndef CAROM_NET_H
#define CAROM_NET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NET_PROTOCOL_VERSION = 3,

    NET_MIN_TICKS_PER_SECOND = 10,
    NET_MAX_TICKS_PER_SECOND = 240,
    NET_MAX_SLOTS = 32, /* players in one room */
    NET_MAX_INPUT_SIZE = 64,
    NET_MAX_STATE_SIZE = 4 * 1024 * 1024,
    NET_MAX_LEVEL_SIZE = 4 * 1024 * 1024,
    NET_MAX_EVENT_SIZE = 256,
    NET_MAX_EVENTS = 256, /* in one tick */

    NET_MAX_REQUEST_SIZE = 512,              /* the game's part of a join */
    NET_MAX_CLIENT_MESSAGE_SIZE = 1000,      /* from a client to the server */
    NET_MAX_SERVER_MESSAGE_SIZE = 64 * 1024, /* from the server to a client */
    NET_MAX_KNOWN_LEVELS = 24,
    NET_MAX_TRANSPORTS = 4, /* of one server */

    /* Sizes of texts, with their NUL. */
    NET_NAME_SIZE = 97,
    NET_VERSION_SIZE = 24,
    NET_PASSWORD_SIZE = 129,

    NET_NO_SLOT = 255, /* a spectator's slot */
};

/* ---- Errors, logging and memory ---- */

/* These numbers travel between server and client, so each keeps its value. */
typedef enum NetError {
    NET_OK = 0,

    /* Of a call. */
    NET_ERROR_BAD_DEFINITION = 1, /* a member of a definition is missing or out of range */
    NET_ERROR_BAD_ARGUMENT =
        2, /* a size over its limit, or a slot that is taken or does not exist */
    NET_ERROR_OUT_OF_MEMORY = 3,     /* the allocator or NetGame.create returned NULL */
    NET_ERROR_STATE_TOO_LARGE = 4,   /* NetGame.save needed more than NetGame.state_size */
    NET_ERROR_BAD_STATE = 5,         /* NetGame.validate rejected a state */
    NET_ERROR_BAD_LEVEL = 6,         /* a level is too large, or NetGame.load_level rejected it */
    NET_ERROR_NOT_DETERMINISTIC = 7, /* found by net_sync_test */
    NET_ERROR_ADDRESS = 8,           /* a name was not found, or a transport lacks that family */
    NET_ERROR_SOCKET = 9,            /* the system refused a socket */
    NET_ERROR_NOT_CONNECTED = 10,

    /* Found by a client. */
    NET_ERROR_UNREACHABLE = 11, /* the server did not answer */
    NET_ERROR_UNTRUSTED = 12,   /* the server's key is not the expected one */
    NET_ERROR_LOST = 13,        /* the connection broke, and could not be resumed */
    NET_ERROR_PROTOCOL = 14,    /* the server sent what no correct server sends */

    /* Reasons for which a server refuses or ends a connection. A client that is resuming tries
     * again, a few times, after FULL, RATE and NO_ROOM. One that is in a room resumes after TIMEOUT
     * and RESTART. All the others are final. */
    NET_ERROR_VERSION = 15, /* the two have different games or NET_PROTOCOL_VERSION */
    NET_ERROR_PASSWORD = 16,
    NET_ERROR_FULL = 17,
    NET_ERROR_RATE = 18, /* too many joins, wrong passwords or messages */
    NET_ERROR_BANNED = 19,
    NET_ERROR_KICKED = 20,
    NET_ERROR_BAD_REQUEST = 21,
    NET_ERROR_NO_ROOM = 22,
    NET_ERROR_NO_LEVEL = 23,
    NET_ERROR_REFUSED = 24,  /* for a reason of the game's own, which the text gives */
    NET_ERROR_REPLACED = 25, /* the same key has connected again */
    NET_ERROR_TIMEOUT = 26,  /* the server heard nothing for 5 s */
    NET_ERROR_SHUTDOWN = 27,
    NET_ERROR_RESTART = 28, /* the server is stopping, and will restore its rooms when it starts */

    NET_ERROR_LIMIT = 64 /* above every error, in this release and later ones */
} NetError;

/* The error's name in small letters, such as "bad_state", in static storage. */
const char *net_error_name(NetError error);

typedef struct NetFailure {
    NetError error;
    /* A phrase in English that names the cause. One that came from the server has no ASCII control
     * characters, and is otherwise unchecked. */
    char text[512];
} NetFailure;

typedef enum NetLogLevel { NET_LOG_INFO, NET_LOG_WARNING, NET_LOG_ERROR } NetLogLevel;

/* With zeros, nothing is logged. `kind` is in static storage and is the same pointer for all lines
 * of one kind, for a logger that limits their rate. */
typedef struct NetLogger {
    void *context;
    void (*write)(void *context, NetLogLevel level, const char *kind, const char *line);
} NetLogger;

/* With zeros, malloc and free are used. `allocate` aligns as malloc does, and may return NULL. ENet
 * and zstd do not use it, and call malloc themselves. */
typedef struct NetAllocator {
    void *context;
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
} NetAllocator;

/* The system's monotonic clock. */
int64_t net_clock_us(void);

/* ---- The game ---- */

/* The state at tick T, stepped with the inputs of tick T, is the state at T + 1. Ticks wrap around,
 * so compare two by their difference: (int32_t)(a - b) < 0. */
typedef uint32_t NetTick;

/* What never changes while a room plays: a map, rules, a seed. The server sends it to each client
 * that lacks it. A game with no such thing sets only `slot_count`. */
typedef struct NetLevel {
    uint32_t slot_count; /* 1 to NET_MAX_SLOTS */
    const void *data;    /* may be NULL if `size` is 0 */
    size_t size;
    /* The game's own form of the level, if it has one. On a server it is borrowed from whoever made
     * the room, and on a client it is set by NetGame.load_level. */
    void *loaded;
} NetLevel;

/* Slot changes travel with the inputs, so each happens on the same tick everywhere. */
typedef enum NetSlotChange {
    NET_SLOT_UNCHANGED,
    NET_SLOT_JOINED, /* a new player has the slot; no NET_SLOT_LEFT need come before it */
    NET_SLOT_LEFT,   /* the slot is free; this can also come for a slot that was free already */
    NET_SLOT_AWAY,   /* the player has sent no input for a second, and keeps the slot */
    NET_SLOT_BACK,   /* their inputs are arriving again */
} NetSlotChange;

/* Bit N is for slot N. */
typedef struct NetPresence {
    uint32_t occupied; /* a player has the slot */
    uint32_t away;     /* a player has the slot, and is away */
} NetPresence;

/* `count` events of NetGame.event_size bytes each. */
typedef struct NetEventList {
    const void *items;
    uint32_t count;
} NetEventList;

typedef struct NetEventSink NetEventSink;

/* Everything that enters the simulation in one tick. */
typedef struct NetStep {
    NetTick tick;
    uint32_t slot_count;
    /* An array of the game's input type, by slot. A late input is replaced by the player's one
     * before it. A slot that is free or away repeats its last input, so check `presence`. A client
     * can send any bytes that the input codec can carry: accept them all. */
    const void *inputs;
    const uint8_t *changes; /* a NetSlotChange for each slot */
    NetPresence presence;   /* with this tick's changes */
    /* The server has lost time, or net_room_interrupt was called. Players' screens have just
     * jumped, so a fast game may want to pause for a countdown. */
    bool is_interrupted;
    const NetLevel *level; /* lasts until the room is restarted or destroyed */
    NetEventSink *events;  /* for net_step_emit */
} NetStep;

/* Records something that happened in this step and is to be shown or heard; see
 * net_client_poll_events. It copies NetGame.event_size bytes, and drops the event once the tick has
 * NetGame.max_events. */
void net_step_emit(const NetStep *step, const void *event);

/* A stream of bits, for an input codec. */
typedef struct NetBits NetBits;

/* `count` is at most 32. Reading past the end gives zeros, and the packet is then dropped. */
void net_bits_write(NetBits *bits, uint32_t value, uint32_t count);
uint32_t net_bits_read(NetBits *bits, uint32_t count);

enum { NET_MAX_DIFFERENCES = 32 };

typedef struct NetDifference {
    char name[64];  /* from NetGame.compare, or else such as "byte 12" */
    double actual;  /* on the client, or after the sync test's rollback */
    double correct; /* on the server, or in the sync test's first run */
} NetDifference;

/* How two states differ that should be equal. */
typedef struct NetDesync {
    NetTick tick;
    uint32_t actual_hash, correct_hash;
    /* False if the server no longer had the state of that tick. The rest is then zeros. */
    bool is_compared;
    size_t offset;             /* of the first saved byte that differs */
    uint32_t difference_count; /* of which the first NET_MAX_DIFFERENCES are listed */
    NetDifference differences[NET_MAX_DIFFERENCES];
} NetDesync;

/* For NetGame.compare: adds a field that differs. */
void net_desync_add(NetDesync *desync, const char *name, double actual, double correct);

/* Writes the report for people: a headline, then a line for each difference. */
void net_desync_text(const NetDesync *desync, char *out, size_t size);

/* A game. The same state and the same NetStep must give the same saved bytes on every machine.
 *
 * The simplest state is "flat": one struct with no pointers and no padding. For that, set
 * `state_size` to its size and leave `create`, `destroy`, `save` and `load` NULL. */
typedef struct NetGame {
    /* Peers play together only if their ids are equal. Change it whenever the simulation, the
     * state's layout or any number in this struct does. */
    uint64_t id;
    const char *name;    /* borrowed; for messages, such as "Tanks" */
    const char *version; /* borrowed; for messages, such as "1.2", within NET_VERSION_SIZE */
    uint32_t ticks_per_second;
    uint32_t input_size; /* of one player in one tick; an input has no pointers and no padding */
    size_t state_size;   /* of a flat state, or else the most that `save` writes */

    /* Advances the state by one tick. It reads nothing but its arguments, and cannot fail. It runs
     * again for ticks that were rolled back, so it must not draw or play sounds. */
    void (*step)(void *state, const NetStep *step);

    /* Checks saved bytes that came from the network or a disk. Returns NULL if `load` and `step`
     * are safe with them, or else a phrase in static storage. `scratch` is a state on the same
     * level, which it may overwrite. For a flat state, `size` has been checked and `data` is
     * aligned, so it can be read as the struct. */
    const char *(*validate)(void *scratch, const void *data, size_t size);

    /* Everything from here on is optional. */

    /* Fills in a new state for the start of a level. A flat state starts as zeros. It is called for
     * every state that is made, on clients too, so it must have no other effect. */
    void (*init)(void *state, const NetLevel *level);

    /* For a state that is not flat, all four. `create` returns NULL without memory, and its level
     * outlives the state. Nothing else can fail, so it allocates the most that the state can need.
     * `save` returns the size that it wrote; if `capacity`, which may be 0, is too small it returns
     * a larger number, and is called again with that much room. `load` gets only bytes that `save`
     * wrote or `validate` accepted. */
    void *context; /* borrowed; for the functions that take it */
    void *(*create)(void *context, const NetLevel *level);
    void (*destroy)(void *context, void *state);
    size_t (*save)(const void *state, void *buffer, size_t capacity);
    void (*load)(void *state, const void *data, size_t size);

    /* For a state that is costly to save: it is saved and hashed only at ticks that are multiples
     * of this, and a rollback steps from the last of those. 0 is as 1; at most a second's ticks. */
    uint32_t save_interval;

    /* The most bytes in a level; 0 if levels have none. */
    size_t level_size;
    /* On a client, checks a level that came from the network, and may set its `loaded`. Returns
     * NULL, or what is wrong with it. `unload_level` undoes a `load_level` that succeeded. A server
     * and the sync test call neither: set `loaded` yourself in their NetStart. */
    const char *(*load_level)(void *context, NetLevel *level);
    void (*unload_level)(void *context, NetLevel *level);

    /* What a new player's slot plays before their first input; NULL for zeros. */
    const void *idle_input;

    /* A codec for inputs, both or neither. The default carries any bytes, and sends those that
     * changed since the tick before: 1 bit for an unchanged input. A packet holds a run of one
     * slot's inputs, and `memory` is NET_MAX_INPUT_SIZE aligned bytes that start each run as zeros,
     * in which to keep what the next input is coded against. `read_input` returns false for bits
     * that are no valid input. `write_input` writes at most 4,096 bits. */
    void (*write_input)(NetBits *bits, void *memory, const void *input);
    bool (*read_input)(NetBits *bits, void *memory, void *input);

    /* Guesses the input of another player, who is not away, for `ticks_ahead` ticks after the last
     * one that is known. `input` starts as that last one, which is the default guess, and
     * `previous` is the one before it. */
    void (*predict_input)(void *input, const void *previous, uint32_t ticks_ahead);

    /* Calls net_desync_add for each field in which two states on one level differ. Without it,
     * reports name byte offsets. */
    void (*compare)(const void *actual, const void *correct, NetDesync *desync);

    /* For net_step_emit. Two events are one and the same if `is_same_event` says so, or without it
     * if their bytes are equal, and they are at most `event_slack_ticks` apart. A slack of 2 keeps
     * a hit that a rollback has moved a little from sounding twice; at most a second's ticks.
     * A client also merges two such events that both really happened, so put a counter in an event
     * that can repeat so soon. */
    uint32_t event_size;
    uint32_t max_events;
    uint32_t event_slack_ticks;
    bool (*is_same_event)(const void *a, const void *b);
} NetGame;

/* Where a room or a sync test starts. Only `level` is needed. */
typedef struct NetStart {
    NetLevel level;
    NetTick tick;
    /* Bytes from NetGame.save, which are validated; or NULL for a new state. */
    const void *state;
    size_t state_size;
    NetPresence presence; /* of the players that this state has seen join */
} NetStart;

/* ---- The sync test ---- */

typedef struct NetSyncTestDef {
    const NetGame *game;
    NetStart start;
    uint32_t ticks;          /* to play: 10 s by default */
    uint32_t rollback_ticks; /* how far to go back at each of them: 8 by default */
    uint32_t seed;           /* of the slot changes and the default inputs */
    /* Gives a slot's input, which starts as that slot's previous one. By default inputs are random
     * bytes, each held for a few ticks. */
    void (*input)(void *context, const void *state, uint32_t slot, void *input);
    void *context;
    NetAllocator allocator;
} NetSyncTestDef;

NetSyncTestDef net_sync_test_def(const NetGame *game, uint32_t slot_count);

/* Checks a game with no network. Players come and go at random. At every tick a second state is
 * rolled back and stepped again, and must save the same bytes; each state must pass `validate`, and
 * each input the codec. Returns NET_ERROR_NOT_DETERMINISTIC with the first tick that differed in
 * `desync`, which may be NULL. It cannot find what differs only between machines, such as libm. */
NetError net_sync_test(const NetSyncTestDef *def, NetDesync *desync, NetFailure *failure);

/* ---- Addresses and keys ---- */

typedef enum NetFamily { NET_FAMILY_NONE, NET_FAMILY_IPV4, NET_FAMILY_IPV6 } NetFamily;

typedef struct NetAddress {
    NetFamily family;
    uint8_t host[16]; /* in network order; IPv4 uses the first 4, and the rest are zeros */
    uint16_t port;
} NetAddress;

typedef struct NetAddressText {
    char text[56];
} NetAddressText;

/* `host` is in host byte order: 0 for every interface, or 0x7F000001 for loopback. */
NetAddress net_address_ipv4(uint32_t host, uint16_t port);

/* Reads "192.0.2.1", "192.0.2.1:7000", "2001:db8::1" or "[2001:db8::1]:7000". */
bool net_address_parse(const char *text, uint16_t default_port, NetAddress *address);

/* Looks up a host's name, which can take seconds; a numeric address takes no time. With
 * NET_FAMILY_NONE it takes either family. */
NetError net_address_resolve(const char *name, NetFamily family, uint16_t port, NetAddress *address,
                             NetFailure *failure);

enum { NET_MAX_ADDRESSES = 8 };

typedef struct NetAddressList {
    NetAddress items[NET_MAX_ADDRESSES];
    uint32_t count;
} NetAddressList;

/* Likewise, for as many of the name's addresses as fit. */
NetError net_address_resolve_all(const char *name, NetFamily family, uint16_t port,
                                 NetAddressList *addresses, NetFailure *failure);

/* With the port, and without. */
NetAddressText net_address_text(NetAddress address);
NetAddressText net_address_host_text(NetAddress address);

bool net_address_equal(NetAddress a, NetAddress b);

/* Whether it has the family of `network`, and the same first `bits` of its host. */
bool net_address_is_in(NetAddress address, NetAddress network, uint32_t bits);
bool net_address_is_loopback(NetAddress address);

enum { NET_KEY_SIZE = 32, NET_FINGERPRINT_LENGTH = 24 };

/* An X25519 key is the identity of a server or a player. Store the secret to keep it. */
typedef struct NetPublicKey {
    uint8_t bytes[NET_KEY_SIZE];
} NetPublicKey;

typedef struct NetKeyPair {
    NetPublicKey public_key;
    uint8_t secret[NET_KEY_SIZE];
} NetKeyPair;

/* The first 120 bits of a public key's SHA-256 in lower-case base32, or empty for none. */
typedef struct NetFingerprint {
    char text[NET_FINGERPRINT_LENGTH + 1];
} NetFingerprint;

NetKeyPair net_key_generate(void);
NetKeyPair net_key_from_secret(const uint8_t secret[NET_KEY_SIZE]);
NetFingerprint net_key_fingerprint(const NetPublicKey *key);

/* Accepts either letter case. */
bool net_fingerprint_parse(const char *text, NetFingerprint *fingerprint);

/* ---- Transports ---- */

/* A transport carries bare datagrams, and connections that have two channels. Encryption is above
 * it. Use net_enet_create, net_sim_transport_create or those of <carom/net_web.h>, or fill in a
 * NetTransportOps of your own. */
typedef struct NetTransport NetTransport;

enum {
    NET_MAX_PACKET_SIZE = 1024, /* of what a transport is asked to send */
    NET_CLIENT_PEERS = 4,       /* that a client's transport needs, to resume beside an old one */
};

typedef enum NetChannel {
    NET_CHANNEL_RELIABLE,   /* in order */
    NET_CHANNEL_UNRELIABLE, /* may be lost, doubled or reordered */
} NetChannel;

/* A connection's number: below NetTransport.max_peers, and used again once it is over. */
typedef uint32_t NetPeer;

#define NET_NO_PEER UINT32_MAX

/* Any function may be NULL. They may call the transport, except to poll or destroy it. */
typedef struct NetTransportHandler {
    void *context;
    /* Whatever belongs to no connection: a query, a hello, their replies, or junk. */
    void (*datagram)(void *context, NetAddress from, const void *data, size_t size);
    /* Whether a connect may take a peer. Without this function, none may. */
    bool (*admit)(void *context, NetAddress from, uint32_t cookie);
    void (*connected)(void *context, NetPeer peer, NetAddress address);
    void (*packet)(void *context, NetPeer peer, NetChannel channel, const void *data, size_t size);
    /* Also when a connect fails. Never for a peer that this side closed. */
    void (*disconnected)(void *context, NetPeer peer);
} NetTransportHandler;

typedef struct NetTransportOps {
    const char *name; /* such as "enet" */
    /* Hands everything that has arrived to the handler. */
    void (*poll)(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler);
    /* Sends a datagram outside any connection. It must go on working while a connection to `to`
     * opens, until that has carried its first packet. */
    void (*send_datagram)(NetTransport *transport, NetAddress to, const void *data, size_t size);
    /* NET_NO_PEER if there is no free peer, or the address is of a family that it lacks. */
    NetPeer (*connect)(NetTransport *transport, NetAddress to, uint32_t cookie);
    /* Queues a packet until the next flush or poll. False without memory. */
    bool (*send)(NetTransport *transport, NetPeer peer, NetChannel channel, const void *data,
                 size_t size);
    /* The handler hears no more of the peer. Later polls still deliver what was sent reliably. */
    void (*close)(NetTransport *transport, NetPeer peer);
    uint32_t (*rtt_ms)(const NetTransport *transport, NetPeer peer);
    void (*destroy)(NetTransport *transport);
    /* These three may be NULL. */
    void (*flush)(NetTransport *transport);
    bool (*is_closing)(const NetTransport *transport);
    void (*wait)(const NetTransport *transport, int64_t timeout_us);
} NetTransportOps;

/* The first member of each kind of transport. */
struct NetTransport {
    const NetTransportOps *ops;
    uint32_t max_peers;
    NetAddress address;                  /* its own, with the port that it really has */
    uint64_t sent_bytes, received_bytes; /* of UDP payload; a simulated one counts neither */
};

/* NULL is allowed. Destroy its server or client first. */
void net_transport_destroy(NetTransport *transport);

/* Sleeps until a datagram is waiting, a signal comes or the time is up, and for 1 s at most. */
void net_transport_wait(const NetTransport *transport, int64_t timeout_us);

/* Whether a goodbye is still on its way. Go on updating until it is not, for a second or so. */
bool net_transport_is_closing(const NetTransport *transport);

enum { NET_ENET_MAX_PEERS = 4095 };

/* ENet on one UDP socket, which is IPv4 only. It leaves a program's own use of ENet alone. */
typedef struct NetEnetDef {
    NetAddress bind;             /* port 0 picks a free one */
    uint32_t max_peers;          /* a server needs some beyond its limit, to tell those why */
    uint32_t max_peers_per_host; /* 0 for no limit */
    uint32_t buffer_bytes;       /* to ask of the kernel for the socket; 0 for ENet's 256 KiB */
    NetAllocator allocator;
} NetEnetDef;

/* For a server at this address, with 128 peers; and for a client of the server at this address. */
NetEnetDef net_enet_server_def(NetAddress bind);
NetEnetDef net_enet_client_def(NetAddress server);

NetTransport *net_enet_create(const NetEnetDef *def, NetFailure *failure);

/* Its socket, for a program's own poll() or getsockopt(). Do not read from it. */
int net_enet_socket(const NetTransport *transport);

/* For another protocol on the same port, as in <carom/net_web.h>. During a poll, the filter sees
 * each datagram that is not from a peer, and returns true to keep it from ENet. NULL removes it. */
typedef bool NetDatagramFilter(void *context, NetAddress from, const void *data, size_t size);
void net_enet_share_socket(NetTransport *transport, NetDatagramFilter *filter, void *context);

/* ---- Simulated networks ---- */

/* Zeros are a perfect network. */
typedef struct NetConditions {
    double rtt_ms;
    double jitter_ms;         /* each way, uniform within plus or minus this */
    double loss_percent;      /* each way */
    double duplicate_percent; /* each way */
    double kbit;              /* a second each way, with IP's headers; 0 for no limit */
    double queue_kib;         /* where the excess over that rate waits; 0 for 256 */
} NetConditions;

/* A network in memory, with no sockets. With no conditions it delivers at the next poll, which
 * suits offline play. With them it is a bad network in virtual time that repeats from its seed. It
 * takes as many round trips as ENet does, and resends reliable packets after a timeout. */
typedef struct NetSim NetSim;

/* `allocator` may be NULL. Returns NULL without memory. */
NetSim *net_sim_create(uint32_t seed, const NetAllocator *allocator);

/* NULL is allowed. Destroy its transports first. */
void net_sim_destroy(NetSim *sim);

/* Sets the time by which delays pass. Call it before each round of updates. */
void net_sim_set_time(NetSim *sim, int64_t now_us);

/* The address may be any that no other transport of this network has. NULL without memory, or with
 * over 65,535 peers. */
NetTransport *net_sim_transport_create(NetSim *sim, NetAddress address, uint32_t max_peers);

/* For what the transport sends, and for what is sent to it; pass the same twice for an even link.
 * Each way takes half of its `rtt_ms`. Where both ends have conditions, they add up. */
void net_sim_set_conditions(NetTransport *transport, const NetConditions *outgoing,
                            const NetConditions *incoming);

/* Makes all that the transport sends and gets wait in its queues for this long. */
void net_sim_stall(NetTransport *transport, int64_t duration_us);

/* As a router does that forgets a mapping: nobody is told, and the connections go dead. */
void net_sim_set_address(NetTransport *transport, NetAddress address);

/* With the headers that IP, UDP and ENet would add, and with lost datagrams. */
typedef struct NetTraffic {
    uint64_t sent_bytes;
    uint64_t offered_bytes; /* sent to it */
    int64_t queue_us;       /* the wait just now, in the longer of its two queues */
} NetTraffic;

NetTraffic net_sim_traffic(const NetTransport *transport);

/* Bad conditions for one real client: a UDP proxy on loopback, inside the client's program. */
typedef struct NetLagProxy NetLagProxy;

typedef struct NetLagProxyDef {
    NetAddress server;
    NetConditions conditions;
    uint32_t seed;
    NetAllocator allocator;
} NetLagProxyDef;

NetLagProxy *net_lag_proxy_create(const NetLagProxyDef *def, NetFailure *failure);

/* NULL is allowed. */
void net_lag_proxy_destroy(NetLagProxy *proxy);

/* Where the client connects instead of the server. */
NetAddress net_lag_proxy_address(const NetLagProxy *proxy);

/* Passes on the datagrams that are due. Call it before and after each net_client_update. */
void net_lag_proxy_update(NetLagProxy *proxy, int64_t now_us);

/* ---- Queries ---- */

/* What a server tells anyone who asks. A client asks by itself; these functions are for a server
 * browser. The texts are unchecked. */
typedef struct NetServerInfo {
    uint32_t echo;   /* from the request */
    uint32_t cookie; /* that a connect must show, to prove its address */
    uint16_t protocol;
    uint64_t game_id;
    uint16_t members, max_members; /* those connected, and the limit */
    uint16_t rooms;
    uint32_t ticks; /* since the server started */
    bool has_password;
    bool is_draining; /* see net_server_set_draining */
    char version[NET_VERSION_SIZE];
    char name[NET_NAME_SIZE];
} NetServerInfo;

/* Sends one request, perhaps to a broadcast address. Poll the transport for the reply, and pass
 * each datagram to net_query_read, which returns whether it is one. */
void net_query_send(NetTransport *transport, NetAddress server, uint32_t echo);
bool net_query_read(const void *data, size_t size, NetServerInfo *info);

/* ---- Statistics of both sides ---- */

/* What arrived and was thrown away, by cause. */
typedef struct NetDrops {
    uint64_t junk;          /* belongs to no connection and is no query */
    uint64_t bad_cookies;   /* connects without a good one */
    uint64_t forged;        /* failed authentication */
    uint64_t replayed;      /* authentic, but seen before or too old to tell */
    uint64_t malformed;     /* authentic, but no valid packet */
    uint64_t out_of_window; /* about ticks too far in the past or the future */
    uint64_t over_rate;
} NetDrops;

uint64_t net_drops_total(const NetDrops *drops);

/* A player's connection, as the server has seen it in the last seconds. */
typedef struct NetQuality {
    uint32_t rtt_ms;
    uint32_t loss_percent; /* of packets, in the worse direction */
    uint32_t late_percent; /* of their inputs */
} NetQuality;

/* ---- The server ---- */

/* A server runs rooms. A member is a client that has been admitted to one, with a slot or as a
 * spectator. Membership belongs to a key, and outlasts a broken connection: the slot is held, and
 * the same key gets it back from any address.
 *
 * A member's handle is valid until the hook `left` has returned for it, and a room's until it is
 * destroyed. If your `left` destroys rooms, any call that removes a member can do so. */
typedef struct NetServer NetServer;
typedef struct NetRoom NetRoom;
typedef struct NetMember NetMember;

/* A client that has passed the handshake, the version check and the password, and asks to join. It
 * is valid only in the hook `admit`. */
typedef struct NetJoin {
    NetPublicKey key;
    NetAddress address;
    const void *request; /* from NetClientDef.request; unchecked, and not aligned */
    size_t request_size;
    NetMember *member; /* the one that this key already is, connected or not; or NULL */
    int64_t waited_us; /* since `admit` was first called for it */
    uint64_t id;       /* the same in each call of `admit` for this join, and no other join's */
    bool is_automatic; /* the client has lost touch, and is coming back by itself */
} NetJoin;

/* Any function may be NULL. They may call any function of the server, its rooms and its members,
 * except net_server_update and net_server_destroy. */
typedef struct NetServerHooks {
    void *context;

    /* Asked before the password is. To refuse, write a text for the player and return true. */
    bool (*is_banned)(void *context, const NetPublicKey *key, NetAddress address, char *text,
                      size_t size);

    /* Decides on a join, by calling net_join_resume, net_join_accept or net_join_refuse. If it
     * calls none, the client waits and it is asked again every 250 ms. By default a member resumes,
     * and anyone else enters the oldest room: in its first free slot, or else as a spectator. A
     * hook that replaces this must itself resume where `join->member` is set, or a player whose
     * connection breaks comes back as a newcomer. A client that waits cannot send messages, and if
     * it gives up, the asking just stops. */
    void (*admit)(void *context, NetJoin *join);

    /* A reliable message from net_client_send; unchecked, and not aligned. */
    void (*message)(void *context, NetMember *member, const void *data, size_t size);

    /* The member's connection has broken, and its place is being held. `why` is for a log. */
    void (*dropped)(void *context, NetMember *member, const char *why);

    /* The member is gone for good, whatever the cause. It has already lost `slot`, which is
     * NET_NO_SLOT for a spectator, or for a member whose key has joined anew in the same slot. */
    void (*left)(void *context, NetMember *member, uint32_t slot, const char *why);

    /* Around each tick of each room. In a paused room `step` is NULL and there are no events. */
    void (*before_tick)(void *context, NetRoom *room);
    void (*after_tick)(void *context, NetRoom *room, const NetStep *step, NetEventList events);

    /* Once a second for each connected member that has a slot. */
    void (*measured)(void *context, NetMember *member, NetQuality quality);

    /* The member's client has found a desync, and will be repaired. By default that is logged. */
    void (*desynced)(void *context, NetMember *member, NetTick tick);

    /* The room cannot go on, since its state is too large or there is no memory to save it. When
     * this returns, the room is destroyed and its members are told why. */
    void (*room_failed)(void *context, NetRoom *room, const NetFailure *failure);

    /* A join has been refused, by the library or by `admit`. By default that is logged. */
    void (*refused)(void *context, const NetPublicKey *key, NetAddress address,
                    const NetFailure *why);
} NetServerHooks;

typedef struct NetServerDef {
    const NetGame *game;
    NetTransport *transports[NET_MAX_TRANSPORTS]; /* borrowed; the unused ones are NULL */
    NetKeyPair key;                               /* by default a new one */
    const char *name;                             /* for queries, within NET_NAME_SIZE */
    const char *password;                         /* NULL or empty for none */
    uint32_t max_members;                         /* with spectators and held places: 64 */
    uint32_t max_members_per_address;             /* 32; an IPv6 /64 is one address */
    int64_t hold_us; /* how long a place is held after its last packet: 60 s */
    NetServerHooks hooks;
    NetLogger logger;
    NetAllocator allocator;
} NetServerDef;

NetServerDef net_server_def(const NetGame *game, NetTransport *transport);

/* It has no room until net_room_create is called. */
NetServer *net_server_create(const NetServerDef *def, int64_t now_us, NetFailure *failure);

/* NULL is allowed. It shuts the server down, if that has not been done, and destroys its rooms. */
void net_server_destroy(NetServer *server);

/* Handles what has arrived and plays the ticks that are due. Returns the time at which to call
 * again, unless a datagram comes first. After a stall of over 250 ms it drops the lost time, and
 * interrupts every room. */
int64_t net_server_update(NetServer *server, int64_t now_us);

/* Removes every member with this reason, usually NET_ERROR_SHUTDOWN or NET_ERROR_RESTART, and
 * admits no more. Go on updating while a transport is closing, for the clients to hear of it.
 * Store the rooms before this call, since it frees their slots. */
void net_server_shut_down(NetServer *server, NetError reason, const char *text);

/* For later joins; NULL or empty for none. A member who came in before a change needs no password
 * to resume, unless it was restored and has not been back. */
NetError net_server_set_password(NetServer *server, const char *password);

/* These change only what a query is told: the server's name, and that it is about to stop. */
NetError net_server_set_name(NetServer *server, const char *name);
void net_server_set_draining(NetServer *server, bool is_draining);

/* For a server that passes its clients on to others: from now on a query is told these numbers, and
 * not its own. */
void net_server_set_totals(NetServer *server, uint32_t members, uint32_t max_members,
                           uint32_t rooms);

/* The rooms, oldest first, which is the order of their ticks: pass NULL for the first. NULL after
 * the last. */
NetRoom *net_server_next_room(const NetServer *server, const NetRoom *room);

/* NULL if the key is no member. */
NetMember *net_server_find_member(const NetServer *server, const NetPublicKey *key);

typedef struct NetServerStats {
    /* Now. */
    uint32_t connected_members;
    uint32_t held_members;
    uint32_t rooms;
    /* Since the start. */
    uint64_t ticks;
    uint64_t late_ticks; /* played over a tick after they were due */
    uint64_t stalls;
    uint64_t inputs;      /* ticks played for players who were not away */
    uint64_t late_inputs; /* those of them for which the input had not come */
    uint64_t desyncs;
    uint64_t repairs;
    uint64_t resumes;
    uint64_t refusals[NET_ERROR_LIMIT]; /* by reason */
    NetDrops drops;
} NetServerStats;

/* It lasts as long as the server, and is kept up to date. */
const NetServerStats *net_server_stats(const NetServer *server);

/* Gives the client back the place of `join->member`, which must not be NULL. */
void net_join_resume(NetJoin *join);

/* Makes the client a new member of the room, in a slot such as net_room_free_slot gives or with
 * NET_NO_SLOT as a spectator, and removes the member that its key was. It calls
 * net_join_check_space and net_join_check_rate. Returns NULL if the join has been refused instead.
 */
NetMember *net_join_accept(NetJoin *join, NetRoom *room, uint32_t slot);

/* For checking the limits before doing costly work, such as creating a room. The first checks that
 * there is space on the server and for the address. The second counts the join, only once however
 * often it is called, against what an address may make in 5 s: `max_members_per_address`, or 32 if
 * that is more. Each returns false if it has refused the join. */
bool net_join_check_space(NetJoin *join);
bool net_join_check_rate(NetJoin *join);

/* Ends the connection. With NET_OK it ends with no failure, as after answering a question. */
void net_join_refuse(NetJoin *join, NetError reason, const char *text);

/* Sends a reliable message, which arrives before the decision and any snapshot. */
NetError net_join_send(NetJoin *join, const void *data, size_t size);

/* It plays from now on, with or without members. Each slot in `start->presence` that is not
 * restored with net_room_restore_member gets NET_SLOT_LEFT in the first step. */
NetRoom *net_room_create(NetServer *server, const NetStart *start, NetFailure *failure);

/* Removes its members, who are told NET_ERROR_NO_ROOM. */
void net_room_destroy(NetRoom *room);

/* Starts the room again on another level or state, and sends that to every member with no new
 * connection. A member keeps its slot if the level has it, and otherwise becomes a spectator. The
 * tick is `start->tick` again, and the first step has NET_SLOT_JOINED for each member with a slot
 * that the start's presence lacks. Clients never confirm the last ticks before a restart, so wait a
 * second or more after what they should see, such as a win. A paused room stays paused. On failure
 * the room goes on as it was. Not to be called from NetGame.step. */
NetError net_room_restart(NetRoom *room, const NetStart *start, NetFailure *failure);

/* A paused room keeps its connections and plays no ticks. Clients are not told: they predict for a
 * second more and then wait, and the inputs of that second are played when the room goes on. That
 * is an interruption, which the game can cover with a countdown. With a NetGame.save_interval, the
 * ticks after the last saved one are not verified during the pause. */
void net_room_set_paused(NetRoom *room, bool is_paused);
bool net_room_is_paused(const NetRoom *room);

/* Sets NetStep.is_interrupted in the next step, and has the clients set their clocks anew. */
void net_room_interrupt(NetRoom *room);

/* For a room that was stored: makes a key a member that is not connected, and holds its place for
 * `hold_us`. With `is_joining`, or if the start's presence lacks the slot, the first step has
 * NET_SLOT_JOINED for it. `id` is from NetMemberInfo, so that a client that is still running knows
 * its place again. The player is away until they are back. NULL if the key is a member, the slot is
 * not free, or there is no memory.
 *
 * The server needs the NetServerDef.key of the one that stored the room, or else running clients
 * end with NET_ERROR_UNTRUSTED. */
NetMember *net_room_restore_member(NetRoom *room, const NetPublicKey *key, uint64_t id,
                                   uint32_t slot, bool is_joining, int64_t hold_us);

/* The true state, at the next tick to play. The pointers are good until the room is restarted or
 * destroyed. */
const void *net_room_state(const NetRoom *room);
const NetLevel *net_room_level(const NetRoom *room);
NetTick net_room_tick(const NetRoom *room);
NetPresence net_room_presence(const NetRoom *room);

/* The XXH3-64 of the saved state at a tick of the last 2 s. False if the tick is older, or
 * NetGame.save_interval skipped it. */
bool net_room_hash_at(const NetRoom *room, NetTick tick, uint64_t *hash);

/* The lowest slot that no member has, or NET_NO_SLOT. */
uint32_t net_room_free_slot(const NetRoom *room);

/* NULL if no member has the slot. */
NetMember *net_room_slot_member(const NetRoom *room, uint32_t slot);

/* A join or a leave reaches the simulation half a second after it is decided, so that clients can
 * predict it, or at once if nobody else is in the room. This is the change that is still to come.
 */
NetSlotChange net_room_pending_change(const NetRoom *room, uint32_t slot);

/* The room's members in order of arrival: pass NULL for the first. NULL after the last. */
NetMember *net_room_next_member(const NetRoom *room, const NetMember *member);

/* A pointer for the game's own use, which starts as NULL. */
void net_room_set_user(NetRoom *room, void *user);
void *net_room_user(const NetRoom *room);

typedef struct NetMemberInfo {
    uint64_t id; /* random, and the same for as long as the key keeps this place */
    NetPublicKey key;
    NetAddress address; /* the latest; zeros for a restored member that has not come back */
    NetRoom *room;
    uint32_t slot;         /* or NET_NO_SLOT */
    bool is_connected;     /* or else its place is being held */
    bool is_sending;       /* it has a slot, and an input has come within the last second */
    const char *transport; /* NetTransportOps.name, or NULL while it is not connected */
    uint32_t rtt_ms;
    int64_t hold_left_us; /* while it is not connected */
} NetMemberInfo;

NetMemberInfo net_member_info(const NetMember *member);

/* Gives it a free slot, or with NET_NO_SLOT makes it a spectator. In another room than its own, it
 * moves there with no new connection. Nothing else ever gives a spectator a slot. Within one room,
 * the client's only sign of it is NetClientStatus.slot. */
NetError net_member_place(NetMember *member, NetRoom *room, uint32_t slot);

/* A spectator's place is held like a player's only if this has been set. Otherwise one whose
 * connection breaks gets the hook `left`, and comes back as a newcomer. */
void net_member_keep_place(NetMember *member, bool keeps_place);

/* For a member that is not connected: its place is now held for this long. */
void net_member_set_hold(NetMember *member, int64_t hold_us);

/* Sends a reliable message. Returns NET_ERROR_NOT_CONNECTED while the place is being held; a
 * message that is on its way when a connection breaks is lost, too. */
NetError net_member_send(NetMember *member, const void *data, size_t size);

/* Tells the client why, and calls the hook `left`. A client that is not connected is told nothing,
 * and comes back as a newcomer unless `admit` refuses it; see NetJoin.is_automatic. */
void net_member_remove(NetMember *member, NetError reason, const char *text);

/* A pointer for the game's own use, which starts as NULL. */
void net_member_set_user(NetMember *member, void *user);
void *net_member_user(const NetMember *member);

/* ---- The client ---- */

/* A client joins one server, and plays or watches the room that it is put in. */
typedef struct NetClient NetClient;

/* Any function may be NULL. They are called from net_client_update, and may call any function of
 * the client except net_client_update and net_client_destroy. */
typedef struct NetClientHooks {
    void *context;

    /* Writes the player's input for a tick. `input` starts as NetGame.idle_input, and `state` is
     * the newest predicted one. It is called once for each tick, never again in a rollback, and not
     * for a spectator. */
    void (*input)(void *context, const void *state, NetTick tick, void *input);

    /* Whether to go on with a server that has this key. It is asked at every connection, before
     * the password or the request is sent, and may write a text for the player. */
    bool (*trust)(void *context, const NetFingerprint *server, char *text, size_t size);

    /* A reliable message from the server; unchecked, and not aligned. Messages keep their order
     * among themselves, but not with ticks or with `started`: one that was sent after a join or a
     * restart can come before the new state has. */
    void (*message)(void *context, const void *data, size_t size);

    /* A new run of ticks has begun: at the first join, and after a change of room, a lost place, or
     * a restart of the room or the server. Forget what was kept from earlier ticks. The phase
     * becomes NET_PHASE_RUNNING only after this call. The level lasts until the next such call has
     * returned, or the client is destroyed. */
    void (*started)(void *context, const NetLevel *level);

    /* Once for each tick, in order, when the state at that tick follows from the server's inputs
     * alone. A snapshot from the server can leave a gap or go back. */
    void (*confirmed)(void *context, NetTick tick);

    /* For recording: each step that the server's hash has borne out, with the state before it,
     * which counts as a result of net_client_state_at. A snapshot from the server can leave a gap
     * or go back. */
    void (*verified)(void *context, const void *state, const NetStep *step);

    /* A desync was found, and has now been repaired. */
    void (*desynced)(void *context, const NetDesync *desync);
} NetClientHooks;

typedef struct NetClientDef {
    const NetGame *game;
    NetTransport *transport; /* borrowed; with at least NET_CLIENT_PEERS */
    NetAddress server;
    const char *server_label; /* what messages call the server; by default its address */
    /* If this is not empty, the server must have this key. With neither this nor the hook `trust`,
     * the key that is seen first is trusted, and required when resuming. */
    NetFingerprint server_fingerprint;
    NetKeyPair key;       /* by default a new one; a stored one gets its slot back after a crash */
    const char *password; /* may be NULL */
    const void *request;  /* for the server's hook `admit`: a name, a room's code */
    size_t request_size;
    /* Levels that the server need not send. Only `data`, which is borrowed, and `size` are read. */
    const NetLevel *known_levels;
    uint32_t known_level_count;
    uint32_t input_delay_ticks; /* see net_client_set_input_delay */
    /* How many ticks before the present net_client_state_at can reach, which is 2 s at most. Each
     * costs a saved state. */
    uint32_t history_ticks;
    NetClientHooks hooks;
    NetLogger logger;
    NetAllocator allocator;
} NetClientDef;

NetClientDef net_client_def(const NetGame *game, NetTransport *transport, NetAddress server);

/* It starts to connect in the first update. */
NetClient *net_client_create(const NetClientDef *def, int64_t now_us, NetFailure *failure);

/* NULL is allowed. Without net_client_leave first, the server holds the client's slot. */
void net_client_destroy(NetClient *client);

/* Receives, rolls back, predicts and sends. Call it once a frame, and at least 25 times a second.
 */
void net_client_update(NetClient *client, int64_t now_us);

/* Says goodbye, which frees the slot. Go on updating while the transport is closing. */
void net_client_leave(NetClient *client);

/* Sends a reliable message, from the hook `started` on and while the phase is NET_PHASE_RUNNING; at
 * other times it returns NET_ERROR_NOT_CONNECTED. Keep well under 240 messages a second, or 4 a
 * tick if that is more: at that rate the server removes the client, with NET_ERROR_RATE. */
NetError net_client_send(NetClient *client, const void *data, size_t size);

/* Replaces the request, for the joins by which the client resumes. */
NetError net_client_set_request(NetClient *client, const void *data, size_t size);

/* An input takes effect this many ticks after it is asked for, at most a quarter of a second's. The
 * client then predicts that much less, so other players' moves are corrected less often. */
NetError net_client_set_input_delay(NetClient *client, uint32_t ticks);

/* While a player is away, as in a hidden window, the hook `input` is not called and nothing is
 * predicted, so the others get NET_SLOT_AWAY. The connection and the slot are kept for as long as
 * the client is updated, which it then needs only a few times a second. */
void net_client_set_away(NetClient *client, bool is_away);

/* Replaces NetClientDef.server for every connect from now on. Each asks all of these, and goes on
 * with the first to answer. For a name, give all its addresses at the start, and look them up again
 * while the client is resuming. The list must not be empty. */
NetError net_client_set_addresses(NetClient *client, const NetAddressList *addresses);

typedef enum NetPhase {
    NET_PHASE_CONNECTING,
    NET_PHASE_RUNNING,
    NET_PHASE_RESUMING, /* it has lost touch, and tries to get back for 10 minutes */
    NET_PHASE_ENDED,    /* for good */
} NetPhase;

typedef struct NetClientStats {
    int64_t join_us;         /* from the creation to the first state */
    uint32_t snapshot_bytes; /* of that state, as it was sent */
    uint64_t hashes_checked;
    uint64_t desyncs;
    uint64_t repairs;
    uint64_t resumes;
    uint64_t rollbacks;
    uint64_t rolled_back_ticks;
    uint32_t max_rollback_ticks;
    uint64_t inputs_sent; /* ticks of input, however often each was repeated */
    uint64_t lead_ticks;  /* how far each of those was ahead of the confirmed tick, summed */
    uint64_t late_inputs; /* that the server had to replace, after the first second */
    /* Unreliable packets from the server, on this connection. */
    uint64_t packets_expected, packets_received;
    NetDrops drops;
} NetClientStats;

typedef struct NetClientStatus {
    NetPhase phase;
    NetFailure failure;   /* why it ended; NET_OK if it left, or was sent away with NET_OK */
    NetServerInfo server; /* once it has connected */
    uint32_t slot;        /* or NET_NO_SLOT */
    uint32_t rtt_ms;
    bool awaits_restart; /* it is resuming because the server said NET_ERROR_RESTART */
    bool lost_place;     /* the last resume came too late, and it was admitted as a newcomer */
    /* By slot, renewed every second. Zeros for a slot with no connected player. */
    NetQuality qualities[NET_MAX_SLOTS];
    NetClientStats stats;
} NetClientStatus;

/* It lasts as long as the client, and is kept up to date. */
const NetClientStatus *net_client_status(const NetClient *client);

typedef struct NetTime {
    /* What to draw now: `fraction` of the way from the state at `present` to the next. A spectator
     * predicts nothing, so its present is a little before `confirmed`. */
    NetTick present;
    float fraction;
    NetTick oldest, newest; /* the states that net_client_state_at has */
    NetTick confirmed;      /* the newest tick that no rollback can change */
    NetTick verified;       /* the newest tick whose hash is known to equal the server's */
    /* Counts the times that the clock was set anew, by a slot, a connection or an interruption. The
     * present may then have jumped either way. */
    uint32_t clock_resets;
} NetTime;

/* False until the client has a state. From then on it always has one, even after it has ended. */
bool net_client_time(const NetClient *client, int64_t now_us, NetTime *time);

/* The state at a tick, or at the nearest that the client has; NULL if it has none. The last two
 * results are valid until the next update, so that two ticks can be blended. */
const void *net_client_state_at(NetClient *client, NetTick tick);

/* Who has the slots in that state. */
NetPresence net_client_presence_at(const NetClient *client, NetTick tick);

/* A number that changes whenever a rollback makes the state at that tick anew, for a cache of what
 * was derived from it. It is never 0, unless the client has no state. */
uint64_t net_client_revision_at(const NetClient *client, NetTick tick);

/* The XXH3-64 of the saved state at that very tick. False if the client has not saved it. */
bool net_client_hash_at(const NetClient *client, NetTick tick, uint64_t *hash);

/* The events of the step that led to that very tick, as it is now predicted. They are kept for
 * about 2 s, and are valid until the next update. */
NetEventList net_client_events_at(const NetClient *client, NetTick tick);

typedef enum NetEventState {
    NET_EVENT_PREDICTED, /* reported again when its fate is known, unless `started` comes first */
    NET_EVENT_VERIFIED,
    NET_EVENT_CANCELLED, /* it was predicted, and did not happen */
} NetEventState;

typedef struct NetEvent {
    uint32_t id; /* the same in both reports; unique until `started`; 0 in a filter */
    NetEventState state;
    bool is_first;    /* of the reports of this event: the one for a sound or a spark */
    NetTick tick;     /* that its step led to */
    const void *data; /* aligned, and valid until the next poll or update */
} NetEvent;

/* Says whether to report a new event now. One that is put off is asked about at every poll. */
typedef bool NetEventFilter(void *context, const NetEvent *event);

/* Writes up to `capacity` reports and returns how many; the rest wait for the next poll. Each event
 * is reported once, however often it is rolled back, and a predicted one once more when its fate is
 * known. With no filter, an event is reported when the present has reached it. A filter can make a
 * goal wait until it is verified.
 *
 * An event that has not been reported within 2 s is lost, also if a filter has put it off. Events
 * in ticks that a resume skips are never reported, and predicted ones there are cancelled. Those
 * just before a repair count as verified, though they came from the state that was wrong. */
uint32_t net_client_poll_events(NetClient *client, NetEventFilter *filter, void *context,
                                NetEvent *events, uint32_t capacity);

/* For testing repair: has the confirmed state altered just before its next hash check. `alter`
 * returns false to be asked again at the check after. It does nothing before the first state. */
void net_client_corrupt(NetClient *client, bool (*alter)(void *context, void *state),
                        void *context);

#ifdef __cplusplus
}
#endif

#endif
