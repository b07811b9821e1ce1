/* A join: from the client's request, through the game's decision, to a member or a refusal. */
#pragma once

#include "netcode/server/internal.h"

/* Takes the payload of the last handshake message. */
void join_receive(NetServer *server, ServerConnection *connection, Bytes payload);

/* Asks the game again about each join that it has not decided on. */
void join_ask_again(NetServer *server);
