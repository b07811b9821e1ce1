/* A client: joins a server, plays or watches one room, and gives the frames to draw.
 *
 * It is given a link and the time, and reads no clock, opens no socket and touches no disk. */
#pragma once

#include "client/online/observer.h"
#include "client/present/frame.h"
#include "proto/protocol.h"
#include "tables/catalog.h"

/* A resume needs a peer beside the silent one, and those given up take a while to close. */
enum { CLIENT_PEERS = 4 };

typedef enum ClientPhase {
    CLIENT_CONNECTING,
    CLIENT_RUNNING,
    CLIENT_RESUMING, /* it has lost touch with the server, and is getting back by itself */
    CLIENT_ENDED,    /* for good; `failure` says why */
} ClientPhase;

typedef enum Failure {
    FAILURE_NONE, /* it left of its own accord, or has the list that it asked for */
    FAILURE_UNREACHABLE,
    FAILURE_VERSION,
    FAILURE_KEY,
    FAILURE_PASSWORD,
    FAILURE_FULL,
    FAILURE_REFUSED, /* for another reason, which the server gave */
    FAILURE_LOST,
    FAILURE_BAD_SERVER,
} Failure;

/* The link, the catalog and the label are borrowed, and must outlive the client. */
typedef struct ClientConfig {
    Link *link; /* with CLIENT_PEERS */
    const Catalog *catalog;
    Address server;
    const char *server_label; /* what to call it in messages */
    KeyPair key;
    Join join; /* the player's wishes; the client adds its version and its tables */
    ClientObserver observer;
    bool is_plain_rollback; /* for comparison: draws everything at the predicted present */
} ClientConfig;

/* Texts from the server have been cleaned. */
typedef struct ClientStatus {
    ClientPhase phase;
    Failure failure;
    Error error;
    bool awaits_restart; /* it is resuming because the server said that it was stopping */
    char server_name[NAME_SIZE];
    uint32_t rtt_ms;
    Reception reception; /* on this connection */

    /* Once it has been running: */
    const Table *table; /* it may change with a resume */
    Welcome room;
    Roster roster;
    LinkReport links;
    uint32_t seat;        /* or NO_SEAT */
    bool lost_place;      /* the last resume came too late, and it was admitted as a newcomer */
    bool is_result_saved; /* of the present match */
    ClientStats stats;
} ClientStatus;

typedef struct Client Client;

Client *client_create(const ClientConfig *config, int64_t now_us);
void client_free(Client *client);

/* Receives, corrects, predicts and sends. Call it at least once a tick. */
void client_update(Client *client, int64_t now_us);

/* Says goodbye. Go on updating while the link is closing, for the server to hear it. */
void client_leave(Client *client);

/* To everyone in the room. False for a bad line, or while it is not running. */
bool client_say(Client *client, const char *text, Error *error);

const ClientStatus *client_status(const Client *client);

/* What to draw and sound now. Each cue is in one frame only. False until there is a world; after
 * the end, it gives the last one. */
bool client_frame(Client *client, int64_t now_us, Frame *frame);

/* To show that desyncs are found and mended: has the confirmed world altered, once. */
void client_corrupt(Client *client, Corruption corruption);
