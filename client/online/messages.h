/* Cleans the server's messages, and hands each to the status or the listener. */
#pragma once

#include "client/online/listeners.h"
#include "client/online/status.h"

/* False for a welcome whose room code is no code, which no correct server sends. */
bool messages_receive(const ToClient *message, ClientStatus *status,
                      const MessageListener *listener);
