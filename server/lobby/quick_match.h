/* Puts active people together in public rooms, near in rating when there is a choice. */
#pragma once

#include "server/lobby/rooms.h"

/* Whether the room is public, and has the mode and the table that a join with no code asks for. */
bool quick_match_suits(const Server *server, const Room *room, const Join *join);

/* For a spectator. NULL if no room suits. */
Room *quick_match_busiest(const Server *server, const Join *join, const NetPublicKey *key);

/* A room with an active player and a seat for this key. NULL if a new room would be better. */
Room *quick_match_find(const Server *server, const Join *join, const NetPublicKey *key);

/* Moves those who came by quick match and have only bots for rivals to rooms that have someone for
 * them. Call it about once a second. */
void quick_match_gather(Server *server);
