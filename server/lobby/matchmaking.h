/* The lobby: which room a newcomer goes to, and when rooms open and close. */
#pragma once

#include "server/lobby/room.h"
#include "server/lobby/server.h"

typedef struct Lobby {
    const ServerConfig *config;
    ServerStats *stats; /* borrowed */
    Room *rooms;        /* owned */
    uint32_t room_count;
    uint32_t random;
} Lobby;

/* Either a room, or why not. */
typedef struct Placement {
    Room *room;
    bool opened;
    bool resumed;    /* it takes over the place that its key had */
    bool may_change; /* the refusal, if the warden hears of the room */
    Reason reason;
    Error refusal;
} Placement;

/* Finds or opens the room that a join asks for. The caller must then add a guest to it. */
Placement lobby_place(Lobby *lobby, const Join *join);

/* Whether lobby_place could have chosen this room. */
bool lobby_room_suits(const Lobby *lobby, const Room *room, const Join *join);

/* NULL if there is none. */
Room *lobby_find_room(const Lobby *lobby, const char *code);

/* Takes over a room that has a guest, or is about to. */
void lobby_add(Lobby *lobby, Room *room);

/* Connected or not. NULL if the key has no place in any room. */
Guest *lobby_find_guest(const Lobby *lobby, const PublicKey *key);

/* Takes a guest out of its room, which closes with its last one. */
void lobby_remove(Lobby *lobby, Guest *guest);
