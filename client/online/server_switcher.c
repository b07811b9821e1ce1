#include "client/online/server_switcher.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <assert.h>

static Bytes encode_join(const Join *join, uint8_t buffer[Join_size])
{
    ByteWriter writer = {.data = buffer, .capacity = Join_size};
    protobuf_encode(Join_fields, join, &writer);
    return written_bytes(&writer);
}

static NetClient *create_client(NetClientDef def, const Join *join, int64_t now_us)
{
    uint8_t buffer[Join_size];
    Bytes request = encode_join(join, buffer);
    NetFailure failure = {0};
    def.request = request.data;
    def.request_size = request.size;
    NetClient *net = net_client_create(&def, now_us, &failure);
    assert(failure.error != NET_ERROR_BAD_DEFINITION);
    return must_have(net);
}

void server_switcher_open(ServerSwitcher *switcher, const NetClientDef *def, const Join *join,
                          const RouteSource *routes, int64_t now_us)
{
    *switcher =
        (ServerSwitcher){.finder = {*def, {{def->server}, 1}, def->hooks.trust, def->hooks.context},
                         .routes = *routes,
                         .def = *def,
                         .join = *join,
                         .created_us = now_us};
    switcher->current = (ServerClient){create_client(*def, join, now_us), def->transport};
}

static void close_client(const ServerSwitcher *switcher, ServerClient *client)
{
    net_client_destroy(client->net);
    if (client->is_referred) {
        switcher->routes.close(switcher->routes.context, client->transport);
    }
    *client = (ServerClient){0};
}

void server_switcher_close(ServerSwitcher *switcher)
{
    finder_stop(&switcher->finder);
    close_client(switcher, &switcher->current);
    close_client(switcher, &switcher->previous);
}

void server_switcher_renew_request(ServerSwitcher *switcher)
{
    uint8_t buffer[Join_size];
    Bytes request = encode_join(&switcher->join, buffer);
    net_client_set_request(switcher->current.net, request.data, request.size);
}

void server_switcher_set_addresses(ServerSwitcher *switcher, const NetAddressList *addresses)
{
    switcher->finder.addresses = *addresses;
    if (!switcher->current.is_referred) {
        net_client_set_addresses(switcher->current.net, addresses);
    }
}

/* The first client that ran gives the figures of the join. */
static NetClientStats add_stats(const NetClientStats *earlier, const NetClientStats *later)
{
    NetClientStats sum = *later;
    if (earlier->join_us != 0) {
        sum.join_us = earlier->join_us;
        sum.snapshot_bytes = earlier->snapshot_bytes;
    }
    sum.hashes_checked += earlier->hashes_checked;
    sum.desyncs += earlier->desyncs;
    sum.repairs += earlier->repairs;
    sum.resumes += earlier->resumes;
    sum.rollbacks += earlier->rollbacks;
    sum.rolled_back_ticks += earlier->rolled_back_ticks;
    sum.max_rollback_ticks = (uint32_t)max_int(sum.max_rollback_ticks, earlier->max_rollback_ticks);
    sum.inputs_sent += earlier->inputs_sent;
    sum.lead_ticks += earlier->lead_ticks;
    sum.late_inputs += earlier->late_inputs;
    return sum;
}

NetClientStats server_switcher_stats(const ServerSwitcher *switcher)
{
    return add_stats(&switcher->earlier, &net_client_status(switcher->current.net)->stats);
}

/* A server that sends a room away says why. */
static void note_reason(ServerSwitcher *switcher, const NetFailure *failure)
{
    bool is_told = failure->error == NET_ERROR_SHUTDOWN || failure->error == NET_ERROR_NO_ROOM;
    text_clean(switcher->move_reason.text, sizeof switcher->move_reason.text,
               is_told ? failure->text : "your server stopped answering, so this is a new room",
               MAX_CHAT_CHARACTERS);
}

static void retire_current(ServerSwitcher *switcher)
{
    if (switcher->current.has_run) {
        note_reason(switcher, &net_client_status(switcher->current.net)->failure);
        switcher->earlier = server_switcher_stats(switcher);
        net_client_leave(switcher->current.net);
        switcher->previous = switcher->current;
    } else {
        close_client(switcher, &switcher->current);
    }
}

static void move_to(ServerSwitcher *switcher, const Referral *referral, const NetFingerprint *key,
                    int64_t now_us)
{
    NetClientDef def = switcher->def;
    Error error = {"this program cannot be passed on to a fleet's game server"};
    def.transport =
        switcher->routes.open != NULL
            ? switcher->routes.open(switcher->routes.context, referral, &def.server, &error)
            : NULL;
    if (def.transport == NULL) {
        switcher->finder.failure.error = NET_ERROR_UNREACHABLE;
        text_copy(switcher->finder.failure.text, sizeof switcher->finder.failure.text, error.text);
        return;
    }
    switcher->finder.failures += switcher->current.is_referred;
    retire_current(switcher);
    text_format(switcher->label, sizeof switcher->label, "the game server %s:%u", referral->host,
                referral->port);
    def.server_label = switcher->label;
    def.server_fingerprint = switcher->server_key = *key;
    def.hooks.trust = NULL;
    switcher->current =
        (ServerClient){create_client(def, &switcher->join, now_us), def.transport, true};
}

