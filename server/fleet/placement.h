/* Finds or books the room that a join at the front asks for, and refers the player to its game
 * server with a ticket. A join that cannot be decided yet is left waiting, and the netcode asks
 * about it again. */
#pragma once

#include "server/fleet/front.h"

/* For the configuration of the front's own server. */
FrontHooks placement_hooks(Front *front);
