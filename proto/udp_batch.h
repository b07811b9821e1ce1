/* Many datagrams to a system call, beneath ENet.
 *
 * ENet makes a call for each, and has no hook for that. So this defines ENet's two socket
 * functions, which the dynamic linker then prefers to the library's own. Where a library was built
 * to forbid that, ENet goes on as ever, and only the saving is lost. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct UdpBatch UdpBatch;

UdpBatch *udp_batch_create(int socket, uint32_t slots);
void udp_batch_free(UdpBatch *batch);

/* Between these, this thread's ENet calls on the socket go through the batch. They may be nested.
 * The last end sends what is waiting. */
void udp_batch_begin(UdpBatch *batch);
void udp_batch_end(UdpBatch *batch);

/* Whether ENet has more to read, as of the beginning. */
bool udp_batch_has_more(UdpBatch *batch);

/* How many datagrams were thrown away since the last call. ENet would take an empty one for the end
 * of the queue, and an oversized one for an error. */
uint32_t udp_batch_take_junk(UdpBatch *batch);