/* A referral to the server that it is trying to resume on only renews its ticket. */
static void follow_referral(ServerSwitcher *switcher, int64_t now_us)
{
    const Referral *referral = &switcher->finder.referral;
    NetFingerprint key;
    switcher->finder.has_referral = false;
    if (!net_fingerprint_parse(referral->key, &key) || referral->port < 1 ||
        referral->port > UINT16_MAX || !net_address_parse(referral->host, 0, &(NetAddress){0})) {
        switcher->finder.failure =
            (NetFailure){NET_ERROR_PROTOCOL, "the server sent a bad referral"};
        return;
    }
    switcher->join.ticket.size = referral->ticket.size;
    memcpy(switcher->join.ticket.bytes, referral->ticket.bytes, referral->ticket.size);
    if (strcmp(key.text, switcher->server_key.text) == 0 &&
        net_client_status(switcher->current.net)->phase != NET_PHASE_ENDED) {
        server_switcher_renew_request(switcher);
    } else {
        text_copy(switcher->referred_room, sizeof switcher->referred_room, referral->room);
        move_to(switcher, referral, &key, now_us);
    }
}

static void ask_front(ServerSwitcher *switcher, const NetClientStatus *game, int64_t now_us)
{
    Join join = switcher->join;
    uint8_t buffer[Join_size];
    join.ticket.size = 0;
    if (game->phase == NET_PHASE_ENDED) {
        text_copy(join.turned_from, sizeof join.turned_from,
                  switcher->current.has_run ? join.resume_room : switcher->referred_room);
    }
    finder_ask(&switcher->finder, encode_join(&join, buffer), now_us);
}

static void note_first_run(ServerSwitcher *switcher, int64_t now_us)
{
    switcher->current.has_run = true;
    switcher->moves += switcher->previous.net != NULL;
    close_client(switcher, &switcher->previous);
    if (switcher->current.is_referred && switcher->earlier.join_us == 0) {
        switcher->earlier.join_us = now_us - switcher->created_us;
        switcher->earlier.snapshot_bytes =
            net_client_status(switcher->current.net)->stats.snapshot_bytes;
    }
}

void server_switcher_update(ServerSwitcher *switcher, int64_t now_us)
{
    Finder *finder = &switcher->finder;
    const NetClientStatus *game = net_client_status(switcher->current.net);
    /* The first client and the finder take turns on one transport. */
    if (switcher->current.is_referred || finder->net == NULL) {
        net_client_update(switcher->current.net, now_us);
    }
    if (!switcher->current.has_run &&
        net_client_time(switcher->current.net, now_us, &(NetTime){0})) {
        note_first_run(switcher, now_us);
    }
    if (!finder->is_fleet || switcher->has_left || finder->failure.error != NET_OK) {
        return;
    }
    bool is_finders_turn = switcher->current.is_referred || game->phase == NET_PHASE_ENDED;
    if (is_finders_turn && finder_update(finder, game, now_us)) {
        ask_front(switcher, game, now_us);
    }
    if (finder->has_referral) {
        follow_referral(switcher, now_us);
    }
    if (finder->failure.error != NET_OK) {
        finder_stop(finder);
        net_client_leave(switcher->current.net);
    }
}

void server_switcher_leave(ServerSwitcher *switcher)
{
    switcher->has_left = switcher->has_left || server_switcher_phase(switcher) != NET_PHASE_ENDED;
    finder_stop(&switcher->finder);
    net_client_leave(switcher->current.net);
}

static bool is_between_servers(const ServerSwitcher *switcher)
{
    const NetClientStatus *game = net_client_status(switcher->current.net);
    return game->phase == NET_PHASE_ENDED
               ? !switcher->has_left && finder_takes_over(&switcher->finder, game)
               : game->phase == NET_PHASE_CONNECTING && switcher->finder.is_fleet;
}

NetPhase server_switcher_phase(const ServerSwitcher *switcher)
{
    if (!is_between_servers(switcher)) {
        return net_client_status(switcher->current.net)->phase;
    }
    return switcher->current.has_run || switcher->previous.net != NULL ? NET_PHASE_RESUMING
                                                                       : NET_PHASE_CONNECTING;
}

const NetFailure *server_switcher_failure(const ServerSwitcher *switcher)
{
    static const NetFailure none = {NET_OK};
    return switcher->has_left ? &none
           : switcher->finder.failure.error != NET_OK
               ? &switcher->finder.failure
               : &net_client_status(switcher->current.net)->failure;
}

bool server_switcher_is_finding(const ServerSwitcher *switcher)
{
    return is_between_servers(switcher) ||
           (switcher->finder.is_waiting && server_switcher_phase(switcher) == NET_PHASE_RESUMING);
}
