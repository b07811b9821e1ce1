/* Light clients, several to a socket. Each joins, encrypts, acknowledges and sends a moving
 * paddle's input every tick as a real one does, but simulates nothing. */
#pragma once

#include "tables/catalog.h"
#include "tests/bench/load.h"

#include <carom/net.h>

typedef struct LightClients LightClients;

/* They add what they send and receive to `traffic`. A failure ends the program. */
LightClients *light_clients_create(uint32_t count, const Catalog *catalog, NetAddress server,
                                   Traffic *traffic);
void light_clients_update(LightClients *group, int64_t now_us);

/* They all leave. */
void light_clients_free(LightClients *group);
