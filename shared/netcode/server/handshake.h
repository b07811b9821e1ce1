/* The steps before a join: the query, the cookie and the Noise handshake. */
#pragma once

#include "netcode/server/internal.h"

/* Answers a query or a hello. Any other datagram is counted as junk. */
void handshake_answer_datagram(const Listener *listener, NetAddress from, Bytes datagram);

/* Whether a connect may take a peer. */
bool handshake_check_cookie(NetServer *server, NetAddress from, uint32_t cookie);

/* Makes a connection for a new peer, or closes the peer if there is no memory. */
void handshake_start(Listener *listener, NetPeer peer, NetAddress address);

/* Takes a packet on a connection that is in CONNECTION_HANDSHAKE. */
void handshake_receive(NetServer *server, ServerConnection *connection, NetChannel channel,
                       Bytes packet);
