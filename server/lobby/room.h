/* A room: a group of people, in which matches come and go.
 *
 * The netcode library has the world, the seats and the connections. This is Carom's side of its
 * rooms and members. The world is a warm-up between matches, and is replaced for each match. */
#pragma once

#include "base/token_bucket.h"
#include "game/netcode.h"
#include "server/lobby/storage_hooks.h"

typedef struct Room Room;

/* What activity.h keeps for a member. */
typedef struct Activity {
    bool is_away;          /* its inputs have stopped, or its connection has */
    bool has_moved;        /* ever */
    uint32_t idle_ticks;   /* of its own play since it last moved */
    uint32_t seated_ticks; /* since it took its seat in the present world */
    Input last_input;
} Activity;

/* A player, someone who waits for a seat, or a spectator. */
typedef struct Member {
    NetMember *net;
    Room *room;
    struct Member *next; /* in the room, in the order of the queue */
    uint32_t id;         /* from 1, in order of arrival */
    NetPublicKey key;
    NetFingerprint fingerprint; /* of the key */
    char name[NAME_SIZE];

    /* As it asked when it joined. */
    bool came_to_watch, came_by_quick_match, is_always_ready;

    bool wants_seat, is_ready, wants_pause, is_typing;
    const Table *vote; /* or NULL */
    bool is_awaited;   /* its place is from a checkpoint, and it has not been back since */
    /* The server has been out of reach, so if it leaves, a fleet's front may have moved it. */
    bool is_excused;
    int64_t excused_us; /* when that was last so */
    Activity activity;
    uint32_t first_line; /* the number of the first line of chat that was said in its presence */
    uint32_t last_line;  /* the number of the last that it said, or 0 */
    bool is_moderator;
    uint32_t policy_version; /* the last of Server.policy_version that it was told of */

    /* What vote_out.h keeps. */
    uint32_t voted_out; /* a member's id, or 0 */
    int64_t vote_lapses_us;
    bool is_voted_out; /* and is removed when its match is over */

    TokenBucket chat, chat_refusals, refusals, seat_changes, votes_out;
} Member;

/* What room_recorder.h keeps for a room. */
typedef struct RoomRecorder {
    const StorageHooks *storage;
    uint64_t recording;     /* 0 between matches */
    ReplaySegment *segment; /* owned, or NULL */
    uint32_t segment_ticks; /* its count, for finding its next row without reading it */
    uint32_t unsaved_ticks;
} RoomRecorder;

typedef struct KeptLine {
    Chat chat;
    int64_t said_us;
} KeptLine;

/* What chat.h keeps for a room. */
typedef struct ChatHistory {
    KeptLine *lines; /* owned: the latest, the oldest first */
    uint32_t count;
    uint32_t stored_count; /* of the newest, which are those that checkpoints have */
    uint32_t lines_said;
    int64_t now_us; /* at the last tick */
} ChatHistory;

/* Whom a reserved room's seats are for. With no keys, they are for anyone. */
typedef struct PlayerList {
    NetFingerprint keys[MAX_SEATS];
    uint32_t count;
} PlayerList;

/* See reservation.h. */
typedef struct Reservation {
    char code[ROOM_CODE_SIZE];
    Setup setup;
    PlayerList players;
    int64_t expires_at; /* Unix time, or 0 for never */
} Reservation;

struct Room {
    Room *next; /* on the server */
    NetRoom *net;
    uint64_t id; /* never used again, as a code is */
    uint64_t simulation_id;
    char code[ROOM_CODE_SIZE];
    bool is_private;  /* found only by its code */
    bool is_reserved; /* by the operator; it is private, but has no host */
    PlayerList players;
    bool is_rated;
    RoomState state;
    uint32_t server_ticks; /* since it opened; they go on in a pause */

    Member *members; /* owned */
    uint32_t member_count;
    uint32_t arrivals; /* the latest member's id */
    uint32_t host;     /* a member's id, or 0 */
    bool is_locked;
    StoredGuest *guests; /* owned; see guest_list.h */
    uint32_t guest_count;
    ChatHistory chat;

