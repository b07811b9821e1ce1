/* Puts active people together in public rooms, near in rating when there is a choice. */
#pragma once

#include "server/lobby/rooms.h"

/* Rooms whose ratings differ from a player's by less than this are equally near, and the fuller one
 * is chosen. */
enum { RATING_STEP = 100 };

/* Whether a join with no code asks for this table, by its name or its mode. */
bool quick_match_wants(const Catalog *catalog, const Table *table, const Join *join);

/* Whether the room is public, and has such a table. */
bool quick_match_suits(const Server *server, const Room *room, const Join *join);

/* Whether the key could sit down there at once. */
bool quick_match_has_seat(const Room *room, const NetPublicKey *key);

/* As in RoomInfo. */
uint32_t quick_match_vacancies(const Room *room);
bool quick_match_is_lone(const Room *room);

/* For a spectator. NULL if no room suits. */
Room *quick_match_busiest(const Server *server, const Join *join, const NetPublicKey *key);

/* A room with an active player and a seat for this key. NULL if a new room would be better. */
Room *quick_match_find(const Server *server, const Join *join, const NetPublicKey *key);

/* Moves those who came by quick match and have only bots for rivals to rooms that have someone for
 * them. Call it about once a second. */
void quick_match_gather(Server *server);
