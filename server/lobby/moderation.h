/* What an operator can see of a server, and do to those on it. */
#pragma once

#include "game/view.h"
#include "server/lobby/server.h"

/* The texts in these are borrowed, and last until the server is next called. */
typedef struct RoomInfo {
    const char *code;
    bool is_private;
    const Table *table;
    const char *names[MAX_SEATS]; /* NULL where no player has the seat */
    uint32_t players, spectators;
    Scoreboard scoreboard;
} RoomInfo;

typedef struct MemberInfo {
    const char *name;
    const char *room;
    NetFingerprint key;
    NetAddress address; /* 0.0.0.0:0 for a restored place */
    uint32_t seat;      /* or NO_SEAT */
    bool is_connected;  /* or else its place is being held */
    uint32_t rtt_ms;
    const char *transport; /* NULL while it is not connected */
} MemberInfo;

/* The visitors may not call the server. */
void server_each_room(const Server *server, void (*visit)(void *context, const RoomInfo *room),
                      void *context);
void server_each_member(const Server *server,
                        void (*visit)(void *context, const MemberInfo *member), void *context);

bool server_has_room(const Server *server, const char *code);

/* Throws out those whom the policy does not admit, and tells each its error. Returns how many. */
uint32_t server_expel(Server *server, AccessPolicy access, NetError reason);

/* Abandons the room's match, if it has one, and throws everyone out. False if there is no such
 * room. */
bool server_close_room(Server *server, const char *code);

/* Call it when AccessPolicy.may_chat has changed, for the moderators to see. */
void server_note_mutes(Server *server);

/* To the member with this key, if there is one. The text must be a clean line of chat. */
void server_tell(Server *server, const NetFingerprint *key, const char *text);

/* To one room, or with NULL to all. The text must be a clean line of chat. Returns how many were
 * told. */
uint32_t server_say(Server *server, const char *room_code, const char *text);
