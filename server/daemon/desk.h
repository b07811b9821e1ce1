/* The desk: the thread that answers HTTP, the admin socket and Agones, so that none of them can
 * keep a tick waiting. */
#pragma once

#include "server/daemon/station.h"

typedef struct Desk Desk;

/* Also loads the station's bans. NULL on failure. */
Desk *desk_open(Station *station, Error *error);

/* Tells Agones, if there is one, that the server has stopped. */
void desk_close(Desk *desk);
