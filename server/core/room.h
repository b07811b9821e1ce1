/* A room: one match after another on one table, its seats, and those who watch. */
#pragma once

#include "server/core/authority.h"
#include "server/core/guest.h"

struct Room {
    Room *next; /* on the server */
    char code[ROOM_CODE_SIZE];
    bool is_private; /* found only by its code */
    Authority authority;
    Guest *guests; /* borrowed */
    uint32_t guest_count;
    Guest *seated[MAX_SEATS];
    Input last_inputs[MAX_SEATS];
    Scheduled schedule[MAX_SEATS];
    bool will_interrupt; /* play, for a countdown */
    bool roster_changed;
};

Room *room_create(const char *code, bool is_private, const Table *table,
                  const MatchSettings *settings);
void room_free(Room *room);

static inline const Table *room_table(const Room *room)
{
    return room->authority.world->table;
}

static inline Tick room_now(const Room *room)
{
    return authority_now(&room->authority);
}

static inline uint32_t room_seat_count(const Room *room)
{
    return room_table(room)->spec.seat_count;
}

/* Those whose seats are held included. */
uint32_t room_player_count(const Room *room);
bool room_has_anyone_connected(const Room *room);
bool room_has_free_seat(const Room *room);

/* Seats the guest if it wants that and can be, and sends it the world. */
void room_add(Room *room, Guest *guest);

/* Gives a guest the place of another, which is then out of the room. The match goes on as it was.
 */
void room_replace(Room *room, Guest *old, Guest *guest);

/* The seat goes to the first in the queue, or to a bot. */
void room_remove(Room *room, Guest *guest);

/* Plays one tick. */
void room_step(Room *room);
