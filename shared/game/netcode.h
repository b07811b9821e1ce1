/* Describes Carom to the netcode. A state is a World, a level is a compiled table, and a slot is a
 * seat. */
#pragma once

#include "game/match.h"

#include <carom/net.h>

/* An event that a rollback moves by no more than this is still the same event. */
enum { SAME_EVENT_TICKS = 2 };

/* The level's `loaded` is its Table. A client loads one from the bytes that it is sent. */
NetGame netcode_game(uint64_t simulation_id);

/* The table is borrowed. */
NetLevel netcode_level(const Table *table);

/* The seats of a world that people have, and those of them in which a bot stands in. */
NetPresence netcode_presence(const World *world);

TickInputs netcode_inputs(const NetStep *step);

Events netcode_events(NetEventList list);

/* For net_client_corrupt: moves a ball of the World by a pixel. */
bool netcode_corrupt_ball(void *context, void *world);
