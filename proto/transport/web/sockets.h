/* The gateway's sockets. It sends IPv4 by ENet's socket, and has one of its own for IPv6. What it
 * sends is gathered, so that a tick of many players takes few system calls. */
#pragma once

#include "base/bytes.h"
#include "proto/transport/socket_address.h"

enum { MAX_DATAGRAM_SIZE = 1536, UDP_BATCH = 64 };

typedef struct OutgoingDatagram {
    SocketAddress to;
    socklen_t to_size;
    NetAddress source;
    size_t size;
    uint8_t bytes[MAX_DATAGRAM_SIZE];
} OutgoingDatagram;

/* The owner sets the first two members, and zeroes the rest. */
typedef struct UdpSender {
    int socket;
    NetAddress (*reply_source)(NetAddress to); /* or NULL */
    uint32_t count;
    OutgoingDatagram waiting[UDP_BATCH];
} UdpSender;

/* A datagram that cannot be sent is lost, as it might be anywhere on its way. */
void udp_send(UdpSender *sender, NetAddress to, Bytes datagram);
void udp_flush(UdpSender *sender);

/* Returns false if nothing is waiting. A datagram that is too large comes out empty. */
bool udp_receive(int socket, NetAddress *from, ByteWriter *datagram);

/* A socket that does not block, of SOCK_DGRAM or SOCK_STREAM, and of one family only; or -1. */
int socket_open(int type, NetAddress address, NetFailure *failure);
