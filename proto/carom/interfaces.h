/* This machine's own addresses. */
#pragma once

#include "proto/carom/network.h"

enum { MAX_INTERFACES = 16 };

/* The address at which others can best reach a socket that is bound to this one. */
NetAddress interfaces_best_address(NetAddress bound);

/* Whether the address is on one of the IPv4 networks that the machine itself is on. */
bool interfaces_are_near(NetAddress address);

bool interfaces_have_ipv6(void);

/* Writes the broadcast address of each network that the machine is on, and returns how many. */
uint32_t interfaces_broadcast_addresses(NetAddress addresses[MAX_INTERFACES]);
