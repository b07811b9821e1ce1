#include "netcode/client/context.h"

#include "base/hash.h"
#include "proto/common/failure.h"
#include "proto/secure/keys.h"
#include "proto/transport/transport.h"

#include <sodium.h>

/* What is wrong with the definition, or NULL. */
static const char *find_problem(const NetClientDef *def, const GameSpec *game)
{
    if (!transport_is_whole(def->transport) || def->transport->max_peers < NET_CLIENT_PEERS) {
        return "transport is missing, lacks a function, or has under NET_CLIENT_PEERS peers";
    }
    if (def->server.family != NET_FAMILY_IPV4 && def->server.family != NET_FAMILY_IPV6) {
        return "server is no address";
    }
    if (def->password != NULL && strlen(def->password) >= NET_PASSWORD_SIZE) {
        return "password is longer than NET_PASSWORD_SIZE allows";
    }
    if (def->request_size > NET_MAX_REQUEST_SIZE ||
        (def->request == NULL && def->request_size > 0)) {
        return "request is missing, or larger than NET_MAX_REQUEST_SIZE";
    }
    if (def->known_level_count > NET_MAX_KNOWN_LEVELS ||
        (def->known_levels == NULL && def->known_level_count > 0)) {
        return "known_levels is missing, or has over NET_MAX_KNOWN_LEVELS";
    }
    if (def->input_delay_ticks > max_input_delay_ticks(game)) {
        return "input_delay_ticks is over a quarter of a second";
    }
    return def->history_ticks > game->max_behind_ticks ? "history_ticks is over 2 seconds" : NULL;
}

bool client_context_set_request(ClientContext *context, const void *data, size_t size)
{
    if (size > NET_MAX_REQUEST_SIZE) {
        return false;
    }
    context->join.request.size = (pb_size_t)size;
    write_bytes(&BYTE_WRITER(context->join.request.bytes), data, size);
    return true;
}

static void prepare_join(ClientContext *context, const NetClientDef *def)
{
    WireJoin *join = &context->join;
    const NetGame *game = &context->game.def;
    *join = (WireJoin){.protocol = NET_PROTOCOL_VERSION,
                       .game_id = game->id,
                       .ticks_per_second = game->ticks_per_second,
                       .input_size = game->input_size,
                       .state_size = (uint32_t)game->state_size,
                       .save_interval = game->save_interval,
                       .known_levels_count = (pb_size_t)def->known_level_count,
                       .run = randombytes_random()};
    string_copy(join->password, sizeof join->password, def->password);
    client_context_set_request(context, def->request, def->request_size);
    for (uint32_t i = 0; i < def->known_level_count; i++) {
        const NetLevel *level = &def->known_levels[i];
        context->known_levels[i] = (Bytes){level->data, level->size};
        join->known_levels[i] = hash_bytes(level->data, level->size, 0);
    }
}

bool client_context_init(ClientContext *context, const NetClientDef *def, NetFailure *failure)
{
    if (!game_spec_init(&context->game, def->game, failure) || !key_check(&def->key, failure)) {
        return false;
    }
    const char *problem = find_problem(def, &context->game);
    if (problem != NULL) {
        return failure_set(failure, NET_ERROR_BAD_DEFINITION, "NetClientDef.%s", problem);
    }
    prepare_join(context, def);
    string_copy(context->server_label, sizeof context->server_label,
                def->server_label != NULL ? def->server_label : net_address_text(def->server).text);
    context->def = *def;
    context->def.game = NULL;
    context->addresses = (NetAddressList){{def->server}, 1};
    context->def.server_label = context->def.password = context->def.request = NULL;
    context->def.known_levels = NULL;
    context->status.slot = NET_NO_SLOT;
    return true;
}
