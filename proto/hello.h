/* The hello and its reply: the first two Noise messages, as bare datagrams.
 *
 * They travel while the transport connects, which saves a join one round trip. The third message is
 * the connection's first packet, and names its handshake by the number from the reply. */
#pragma once

#include "proto/secure/noise.h"

/* The payloads are empty. */
enum {
    HELLO_MESSAGE_SIZE = NOISE_KEY_BYTES,
    HELLO_REPLY_MESSAGE_SIZE = 2 * NOISE_KEY_BYTES + 2 * NOISE_TAG_BYTES,
};

typedef struct Hello {
    uint32_t cookie; /* from the query */
    uint8_t message[HELLO_MESSAGE_SIZE];
} Hello;

typedef struct HelloReply {
    uint32_t number; /* of the handshake, on the server */
    uint8_t message[HELLO_REPLY_MESSAGE_SIZE];
} HelloReply;

/* Starts a client's handshake. */
Hello hello_start(Handshake *handshake, const NetKeyPair *own_key, uint32_t cookie);

/* Starts a server's handshake, and writes the reply's message. False if the client's key is weak.
 */
bool hello_answer(Handshake *handshake, const NetKeyPair *own_key, const Hello *hello,
                  HelloReply *reply);

/* False if the reply is forged, or is for another hello. */
bool hello_accept_reply(Handshake *handshake, const HelloReply *reply);

/* Sends the third message. False if it is out of turn, or could not be sent. */
bool hello_finish(Handshake *handshake, uint32_t number, Bytes payload, NetTransport *transport,
                  NetPeer peer);

/* Splits a connection's first packet. Returns the third message. */
Bytes hello_read_finish(Bytes packet, uint32_t *number);

/* Reading returns false for any other datagram. */
void hello_send(NetTransport *transport, NetAddress server, const Hello *hello);
bool hello_read(Bytes datagram, Hello *hello);
void hello_send_reply(NetTransport *transport, NetAddress client, const HelloReply *reply);
bool hello_read_reply(Bytes datagram, HelloReply *reply);
