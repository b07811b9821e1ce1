/* Beneath ENet: many datagrams to a system call, and replies from the right address.
 *
 * ENet has no hook for either. So this defines ENet's two socket functions, which the linker then
 * prefers to the library's own. */
#pragma once

#include <carom/net.h>

/* For a server's ENet transport; see reply_source.h. It works with or without a batch. */
void udp_reply_from_address_reached(const NetTransport *transport);

typedef struct UdpBatch UdpBatch;

UdpBatch *udp_batch_create(int socket, uint32_t slots);

/* NULL is allowed. */
void udp_batch_free(UdpBatch *batch);

/* Between these two, this thread's ENet calls on the socket go through the batch. The end sends
 * what is waiting, and returns how many datagrams were thrown away: ENet would take an empty one
 * for the end of the queue, and an oversized one for an error. */
void udp_batch_begin(UdpBatch *batch);
uint32_t udp_batch_end(UdpBatch *batch);
