/* Who can reach a server on this machine, at which address, and how to say so. */
#pragma once

#include "proto/carom/network.h"

typedef enum ReachKind {
    REACH_THIS_MACHINE, /* it listens on loopback, or the machine is on no network */
    REACH_PUBLIC,       /* the machine itself has a public address */
    REACH_MAPPED,
    /* With these, only the LAN can. */
    REACH_NOT_ASKED,
    REACH_ASKING,
    REACH_NO_ROUTER, /* none answered */
    REACH_REFUSED,
    REACH_SECOND_NAT, /* the router's own outside address is not public */
} ReachKind;

typedef struct Reach {
    ReachKind kind;
    NetAddress inside;    /* the server's address on this machine's network */
    NetAddress outside;   /* the router's, with the mapped port; zeros if it is not known */
    const char *protocol; /* by which the router was asked, in static storage */
    bool has_tcp;         /* the server has a TCP port too, for browsers */
} Reach;

/* Of a server at this address, before any router has been asked. */
Reach reach_of_address(NetAddress inside, bool has_tcp);

/* The address to put in an invite. */
NetAddress reach_address(const Reach *reach);

bool reach_is_worldwide(const Reach *reach);

/* Sentences that say who can join and why, and what to do if that is not everyone. */
Error reach_describe(const Reach *reach);
