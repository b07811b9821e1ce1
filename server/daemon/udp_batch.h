/* Many datagrams to a system call, beneath ENet.
 *
 * ENet makes a call for each, and has no hook for that. So this defines ENet's two socket
 * functions, which the dynamic linker then prefers to the library's own. Where a library was built
 * to forbid that, ENet goes on as ever, and only the saving is lost. */
#pragma once

#include <stdint.h>

typedef struct UdpBatch UdpBatch;

UdpBatch *udp_batch_create(int socket, uint32_t slots);

/* NULL is allowed. */
void udp_batch_free(UdpBatch *batch);

/* Between these two, this thread's ENet calls on the socket go through the batch. The end sends
 * what is waiting, and returns how many datagrams were thrown away: ENet would take an empty one
 * for the end of the queue, and an oversized one for an error. */
void udp_batch_begin(UdpBatch *batch);
uint32_t udp_batch_end(UdpBatch *batch);
