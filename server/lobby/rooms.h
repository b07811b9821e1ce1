/* The server's state, and its list of rooms, for the files of this folder. */
#pragma once

#include "base/histogram.h"
#include "server/lobby/config.h"
#include "server/lobby/inquiries.h"
#include "server/lobby/room.h"

struct Server {
    ServerConfig config;
    NetServer *net;
    Room *rooms; /* owned; the newest first */
    uint32_t room_count;
    Inquiries inquiries;
    uint32_t random;
    Histogram round_trips;
    uint64_t malformed_messages;
    int64_t now_us;
    int64_t next_gathering_us; /* see quick_match_gather */
    bool is_draining;
};

/* NULL if no room has the code. */
Room *server_find_room(const Server *server, const char *code);

/* As catalog_find. The error lists the tables that there are. */
const Table *server_find_table(const Server *server, const char *mode, const char *name,
                               Error *error);

/* Opens a room that goes on from this world, which it copies. The caller must put a member in it,
 * or close it. NULL on failure. */
Room *server_open_room(Server *server, const World *world, const char *code, bool is_private,
                       Error *error);

/* Closes the room for good, if nobody is in it. */
void server_close_room_if_empty(Server *server, Room *room);