    Setup setup;
    const Table *next_table; /* borrowed: the one that `setup` names */
    bool is_setup_new;       /* the world does not show it yet */
    uint32_t world_ticks;    /* `server_ticks` when the world was last replaced */

    MatchResult match;            /* the one that is under way, or else the last */
    bool is_under_way;            /* that match has begun, and has no result yet */
    uint32_t first_leaver;        /* its seat, or NO_SEAT */
    bool has_newcomer;            /* someone has taken a seat since its result */
    uint32_t pause_ticks;         /* the most that is left of an agreed pause; 0 in play */
    uint32_t pause_request_ticks; /* until a request that not all have joined lapses */

    RoomRecorder recorder;
    bool roster_changed;
    uint32_t next_roster_ticks; /* `server_ticks` before which none is sent */
};

/* A room that goes on from this world, which it copies. The caller sets its code, its setup, its
 * recorder's storage and its simulation id. NULL on failure. */
Room *room_create(NetServer *server, const World *world, Error *error);

/* For a room with no members. */
void room_free(Room *room);

/* Goes on with a copy of this world. Members keep the seats that its table has. */
void room_replace_world(Room *room, const World *world);

/* Makes the table, which is borrowed, that of the setup. */
void room_choose_table(Room *room, const Table *table);

static inline const World *room_world(const Room *room)
{
    return net_room_state(room->net);
}

static inline const Table *room_table(const Room *room)
{
    return room_world(room)->table;
}

static inline uint32_t room_seat_count(const Room *room)
{
    return room_table(room)->spec.seat_count;
}

RoomPhase room_phase(const Room *room);

/* Whether it stands still for a restart of the server. */
static inline bool room_is_suspended(const Room *room)
{
    return room->state == ROOM_RESTORED || room->state == ROOM_DRAINED;
}

static inline bool room_is_paused(const Room *room)
{
    return room_is_suspended(room) || room->pause_ticks > 0;
}

/* Each sets its value, and then pauses or resumes the world as the state and the pause together
 * require. */
void room_set_state(Room *room, RoomState state);
void room_set_pause(Room *room, uint32_t pause_ticks);

/* NO_SEAT for a member who has none. */
static inline uint32_t member_seat(const Member *member)
{
    return net_member_info(member->net).slot;
}

static inline bool member_is_connected(const Member *member)
{
    return net_member_info(member->net).is_connected;
}

static inline bool member_is_present(const Member *member)
{
    return member_is_connected(member) && !member->activity.is_away;
}

static inline bool member_is_ready(const Member *member)
{
    return member->is_ready || member->is_always_ready;
}

bool player_list_has(const PlayerList *players, const NetFingerprint *key);

static inline bool room_may_seat(const Room *room, const NetFingerprint *key)
{
    return room->players.count == 0 || player_list_has(&room->players, key);
}

/* How many more people must take a seat before a reserved room's match can start. */
uint32_t room_missing_players(const Room *room);

/* Whether it is waiting for a seat, and is there to take one. */
bool member_is_queueing(const Member *member);

/* The seat that it has or had in `Room.match`, or NO_SEAT. */
uint32_t member_match_seat(const Member *member);

/* NULL if a bot has the seat, or nobody. */
Member *room_player(const Room *room, uint32_t seat);

/* NULL if no member has the id. */
Member *room_find_member(const Room *room, uint32_t id);

/* With the players whose seats are being held. */
uint32_t room_player_count(const Room *room);
bool room_has_anyone_connected(const Room *room);
bool room_has_queue(const Room *room);

/* A bit for each seat that a person has left in `Room.match`, even if the world has yet to hear. */
uint32_t room_left_seats(const Room *room);

/* Makes Carom's side of a member that the library has put in the room. */
Member *room_add(Room *room, NetMember *net, const char *name, bool wants_seat);

/* Frees a member that the library has removed, or is about to move. If it was the host, whoever has
 * been there longest takes over. */
void room_remove(Member *member);

/* Makes the member the last in the queue. */
void room_move_to_the_back(Member *member);

/* Adds a line to the chat's history, which forgets its oldest if it is full. */
void room_keep_line(Room *room, const KeptLine *line, bool is_stored);
