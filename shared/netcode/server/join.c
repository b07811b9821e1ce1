#include "netcode/server/join.h"

#include "netcode/server/admission.h"
#include "netcode/server/disconnect.h"
#include "netcode/server/member.h"
#include "proto/common/failure.h"

#include <sodium.h>

static const char replaced[] = "you connected again from somewhere else";

/* What the hook `admit` is given a pointer into. */
typedef struct JoinCall {
    NetJoin join;
    NetServer *server;
    ServerConnection *connection;
} JoinCall;

static void report_refusal(const NetServer *server, const ServerConnection *connection,
                           NetError reason, const char *text)
{
    const NetServerHooks *hooks = &server->def.hooks;
    NetFailure why;
    failure_set(&why, reason, "%s", text);
    if (hooks->refused != NULL) {
        hooks->refused(hooks->context, server_connection_key(connection), connection->address,
                       &why);
    } else {
        logger_write(&server->def.logger, NET_LOG_INFO, "%s refused: %s",
                     net_address_text(connection->address).text, text);
    }
}

static void refuse(NetServer *server, ServerConnection *connection, NetError reason,
                   const char *text)
{
    if (connection->phase != CONNECTION_JOINING) {
        return;
    }
    if (reason != NET_OK) {
        server->stats.refusals[(uint32_t)reason % NET_ERROR_LIMIT]++;
        report_refusal(server, connection, reason, text != NULL ? text : net_error_name(reason));
    }
    disconnect_with_reason(server, connection, reason, text);
}

void net_join_refuse(NetJoin *join, NetError reason, const char *text)
{
    const JoinCall *call = (const JoinCall *)join;
    refuse(call->server, call->connection, reason, text);
}

NetError net_join_send(NetJoin *join, const void *data, size_t size)
{
    return server_connection_send_game(((const JoinCall *)join)->connection, (Bytes){data, size});
}

static bool is_undecided(const JoinCall *call)
{
    return call->connection->phase == CONNECTION_JOINING;
}

bool net_join_check_space(NetJoin *join)
{
    const JoinCall *call = (const JoinCall *)join;
    NetFailure refusal;
    if (is_undecided(call) && !admission_check_space(call->server, call->connection, &refusal)) {
        net_join_refuse(join, refusal.error, refusal.text);
    }
    return is_undecided(call);
}

bool net_join_check_rate(NetJoin *join)
{
    const JoinCall *call = (const JoinCall *)join;
    NetFailure refusal;
    if (is_undecided(call) && !admission_check_rate(call->server, call->connection, &refusal)) {
        net_join_refuse(join, refusal.error, refusal.text);
    }
    return is_undecided(call);
}

void net_join_resume(NetJoin *join)
{
    const JoinCall *call = (const JoinCall *)join;
    NetMember *member = net_server_find_member(call->server, &join->key);
    if (member == NULL) {
        net_join_refuse(join, NET_ERROR_NO_ROOM, "there is no place to come back to");
    }
    if (member == NULL || !is_undecided(call)) {
        return;
    }
    if (member->connection != NULL) {
        disconnect_with_reason(call->server, member->connection, NET_ERROR_REPLACED, replaced);
    }
    call->server->stats.resumes++;
    member->is_resumed = true;
    member_connect(member, call->connection);
}

/* The new member is in the room before the old one goes, so that a game which closes empty rooms
 * does not close this one. An old member's slot in this room can be handed on. */
static void replace_member(NetMember *old, NetMember *member, NetRoom *room, uint32_t slot,
                           ServerConnection *connection)
{
    if (old != NULL && old->connection != NULL) {
        disconnect_with_reason(old->server, old->connection, NET_ERROR_REPLACED, replaced);
    }
    member_enter(member, room);
    if (old != NULL && old->room == room && old->slot == slot) {
        old->slot = NET_NO_SLOT;
    }
    if (slot != NET_NO_SLOT) {
        member_join_slot(member, slot);
    }
    member_connect(member, connection);
    if (old != NULL) {
        member_forget(old, replaced);
    }
}

NetMember *net_join_accept(NetJoin *join, NetRoom *room, uint32_t slot)
{
    const JoinCall *call = (const JoinCall *)join;
    if (!net_join_check_space(join) || !net_join_check_rate(join)) {
        return NULL;
    }
    NetMember *old = net_server_find_member(call->server, &join->key);
    if (room->server != call->server || !member_may_have_slot(old, room, slot)) {
        net_join_refuse(join, NET_ERROR_BAD_ARGUMENT, "the server chose a slot that is not free");
        return NULL;
    }
    uint64_t id;
    randombytes_buf(&id, sizeof id);
    NetMember *member = member_create(call->server, &join->key, id);
    if (member == NULL) {
        net_join_refuse(join, NET_ERROR_OUT_OF_MEMORY, "the server is out of memory");
        return NULL;
    }
    replace_member(old, member, room, slot, call->connection);
    return member->is_removed ? NULL : member;
}

static void admit_by_default(const NetServer *server, NetJoin *join)
{
    if (join->member != NULL) {
        net_join_resume(join);
    } else if (server->rooms != NULL) {
        net_join_accept(join, server->rooms, net_room_free_slot(server->rooms));
    } else {
        net_join_refuse(join, NET_ERROR_NO_ROOM, "the server has no room");
    }
}

/* A try that was slower than its client's next one, or the automatic return of a client whose
 * player has since gone on from another. */
static bool is_outdated(const ServerConnection *connection, const NetMember *member)
{
    return member->connection_number > connection->number ||
           (connection->join.is_automatic && member->connection != NULL &&
            member->connection->join.run != connection->join.run);
}

static void ask_game(NetServer *server, ServerConnection *connection)
{
    const NetServerHooks *hooks = &server->def.hooks;
    const NetPublicKey *key = server_connection_key(connection);
    JoinCall call = {{*key, connection->address, connection->join.request.bytes,
                      connection->join.request.size, net_server_find_member(server, key),
                      server->now_us - connection->join_us, connection->number,
                      connection->join.is_automatic},
                     server,
                     connection};
    if (call.join.member != NULL && is_outdated(connection, call.join.member)) {
        disconnect_with_reason(server, connection, NET_ERROR_REPLACED, replaced);
    } else if (hooks->admit != NULL) {
        hooks->admit(hooks->context, &call.join);
    } else {
        admit_by_default(server, &call.join);
    }
}

void join_receive(NetServer *server, ServerConnection *connection, Bytes payload)
{
    NetFailure refusal = {NET_ERROR_BAD_REQUEST, "the request to join is malformed"};
    connection->heard_us = connection->join_us = server->now_us;
    if (!protobuf_decode(WireJoin_fields, payload, &connection->join) ||
        !admission_check_identity(server, connection, &refusal)) {
        refuse(server, connection, refusal.error, refusal.text);
    } else if (connection->phase == CONNECTION_JOINING) {
        ask_game(server, connection);
    }
}

static void ask_again(NetServer *server, ServerConnection *connection, const void *unused)
{
    (void)unused;
    NetFailure refusal;
    if (connection->phase == CONNECTION_JOINING &&
        !admission_check_ban(server, connection, &refusal)) {
        refuse(server, connection, refusal.error, refusal.text);
    }
    if (connection->phase == CONNECTION_JOINING) {
        ask_game(server, connection);
    }
    /* The client answers this, so that neither end takes the wait for silence. */
    if (connection->phase == CONNECTION_JOINING) {
        server_connection_send(connection,
                               &(WireToClient){.which_kind = WireToClient_qualities_tag});
    }
}

void join_ask_again(NetServer *server)
{
    server_visit_connections(server, ask_again, NULL);
}
