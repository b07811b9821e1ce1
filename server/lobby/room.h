/* A room: one match after another on one table, and the people in it.
 *
 * The netcode library has the world, the seats and the connections. This is Carom's side of its
 * rooms and members: codes, names, and the queue for a seat. */
#pragma once

#include "base/token_bucket.h"
#include "game/netcode.h"
#include "server/lobby/storage_hooks.h"

typedef struct Room Room;

/* A player, someone who waits for a seat, or a spectator. */
typedef struct Member {
    NetMember *net;
    Room *room;
    struct Member *next; /* in the room, in the order of the queue */
    char name[NAME_SIZE];
    bool wants_seat;
    bool is_restored;      /* its place is from a checkpoint */
    uint32_t idle_seconds; /* for which others have waited, and it has not moved */
    TokenBucket chat, chat_refusals;
} Member;

/* What room_recorder.h keeps for a room. */
typedef struct RoomRecorder {
    const StorageHooks *storage;
    uint64_t recording;     /* 0 between matches */
    ReplaySegment *segment; /* owned, or NULL */
    Match before;           /* the last step */
    uint32_t unsaved_ticks;
} RoomRecorder;

struct Room {
    Room *next; /* on the server */
    NetRoom *net;
    const Table *table; /* borrowed */
    uint64_t id;        /* never used again, as a code is */
    uint64_t simulation_id;
    char code[ROOM_CODE_SIZE];
    bool is_private; /* found only by its code */
    RoomState state;
    uint32_t server_ticks; /* since it opened; they go on in a pause */
    RoomRecorder recorder;
    Member *members; /* owned */
    uint32_t member_count;
    Input last_inputs[MAX_SEATS];
    uint32_t moved_seats; /* a bit for each whose input has changed in the present second */
    bool roster_changed;
};

/* A room that goes on from this world, which it copies. The caller sets its code, its recorder's
 * storage and its simulation id. NULL on failure. */
Room *room_create(NetServer *server, const World *world, Error *error);

/* For a room with no members. */
void room_free(Room *room);

static inline const World *room_world(const Room *room)
{
    return net_room_state(room->net);
}

static inline uint32_t room_seat_count(const Room *room)
{
    return room->table->spec.seat_count;
}

static inline bool room_is_paused(const Room *room)
{
    return room->state == ROOM_RESTORED || room->state == ROOM_DRAINED;
}

/* Or NO_SEAT. */
static inline uint32_t member_seat(const Member *member)
{
    return net_member_info(member->net).slot;
}

static inline bool member_is_connected(const Member *member)
{
    return net_member_info(member->net).is_connected;
}

/* Whether it is waiting for a seat, and is there to take one. */
bool member_is_queueing(const Member *member);

/* NULL if a bot has the seat, or nobody. */
Member *room_player(const Room *room, uint32_t seat);

/* The same, but NULL too for a player whose joining has not yet reached the world. */
Member *room_joined_player(const Room *room, uint32_t seat);

/* With the players whose seats are being held. */
uint32_t room_player_count(const Room *room);
bool room_has_anyone_connected(const Room *room);
bool room_has_free_seat(const Room *room);

/* Pauses the room or lets it go on, as the state requires. */
void room_set_state(Room *room, RoomState state);

/* Makes Carom's side of a member that the library has put in the room. */
Member *room_add(Room *room, NetMember *net, const char *name, bool wants_seat);

/* Frees a member that the library has removed. */
void room_remove(Member *member);

/* Gives the free seats to the first in the queue. */
void room_seat_the_queue(Room *room);

/* Takes a player's seat for the queue, whose last the player becomes. */
void room_send_to_the_back(Member *player);
