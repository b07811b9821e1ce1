/* A room: one match after another on one table, its seats, and those who watch. */
#pragma once

#include "netcode/server/authority.h"
#include "netcode/server/connection.h"
#include "server/lobby/room_recorder.h"
#include "server/lobby/server.h"

/* A seat changes this far ahead, so that even distant players predict it instead of rolling back.
 */
enum { SEAT_NOTICE_TICKS = 30 };
_Static_assert(SEAT_NOTICE_TICKS + MAX_BEHIND_TICKS <= MAX_SCHEDULE_TICKS, "it must fit a packet");

struct Room {
    Room *next;         /* on the server */
    ServerStats *stats; /* borrowed */
    uint64_t id;        /* for good, where a code is used again */
    uint64_t simulation_id;
    char code[ROOM_CODE_SIZE];
    bool is_private; /* found only by its code */
    RoomState state;
    uint32_t beats; /* ticks of the server, which go on in a pause */
    Authority authority;
    Journal journal;
    Guest *guests; /* borrowed */
    uint32_t guest_count;
    Guest *seated[MAX_SEATS];
    Input last_inputs[MAX_SEATS];
    Scheduled schedule[MAX_SEATS];
    bool will_interrupt; /* play, for a countdown */
    bool roster_changed;
};

Room *room_create(const ServerConfig *config, const char *code, bool is_private, const Table *table,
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

static inline bool room_is_paused(const Room *room)
{
    return room->state == ROOM_RESTORED || room->state == ROOM_DRAINED;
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

/* For a restored room: holds a seat for a guest, or with NULL for nobody. */
void room_restore_seat(Room *room, uint32_t seat, Guest *guest, bool is_joining);

/* Lets it finish the match that it is playing, and start no other. */
void room_drain(Room *room);

/* Plays one tick, unless it is paused. */
void room_step(Room *room);
