#include "netcode/server/connection.h"

#include "base/scalar.h"
#include "proto/common/failure.h"

void server_connection_send(ServerConnection *connection, const WireToClient *message)
{
    wire_send(&connection->channel, WireToClient_fields, message);
}

void server_connection_send_long(ServerConnection *connection, WireContent content, Bytes bytes)
{
    WireToClient message = {.which_kind = WireToClient_fragment_tag};
    WireFragment *fragment = &message.kind.fragment;
    ByteReader reader = {.rest = bytes};
    do {
        fragment->data.size =
            (pb_size_t)min_int((int64_t)reader.rest.size, sizeof fragment->data.bytes);
        read_bytes(&reader, fragment->data.bytes, fragment->data.size);
        fragment->content = reader.rest.size > 0 ? WIRE_UNFINISHED : content;
        server_connection_send(connection, &message);
    } while (reader.rest.size > 0);
}

NetError server_connection_send_game(ServerConnection *connection, Bytes bytes)
{
    if (bytes.size > NET_MAX_SERVER_MESSAGE_SIZE) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    if (connection == NULL || connection->phase == CONNECTION_CLOSED) {
        return NET_ERROR_NOT_CONNECTED;
    }
    server_connection_send_long(connection, WIRE_GAME, bytes);
    return connection->channel.is_broken ? NET_ERROR_OUT_OF_MEMORY : NET_OK;
}

void server_connection_say_goodbye(ServerConnection *connection, NetError reason, const char *text)
{
    if (connection->phase == CONNECTION_JOINING || connection->phase == CONNECTION_MEMBER) {
        WireToClient message = {.which_kind = WireToClient_disconnect_tag,
                                .kind.disconnect.reason = reason};
        string_copy(message.kind.disconnect.text, sizeof message.kind.disconnect.text, text);
        server_connection_send(connection, &message);
    }
}

bool server_connection_knows_level(const ServerConnection *connection, uint64_t level_hash)
{
    bool is_known = false;
    for (pb_size_t i = 0; i < connection->join.known_levels_count; i++) {
        is_known |= connection->join.known_levels[i] == level_hash;
    }
    return is_known;
}
