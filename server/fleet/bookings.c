#include "server/fleet/bookings.h"

#include "base/memory.h"

#include <sodium.h>

Booking *bookings_find(const Bookings *bookings, const char *code)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        if (strcmp(bookings->items[i].code, code) == 0) {
            return &bookings->items[i];
        }
    }
    return NULL;
}

/* `claim_count` if the key has none. */
static uint32_t place_of(const Booking *booking, const NetFingerprint *key)
{
    uint32_t place = 0;
    while (place < booking->claim_count &&
           memcmp(&booking->claims[place].key, key, NET_FINGERPRINT_LENGTH) != 0) {
        place++;
    }
    return place;
}

Booking *bookings_find_claim(const Bookings *bookings, const NetFingerprint *key)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        if (place_of(&bookings->items[i], key) < bookings->items[i].claim_count) {
            return &bookings->items[i];
        }
    }
    return NULL;
}

Booking *bookings_add(Bookings *bookings, const char *code)
{
    if (bookings->count == bookings->capacity) {
        bookings->capacity = 2 * bookings->capacity + 16;
        bookings->items = must_have(realloc(bookings->items, bookings->capacity * sizeof(Booking)));
    }
    Booking *booking = &bookings->items[bookings->count++];
    *booking = (Booking){0};
    text_copy(booking->code, sizeof booking->code, code);
    return booking;
}

void booking_claim(Booking *booking, const Claim *claim)
{
    uint32_t place = place_of(booking, &claim->key);
    if (place < MAX_SEATS) {
        booking->claims[place] = *claim;
        booking->claim_count += place == booking->claim_count;
    }
}

void booking_unclaim(Booking *booking, const NetFingerprint *key)
{
    uint32_t place = place_of(booking, key);
    if (place < booking->claim_count) {
        booking->claims[place] = booking->claims[--booking->claim_count];
    }
}

uint32_t bookings_count_host(const Bookings *bookings, uint32_t host)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bookings->count; i++) {
        const Booking *booking = &bookings->items[i];
        count += booking->state == BOOKING_ALLOCATED && booking->claim_count == 0 &&
                 booking->opener_host == host;
        for (uint32_t j = 0; j < booking->claim_count; j++) {
            count += booking->claims[j].host == host;
        }
    }
    return count;
}

uint32_t bookings_waiting(const Bookings *bookings, const Booking *last)
{
    uint32_t end = last != NULL ? (uint32_t)(last - bookings->items) + 1 : bookings->count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < end; i++) {
        count += bookings->items[i].state < BOOKING_ALLOCATED;
    }
    return count;
}

uint32_t bookings_begin_allocation(Bookings *bookings, ListValue values[MAX_ALLOCATED_AT_ONCE])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bookings->count && count < MAX_ALLOCATED_AT_ONCE; i++) {
        Booking *booking = &bookings->items[i];
        if (booking->state == BOOKING_WANTED) {
            booking->state = BOOKING_ALLOCATING;
            text_format(booking->value.text, sizeof booking->value, "%s.%08x", booking->code,
                        randombytes_random());
            values[count++] = booking->value;
        }
    }
    return count;
}

void bookings_grant(Bookings *bookings, const char *value, const GameServer *server,
                    int64_t begun_us)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        Booking *booking = &bookings->items[i];
        if (booking->state == BOOKING_ALLOCATING && strcmp(booking->value.text, value) == 0) {
            booking->state = BOOKING_ALLOCATED;
            booking->server = server->listing.key;
            booking->ends_us = begun_us + server->state.claim_us;
        }
    }
}

void bookings_end_allocation(Bookings *bookings)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        if (bookings->items[i].state == BOOKING_ALLOCATING) {
            bookings->items[i].state = BOOKING_WANTED;
        }
    }
}

void bookings_take_census(Bookings *bookings, const GameServer *server)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        Booking *booking = &bookings->items[i];
        if (census_find_room(&server->census, booking->code) == NULL) {
            continue;
        }
        booking->state = BOOKING_OPEN;
        booking->server = server->listing.key;
        for (uint32_t j = booking->claim_count; j-- > 0;) {
            if (census_find_member(&server->census, &booking->claims[j].key) != NULL) {
                booking->claims[j] = booking->claims[--booking->claim_count];
            }
        }
    }
}

static bool is_over(const Booking *booking, const Directory *directory, int64_t now_us)
{
    if (booking->state < BOOKING_ALLOCATED) {
        return booking->state == BOOKING_WANTED && now_us >= booking->ends_us;
    }
    const GameServer *server = directory_find_key(directory, &booking->server);
    return server == NULL || server->is_lost || game_server_is_draining(server) ||
           (booking->state == BOOKING_OPEN ? booking->claim_count == 0
                                           : now_us >= booking->ends_us);
}

void bookings_sweep(Bookings *bookings, const Directory *directory, int64_t now_us)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bookings->count; i++) {
        Booking *booking = &bookings->items[i];
        for (uint32_t j = booking->claim_count; j-- > 0;) {
            if (now_us >= booking->claims[j].ends_us) {
                booking->claims[j] = booking->claims[--booking->claim_count];
            }
        }
        if (!is_over(booking, directory, now_us)) {
            bookings->items[kept++] = *booking;
        }
    }
    bookings->count = kept;
}
