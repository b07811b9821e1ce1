/* This machine's own IPv4 addresses. */
#pragma once

#include "proto/transport/address.h"

enum { MAX_INTERFACES = 16 };

/* The address at which others can best reach a socket that is bound to this one. */
uint32_t interfaces_best_host(uint32_t bound);

/* Writes the broadcast address of each network that it is on, and returns how many. */
uint32_t interfaces_broadcast_hosts(uint32_t hosts[MAX_INTERFACES]);
