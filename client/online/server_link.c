#include "client/online/server_link.h"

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

void server_link_open(ServerLink *link, const NetClientDef *def, const Join *join,
                      const RouteSource *routes, int64_t now_us)
{
    *link = (ServerLink){.finder = {*def, {{def->server}, 1}, def->hooks.trust, def->hooks.context},
                         .routes = *routes,
                         .def = *def,
                         .join = *join,
                         .created_us = now_us};
    link->current = (Leg){create_client(*def, join, now_us), def->transport};
}

static void close_leg(const ServerLink *link, Leg *leg)
{
    net_client_destroy(leg->net);
    if (leg->is_referred) {
        link->routes.close(link->routes.context, leg->transport);
    }
    *leg = (Leg){0};
}

void server_link_close(ServerLink *link)
{
    finder_stop(&link->finder);
    close_leg(link, &link->current);
    close_leg(link, &link->last);
}

void server_link_renew_request(ServerLink *link)
{
    uint8_t buffer[Join_size];
    Bytes request = encode_join(&link->join, buffer);
    net_client_set_request(link->current.net, request.data, request.size);
}

void server_link_set_addresses(ServerLink *link, const NetAddressList *addresses)
{
    link->finder.addresses = *addresses;
    if (!link->current.is_referred) {
        net_client_set_addresses(link->current.net, addresses);
    }
}

/* The first leg that ran gives the figures of the join. */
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

NetClientStats server_link_stats(const ServerLink *link)
{
    return add_stats(&link->earlier, &net_client_status(link->current.net)->stats);
}

/* A server that sends a room away says why. */
static void note_reason(ServerLink *link, const NetFailure *failure)
{
    bool is_told = failure->error == NET_ERROR_SHUTDOWN || failure->error == NET_ERROR_NO_ROOM;
    text_clean(link->move_reason.text, sizeof link->move_reason.text,
               is_told ? failure->text : "your server stopped answering, so this is a new room",
               MAX_CHAT_CHARACTERS);
}

static void retire_current(ServerLink *link)
{
    if (link->current.has_run) {
        note_reason(link, &net_client_status(link->current.net)->failure);
        link->earlier = server_link_stats(link);
        net_client_leave(link->current.net);
        link->last = link->current;
    } else {
        close_leg(link, &link->current);
    }
}

static void move_to(ServerLink *link, const Referral *referral, const NetFingerprint *key,
                    int64_t now_us)
{
    NetClientDef def = link->def;
    Error error = {"this program cannot be passed on to a fleet's game server"};
    def.transport = link->routes.open != NULL
                        ? link->routes.open(link->routes.context, referral, &def.server, &error)
                        : NULL;
    if (def.transport == NULL) {
        link->finder.failure.error = NET_ERROR_UNREACHABLE;
        text_copy(link->finder.failure.text, sizeof link->finder.failure.text, error.text);
        return;
    }
    link->finder.setbacks += link->current.is_referred;
    retire_current(link);
    text_format(link->label, sizeof link->label, "the game server %s:%u", referral->host,
                referral->port);
    def.server_label = link->label;
    def.server_fingerprint = link->server_key = *key;
    def.hooks.trust = NULL;
    link->current = (Leg){create_client(def, &link->join, now_us), def.transport, true};
}

/* A referral to the server that it is trying to resume on only renews its ticket. */
static void follow_referral(ServerLink *link, int64_t now_us)
{
    const Referral *referral = &link->finder.referral;
    NetFingerprint key;
    link->finder.has_referral = false;
    if (!net_fingerprint_parse(referral->key, &key) || referral->port < 1 ||
        referral->port > UINT16_MAX || !net_address_parse(referral->host, 0, &(NetAddress){0})) {
        link->finder.failure = (NetFailure){NET_ERROR_PROTOCOL, "the server sent a bad referral"};
        return;
    }
    link->join.ticket.size = referral->ticket.size;
    memcpy(link->join.ticket.bytes, referral->ticket.bytes, referral->ticket.size);
    if (strcmp(key.text, link->server_key.text) == 0 &&
        net_client_status(link->current.net)->phase != NET_PHASE_ENDED) {
        server_link_renew_request(link);
    } else {
        text_copy(link->referred_room, sizeof link->referred_room, referral->room);
        move_to(link, referral, &key, now_us);
    }
}

static void ask_front(ServerLink *link, const NetClientStatus *game, int64_t now_us)
{
    Join join = link->join;
    uint8_t buffer[Join_size];
    join.ticket.size = 0;
    if (game->phase == NET_PHASE_ENDED) {
        text_copy(join.turned_from, sizeof join.turned_from,
                  link->current.has_run ? join.resume_room : link->referred_room);
    }
    finder_ask(&link->finder, encode_join(&join, buffer), now_us);
}

static void note_first_run(ServerLink *link, int64_t now_us)
{
    link->current.has_run = true;
    link->moves += link->last.net != NULL;
    close_leg(link, &link->last);
    if (link->current.is_referred && link->earlier.join_us == 0) {
        link->earlier.join_us = now_us - link->created_us;
        link->earlier.snapshot_bytes = net_client_status(link->current.net)->stats.snapshot_bytes;
    }
}

void server_link_update(ServerLink *link, int64_t now_us)
{
    Finder *finder = &link->finder;
    const NetClientStatus *game = net_client_status(link->current.net);
    /* The first leg and the finder take turns on one transport. */
    if (link->current.is_referred || finder->net == NULL) {
        net_client_update(link->current.net, now_us);
    }
    if (!link->current.has_run && net_client_time(link->current.net, now_us, &(NetTime){0})) {
        note_first_run(link, now_us);
    }
    if (!finder->is_fleet || link->has_left || finder->failure.error != NET_OK) {
        return;
    }
    bool is_finders_turn = link->current.is_referred || game->phase == NET_PHASE_ENDED;
    if (is_finders_turn && finder_update(finder, game, now_us)) {
        ask_front(link, game, now_us);
    }
    if (finder->has_referral) {
        follow_referral(link, now_us);
    }
    if (finder->failure.error != NET_OK) {
        finder_stop(finder);
        net_client_leave(link->current.net);
    }
}

void server_link_leave(ServerLink *link)
{
    link->has_left = link->has_left || server_link_phase(link) != NET_PHASE_ENDED;
    finder_stop(&link->finder);
    net_client_leave(link->current.net);
}

static bool is_between_servers(const ServerLink *link)
{
    const NetClientStatus *game = net_client_status(link->current.net);
    return game->phase == NET_PHASE_ENDED
               ? !link->has_left && finder_takes_over(&link->finder, game)
               : game->phase == NET_PHASE_CONNECTING && link->finder.is_fleet;
}

NetPhase server_link_phase(const ServerLink *link)
{
    if (!is_between_servers(link)) {
        return net_client_status(link->current.net)->phase;
    }
    return link->current.has_run || link->last.net != NULL ? NET_PHASE_RESUMING
                                                           : NET_PHASE_CONNECTING;
}

const NetFailure *server_link_failure(const ServerLink *link)
{
    static const NetFailure none = {NET_OK};
    return link->has_left                         ? &none
           : link->finder.failure.error != NET_OK ? &link->finder.failure
                                                  : &net_client_status(link->current.net)->failure;
}

bool server_link_is_finding(const ServerLink *link)
{
    return is_between_servers(link) ||
           (link->finder.is_waiting && server_link_phase(link) == NET_PHASE_RESUMING);
}
