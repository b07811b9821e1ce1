/* A room's people, and what they have settled among themselves, as they are stored and back. */
#pragma once

#include "server/lobby/room.h"

/* An encoded StoredLobby, whose `data` the caller frees. */
ByteWriter stored_lobby_encode(const Room *room);

/* For the caller to free; NULL if the bytes are malformed. A checkpoint of 1.0 has no such bytes,
 * and then the lobby is made from its seats. */
StoredLobby *stored_lobby_decode(Bytes encoded, const Checkpoint *checkpoint);

/* Fills a new room, and holds each member's place for `hold_us`. `stored_us` is when the lobby
 * was stored, on the server's clock. It leaves `next_table` alone. */
void stored_lobby_restore(Room *room, const StoredLobby *lobby, int64_t hold_us, int64_t stored_us);

PlayerList stored_lobby_players(const StoredLobby *lobby);
