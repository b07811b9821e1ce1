/* Takes in what has arrived on a transport, and hands each packet to the part that it is for. */
#pragma once

#include "netcode/server/internal.h"

void listener_poll(Listener *listener);
