/* Bad weather for a real client: a UDP relay inside the program, between its link and the server.
 * It works below ENet, so ENet's own traffic suffers too. */
#pragma once

#include "proto/transport/address.h"
#include "proto/transport/net_conditions.h"

typedef struct Relay Relay;

/* NULL on failure. */
Relay *relay_open(Address server, const Weather *weather, uint32_t seed, Error *error);
void relay_free(Relay *relay);

/* On loopback. Talk to this instead of the server. */
Address relay_address(const Relay *relay);

/* Takes in what has arrived and passes on what is due. Call it before and after using the link. */
void relay_pump(Relay *relay, int64_t now_us);
