/* An input as a script for clients of a real server core. They have passed the encryption, so what
 * they send reaches the parsers and the rooms behind it.
 *
 * Each step is a byte, which gives a StepKind and a client, and then a part. */
#pragma once

#include "proto/wire.h"
#include "server/lobby/server.h"

typedef enum StepKind {
    /* Connects anew. The step's part holds another, whose fields override those of a good WireJoin,
     * and then the request. */
    STEP_JOIN,
    STEP_RELIABLE,     /* a WireToServer */
    STEP_GAME_MESSAGE, /* a ToServer, which is put in a WireToServer */
    STEP_UNRELIABLE,   /* an input packet */
    STEP_UNSEALED,
    STEP_DATAGRAM,
    STEP_WAIT, /* as many ticks as its first byte says */
    STEP_DISCONNECT,
    STEP_RESTART, /* of the server, from its checkpoints */
    STEP_KIND_COUNT,
} StepKind;

enum { SCRIPT_CLIENTS = 4 };

/* Summed over the server's restarts. They show whether a seed still reaches what it is meant to. */
typedef struct ScriptStats {
    uint64_t accepted_inputs;
    uint64_t repairs;
    uint64_t resumes;
    uint64_t drops;
} ScriptStats;

/* Each client's key is always the same. */
NetKeyPair script_client_key(uint32_t client);

/* `room` is restored first, unless it is NULL. */
ScriptStats script_run(ByteReader steps, const SavedRoom *room);

/* These add a step to the seed. */
void script_add(StepKind kind, uint32_t client, Bytes part);
void script_add_join(uint32_t client, const WireJoin *overrides, const Join *request);
void script_add_wait(uint8_t ticks);
