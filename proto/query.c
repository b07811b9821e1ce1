#include "proto/query.h"

#include "proto/datagram.h"
#include "proto/transport/transport.h"

enum { FLAG_PASSWORD = 1, FLAG_DRAINING = 2 };

void net_query_send(NetTransport *transport, NetAddress server, uint32_t echo)
{
    uint8_t padded[QUERY_BYTES] = {0};
    ByteWriter writer = BYTE_WRITER(padded);
    datagram_write_magic(&writer, DATAGRAM_QUERY);
    write_uint(&writer, echo, sizeof echo);
    transport_send_datagram(transport, server, (Bytes){padded, sizeof padded});
}

bool query_read_request(Bytes datagram, uint32_t *echo)
{
    ByteReader reader = {.rest = datagram};
    bool is_request = datagram_read_magic(&reader, DATAGRAM_QUERY) && datagram.size >= QUERY_BYTES;
    *echo = (uint32_t)read_uint(&reader, sizeof *echo);
    return is_request;
}

void query_send_reply(NetTransport *transport, NetAddress client, const NetServerInfo *info)
{
    uint8_t buffer[QUERY_BYTES];
    ByteWriter writer = BYTE_WRITER(buffer);
    datagram_write_magic(&writer, DATAGRAM_QUERY_REPLY);
    write_uint(&writer, info->echo, 4);
    write_uint(&writer, info->cookie, 4);
    write_uint(&writer, info->protocol, 2);
    write_uint(&writer, info->game_id, 8);
    write_uint(&writer, info->members, 2);
    write_uint(&writer, info->max_members, 2);
    write_uint(&writer, info->rooms, 2);
    write_uint(&writer, info->ticks, 4);
    write_uint(&writer,
               (info->has_password ? FLAG_PASSWORD : 0U) | (info->is_draining ? FLAG_DRAINING : 0U),
               1);
    write_text(&writer, info->version);
    write_text(&writer, info->name);
    transport_send_datagram(transport, client, written_bytes(&writer));
}

bool net_query_read(const void *data, size_t size, NetServerInfo *info)
{
    ByteReader reader = {.rest = {data, size}};
    bool is_reply = datagram_read_magic(&reader, DATAGRAM_QUERY_REPLY);
    info->echo = (uint32_t)read_uint(&reader, 4);
    info->cookie = (uint32_t)read_uint(&reader, 4);
    info->protocol = (uint16_t)read_uint(&reader, 2);
    info->game_id = read_uint(&reader, 8);
    info->members = (uint16_t)read_uint(&reader, 2);
    info->max_members = (uint16_t)read_uint(&reader, 2);
    info->rooms = (uint16_t)read_uint(&reader, 2);
    info->ticks = (uint32_t)read_uint(&reader, 4);
    uint64_t flags = read_uint(&reader, 1);
    info->has_password = (flags & FLAG_PASSWORD) != 0;
    info->is_draining = (flags & FLAG_DRAINING) != 0;
    read_text(&reader, info->version, sizeof info->version);
    read_text(&reader, info->name, sizeof info->name);
    return is_reply && !reader.failed;
}
