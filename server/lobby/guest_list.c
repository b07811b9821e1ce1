#include "server/lobby/guest_list.h"

#include "base/memory.h"

/* NULL if the key is not on the list. */
static const StoredGuest *guest_find(const Room *room, const NetPublicKey *key)
{
    for (uint32_t i = 0; i < room->guest_count; i++) {
        if (memcmp(room->guests[i].key.bytes, key->bytes, NET_KEY_SIZE) == 0) {
            return &room->guests[i];
        }
    }
    return NULL;
}

static uint32_t importance(const StoredGuest *guest)
{
    return guest->is_removed ? UINT32_MAX : guest->wins;
}

static void forget_least_important(Room *room)
{
    StoredGuest *least = room->guests;
    StoredGuest *end = room->guests + room->guest_count--;
    for (StoredGuest *guest = room->guests; guest < end; guest++) {
        least = importance(guest) < importance(least) ? guest : least;
    }
    memmove(least, least + 1, (size_t)(end - least - 1) * sizeof *least);
}

StoredGuest *guest_enter(Room *room, const NetPublicKey *key)
{
    const StoredGuest *known = guest_find(room, key);
    if (known != NULL) {
        return &room->guests[known - room->guests];
    }
    if (room->guest_count == MAX_GUESTS) {
        forget_least_important(room);
    }
    room->guests = must_grow(room->guests, room->guest_count, sizeof *room->guests);
    StoredGuest *guest = &room->guests[room->guest_count++];
    *guest = (StoredGuest){.key.size = NET_KEY_SIZE};
    memcpy(guest->key.bytes, key->bytes, NET_KEY_SIZE);
    return guest;
}

uint32_t guest_wins(const Member *member)
{
    const StoredGuest *guest = guest_find(member->room, &member->key);
    return guest != NULL ? guest->wins : 0;
}

bool guest_may_enter(const Room *room, const NetPublicKey *key, Error *error)
{
    const StoredGuest *guest = guest_find(room, key);
    if (guest != NULL) {
        return !guest->is_removed ||
               fail(error, room->host != 0 ? "the host has removed you from this room"
                                           : "you have been removed from this room");
    }
    return !room->is_locked || fail(error, "the host has locked this room");
}
