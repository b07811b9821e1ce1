/* The clients' sockets. One client in LOAD_GROUP has its own, and the rest of them share one, whose
 * datagrams pass in batches. That keeps the clients light enough to send at the full rate. */
#pragma once

#include <stdint.h>

enum { LOAD_GROUP = 20, MAX_SHARING = LOAD_GROUP - 1, LOAD_BATCH = 2 * LOAD_GROUP };

/* How many of the clients are on the socket with this index; 0 beyond the last. */
uint32_t load_socket_clients(uint32_t all_clients, uint32_t index);
uint32_t load_socket_count(uint32_t all_clients);
