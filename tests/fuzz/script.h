/* An input as a script for clients of a real server core. They have passed the encryption, so what
 * they send reaches the parsers and the rooms behind it.
 *
 * Each step is a byte, of an Act and of which client, and then a part. */
#pragma once

#include "proto/carom/network.h"
#include "proto/secure/secure_channel.h"
#include "server/lobby/server.h"

typedef enum Act {
    ACT_JOIN, /* connects anew. The part follows a Join that is good, and so overrides it */
    ACT_CONTROL,
    ACT_TICKS,
    ACT_UNSEALED,
    ACT_DATAGRAM,
    ACT_WAIT, /* as many ticks as its first byte says */
    ACT_HANG_UP,
    ACT_RESTART, /* of the server, from its checkpoints */
    ACT_COUNT,
} Act;

enum { ACTORS = 4 };

/* Their keys are always the same. */
NetKeyPair actor_key(uint32_t actor);

/* A room to restore first, or none. */
void script_play(ByteReader script, const Checkpoint *checkpoint, const Table *table, Bytes world);

/* These add a step to the seed. */
void script_add(Act act, uint32_t actor, Bytes part);
void script_add_message(Act act, uint32_t actor, const pb_msgdesc_t *type, const void *message);
void script_add_wait(uint8_t ticks);
