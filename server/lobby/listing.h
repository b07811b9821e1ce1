/* The public rooms, for someone who is choosing one. */
#pragma once

#include "server/lobby/internal.h"

/* Tells the guest of those with the most people, the busiest first. */
void listing_send(const Server *server, Guest *guest);
