/* The door: queries, cookies, the handshake, and the decision to admit a guest. */
#pragma once

#include "server/lobby/internal.h"

/* Answers a query. Anything else is junk. */
void door_answer(Server *server, Address from, Bytes datagram);

bool door_check_cookie(Server *server, Address from, uint32_t cookie);

/* Takes a message from a guest that is not yet admitted. It may free the guest. */
void door_handshake(Server *server, Guest *guest, Lane lane, Bytes message);

/* Asks the warden again about those who wait for a room. */
void door_retry_waiting(Server *server);
