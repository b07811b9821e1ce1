#include "netcode/server/disconnect.h"

#include "netcode/server/member.h"
#include "proto/transport/transport.h"

typedef struct Goodbye {
    NetError reason;
    const char *text;
} Goodbye;

void server_visit_connections(NetServer *server,
                              void (*visit)(NetServer *server, ServerConnection *connection,
                                            const void *argument),
                              const void *argument)
{
    for (uint32_t i = 0; i < server->listener_count; i++) {
        const Listener *listener = &server->listeners[i];
        for (NetPeer peer = 0; peer < listener->transport->max_peers; peer++) {
            if (listener->peers[peer] != NULL) {
                visit(server, &listener->peers[peer]->connection, argument);
            }
        }
    }
}

/* For a connection that its transport no longer has. Returns the member that it had, or NULL. */
static NetMember *forget_connection(NetServer *server, ServerConnection *connection)
{
    NetMember *member = connection->member;
    if (member != NULL) {
        member_disconnect(member);
    }
    Listener *listener = server->listeners;
    while (listener->transport != connection->transport) {
        listener++;
    }
    connection->phase = CONNECTION_CLOSED;
    server_free_later(server, &listener->peers[connection->peer]->garbage);
    listener->peers[connection->peer] = NULL;
    return member;
}

static NetMember *close_connection(NetServer *server, ServerConnection *connection)
{
    transport_close(connection->transport, connection->peer);
    return forget_connection(server, connection);
}

void disconnect_with_reason(NetServer *server, ServerConnection *connection, NetError reason,
                            const char *text)
{
    server_connection_say_goodbye(connection, reason, text);
    close_connection(server, connection);
}

void disconnect_on_leave(NetServer *server, ServerConnection *connection)
{
    NetMember *member = close_connection(server, connection);
    if (member != NULL) {
        member_forget(member, "goodbye");
    }
}

/* `member` may be NULL. */
static void hold_or_forget(NetServer *server, NetMember *member, const char *why)
{
    const NetServerHooks *hooks = &server->def.hooks;
    if (member == NULL) {
        return;
    }
    if (member->slot == NET_NO_SLOT && !member->keeps_place) {
        member_forget(member, why);
    } else if (hooks->dropped != NULL) {
        hooks->dropped(hooks->context, member, why);
    }
}

void disconnect_on_loss(NetServer *server, ServerConnection *connection)
{
    hold_or_forget(server, forget_connection(server, connection), "the connection closed");
}

void net_member_remove(NetMember *member, NetError reason, const char *text)
{
    if (member->connection != NULL) {
        disconnect_with_reason(member->server, member->connection, reason, text);
    }
    if (!member->is_removed) {
        member_forget(member, text != NULL ? text : net_error_name(reason));
    }
}

/* No handshake message counts as being heard, so this ends a slow handshake too. */
static void close_if_dead(NetServer *server, ServerConnection *connection, const void *unused)
{
    (void)unused;
    static const char silent[] = "the server heard nothing for 5 seconds";
    if (connection->channel.is_broken) {
        hold_or_forget(server, close_connection(server, connection),
                       "there was no memory for what it had to be sent");
    } else if (server->now_us - connection->heard_us >= SILENCE_TIMEOUT_US) {
        server_connection_say_goodbye(connection, NET_ERROR_TIMEOUT, silent);
        hold_or_forget(server, close_connection(server, connection), silent);
    }
}

void disconnect_check_timeouts(NetServer *server)
{
    server_visit_connections(server, close_if_dead, NULL);
    for (NetMember *member = server->members; member != NULL; member = member->next) {
        if (!member->is_removed && member->connection == NULL &&
            server->now_us >= member->hold_until_us) {
            member_forget(member, "it did not come back in time");
        }
    }
}

static void say_goodbye(NetServer *server, ServerConnection *connection, const void *argument)
{
    const Goodbye *goodbye = argument;
    disconnect_with_reason(server, connection, goodbye->reason, goodbye->text);
}

/* The connections go first, so that the hook `left` finds nobody to give a freed slot to. */
void disconnect_everyone(NetServer *server, NetError reason, const char *text)
{
    server_visit_connections(server, say_goodbye, &(Goodbye){reason, text});
    while (server->members != NULL) {
        net_member_remove(server->members, reason, text);
    }
}
