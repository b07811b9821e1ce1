/* Which room a newcomer goes to. */
#pragma once

#include "server/lobby/rooms.h"

/* Either a room, or why not. */
typedef struct Placement {
    Room *room;
    bool opened;     /* the room is new, and empty */
    bool may_change; /* the refusal stands only until the access policy allows the room */
    NetError reason;
    Error refusal;
} Placement;

/* Finds or opens the room that a join asks for. */
Placement matchmaking_place(Server *server, const Join *join, const NetPublicKey *key);

/* Whether matchmaking_place could have chosen this room. */
bool matchmaking_room_suits(const Server *server, const Room *room, const Join *join);

/* Whether the join opens the room with this code, if there is none. The error is for the player. */
bool matchmaking_may_open(const Join *join, const char *code, Error *error);

/* On a fleet's game server: finds or opens the room of a ticket that has been checked. */
Placement matchmaking_place_by_ticket(Server *server, const Join *join, const NetPublicKey *key,
                                      const Ticket *ticket);
