/* Who has been in a room, by key: their wins, and whether they have been removed. An entry
 * outlasts its member, so someone who leaves and comes back keeps their part of the tally. */
#pragma once

#include "server/lobby/room.h"

enum { MAX_GUESTS = pb_arraysize(StoredLobby, guests) };

/* The key's entry, which is made if need be. A full list forgets the guest who matters least. The
 * pointer is good until the next call. */
StoredGuest *guest_enter(Room *room, const NetPublicKey *key);

uint32_t guest_wins(const Member *member);

/* Whether the host's lock and removals let the key in. A locked room still admits its guests. */
bool guest_may_enter(const Room *room, const NetPublicKey *key, Error *error);
