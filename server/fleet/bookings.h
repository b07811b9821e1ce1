/* What the front has promised and no census shows yet: rooms that are about to open, and seats that
 * players are on their way to. It is how two who ask at once come to one room, and how three are
 * not sent to two seats. */
#pragma once

#include "server/fleet/directory.h"

enum { MAX_ALLOCATED_AT_ONCE = 250 };

/* An entry of a game server's list of rooms in Agones: the code, a dot, and a random part. With the
 * code alone, a room that is opened again could be taken off the list with its old entry. */
typedef struct ListValue {
    char text[ROOM_CODE_SIZE + 9];
} ListValue;

typedef struct Claim {
    NetFingerprint key;
    uint32_t host; /* from census_host_hash */
    int32_t rating;
    int64_t ends_us;
} Claim;

typedef enum BookingState {
    BOOKING_WANTED,
    BOOKING_ALLOCATING,
    BOOKING_ALLOCATED,
    BOOKING_OPEN, /* a census has the room, and only the claims are left */
} BookingState;

typedef struct Booking {
    char code[ROOM_CODE_SIZE];
    BookingState state;
    const Table *public_table; /* NULL for a private room */
    uint32_t opener_host;
    ListValue value;       /* once it is being allocated */
    NetFingerprint server; /* once it is allocated */
    /* Wanted, it lapses then unless someone asks again. Allocated, its server gives it back. */
    int64_t ends_us;
    Claim claims[MAX_SEATS];
    uint32_t claim_count;
} Booking;

/* Zeros are an empty list. The owner frees `items`. Adding or sweeping moves the bookings. */
typedef struct Bookings {
    Booking *items; /* the oldest first */
    uint32_t count, capacity;
} Bookings;

/* NULL if there is none. */
Booking *bookings_find(const Bookings *bookings, const char *code);
Booking *bookings_find_claim(const Bookings *bookings, const NetFingerprint *key);

/* Adds a booking in the wanted state, with no claims. */
Booking *bookings_add(Bookings *bookings, const char *code);

/* Adds a claim, if there is space, or renews the key's. */
void booking_claim(Booking *booking, const Claim *claim);
void booking_unclaim(Booking *booking, const NetFingerprint *key);

/* The claims of a host, and the rooms that it has had allocated and then left empty. */
uint32_t bookings_count_host(const Bookings *bookings, uint32_t host);

/* How many bookings up to this one, or with NULL of all, have no server yet. */
uint32_t bookings_waiting(const Bookings *bookings, const Booking *last);

/* For one allocation at a time. The first gives the values to add to a server's list, the oldest
 * wishes first; the second is for each value that the server has got; and the last makes the others
 * wanted again. */
uint32_t bookings_begin_allocation(Bookings *bookings, ListValue values[MAX_ALLOCATED_AT_ONCE]);
void bookings_grant(Bookings *bookings, const char *value, const GameServer *server,
                    int64_t begun_us);
void bookings_end_allocation(Bookings *bookings);

/* Ends what the server's new census shows to have come true. */
void bookings_take_census(Bookings *bookings, const GameServer *server);

/* Ends what has lapsed, and what was on a server that is lost or draining. */
void bookings_sweep(Bookings *bookings, const Directory *directory, int64_t now_us);
