/* What every part of a client shares: its definition, its status and the time. */
#pragma once

#include "proto/common/allocator.h"
#include "proto/common/game_spec.h"
#include "proto/wire.h"

typedef struct ClientContext {
    NetClientDef def; /* with NULL for each pointer whose contents are copied below */
    GameSpec game;
    char server_label[320];
    WireJoin join;
    Bytes known_levels[NET_MAX_KNOWN_LEVELS]; /* as many as in `join`, which has their hashes */
    NetAddressList addresses;                 /* of the server */
    NetClientStatus status;
    int64_t now_us;
    bool is_away;
    NetFailure failure; /* why the last call that returned false did */
} ClientContext;

/* Checks the definition and copies it. */
bool client_context_init(ClientContext *context, const NetClientDef *def, NetFailure *failure);

/* False if the request is over its limit. */
bool client_context_set_request(ClientContext *context, const void *data, size_t size);

static inline uint32_t max_input_delay_ticks(const GameSpec *game)
{
    return game->def.ticks_per_second / 4;
}
