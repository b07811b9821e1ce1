#include "proto/hello.h"

#include "proto/datagram.h"
#include "proto/secure/secure_channel.h"
#include "proto/transport/transport.h"

enum { NUMBER_BYTES = sizeof(uint32_t) };

Hello hello_start(Handshake *handshake, const NetKeyPair *own_key, uint32_t cookie)
{
    Hello hello = {cookie};
    *handshake = secure_handshake_start(true, own_key);
    noise_write(handshake, (Bytes){0}, &BYTE_WRITER(hello.message));
    return hello;
}

/* The writer for the payload has no room, since there must be none. */
static bool read_message(Handshake *handshake, Bytes message)
{
    uint8_t nothing = 0;
    return noise_read(handshake, message, &(ByteWriter){.data = &nothing});
}

bool hello_answer(Handshake *handshake, const NetKeyPair *own_key, const Hello *hello,
                  HelloReply *reply)
{
    *handshake = secure_handshake_start(false, own_key);
    return read_message(handshake, (Bytes){hello->message, sizeof hello->message}) &&
           noise_write(handshake, (Bytes){0}, &BYTE_WRITER(reply->message));
}

bool hello_accept_reply(Handshake *handshake, const HelloReply *reply)
{
    return read_message(handshake, (Bytes){reply->message, sizeof reply->message});
}

bool hello_finish(Handshake *handshake, uint32_t number, Bytes payload, NetTransport *transport,
                  NetPeer peer)
{
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter packet = BYTE_WRITER(buffer);
    write_uint(&packet, number, NUMBER_BYTES);
    return noise_write(handshake, payload, &packet) &&
           transport_send(transport, peer, NET_CHANNEL_RELIABLE, written_bytes(&packet));
}

Bytes hello_read_finish(Bytes packet, uint32_t *number)
{
    ByteReader reader = {.rest = packet};
    *number = (uint32_t)read_uint(&reader, NUMBER_BYTES);
    return reader.rest;
}

static void send_numbered(NetTransport *transport, NetAddress to, DatagramKind kind,
                          uint32_t number, Bytes message)
{
    uint8_t buffer[DATAGRAM_MAGIC_BYTES + sizeof(HelloReply)];
    ByteWriter writer = BYTE_WRITER(buffer);
    datagram_write_magic(&writer, kind);
    write_uint(&writer, number, NUMBER_BYTES);
    write_bytes(&writer, message.data, message.size);
    transport_send_datagram(transport, to, written_bytes(&writer));
}

static bool read_numbered(Bytes datagram, DatagramKind kind, uint32_t *number, uint8_t *message,
                          size_t size)
{
    ByteReader reader = {.rest = datagram};
    bool is_of_kind = datagram_read_magic(&reader, kind);
    *number = (uint32_t)read_uint(&reader, NUMBER_BYTES);
    read_bytes(&reader, message, size);
    return is_of_kind && read_to_end(&reader);
}

void hello_send(NetTransport *transport, NetAddress server, const Hello *hello)
{
    send_numbered(transport, server, DATAGRAM_HELLO, hello->cookie,
                  (Bytes){hello->message, sizeof hello->message});
}

bool hello_read(Bytes datagram, Hello *hello)
{
    return read_numbered(datagram, DATAGRAM_HELLO, &hello->cookie, hello->message,
                         sizeof hello->message);
}

void hello_send_reply(NetTransport *transport, NetAddress client, const HelloReply *reply)
{
    send_numbered(transport, client, DATAGRAM_HELLO_REPLY, reply->number,
                  (Bytes){reply->message, sizeof reply->message});
}

bool hello_read_reply(Bytes datagram, HelloReply *reply)
{
    return read_numbered(datagram, DATAGRAM_HELLO_REPLY, &reply->number, reply->message,
                         sizeof reply->message);
}
