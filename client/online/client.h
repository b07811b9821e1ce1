/* Carom's client, on the netcode library's: it joins a server, plays or watches one room, and gives
 * the frames to draw.
 *
 * It is given a transport and the time, and reads no clock, opens no socket and touches no disk. */
#pragma once

#include "client/online/answer.h"
#include "client/online/listeners.h"
#include "client/online/status.h"
#include "client/present/misprediction_stats.h"
#include "tables/catalog.h"

enum { MAX_INPUT_DELAY_TICKS = 4 };

/* The transport, the catalog and the stats are borrowed, and must outlive the client. */
typedef struct ClientConfig {
    NetTransport *transport; /* with NET_CLIENT_PEERS */
    const Catalog *catalog;
    NetAddress server;
    const char *server_label; /* what to call it in messages */
    NetKeyPair key;
    const char *password; /* may be NULL */
    Join join;
    TrustPolicy trust; /* of the first server; a front vouches for its game servers */
    RouteSource routes;
    Controller controller;
    MessageListener messages;
    HashListener hashes;
    MispredictionStats *mispredictions; /* counted from the frames, unless this is NULL */
    uint32_t input_delay_ticks;         /* up to MAX_INPUT_DELAY_TICKS */
    bool is_plain_rollback; /* for comparison: draws everything at the predicted present */
} ClientConfig;

typedef struct Client Client;

Client *client_create(const ClientConfig *config, int64_t now_us);

/* NULL is allowed. */
void client_free(Client *client);

/* Receives, corrects, predicts and sends. Call it at least once a tick. */
void client_update(Client *client, int64_t now_us);

/* Says goodbye. Go on updating while the transport is closing, for the server to hear it. */
void client_leave(Client *client);

/* As net_client_set_input_delay, up to MAX_INPUT_DELAY_TICKS. */
void client_set_input_delay(Client *client, uint32_t ticks);

/* As net_client_set_away: a bot stands in meanwhile. */
void client_set_away(Client *client, bool is_away);

/* To everyone in the room. False for a bad line, or while the client is not running. */
bool client_say(Client *client, const char *text, Error *error);

/* Sends one of ToServer's commands, such as COMMAND(ready, true). False while the client is not
 * running. */
bool client_command(Client *client, const ToServer *command);

#define COMMAND(name, ...)                                                                         \
    (&(ToServer){.which_kind = ToServer_##name##_tag, .kind.name = __VA_ARGS__})

/* For a join with a question. The client leaves by itself once the answer is whole. */
const AnswerBuffer *client_answer(const Client *client);

const ClientStatus *client_status(const Client *client);

/* What to draw and sound now. Each cue is in one frame only. False until there is a world; after
 * the end, it gives the last one. */
bool client_frame(Client *client, int64_t now_us, Frame *frame);

/* To show that desyncs are found and repaired: has the confirmed World altered once, as
 * net_client_corrupt does. */
void client_corrupt(Client *client, bool (*alter)(void *context, void *world), void *context);

/* The one to the server that it is on, or is joining. */
const NetTransport *client_transport(const Client *client);

/* As net_client_set_addresses, for the first server. */
void client_set_addresses(Client *client, const NetAddressList *addresses);
