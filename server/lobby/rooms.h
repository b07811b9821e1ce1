/* The server's state, and its list of rooms, for the files of this folder. */
#pragma once

#include "base/histogram.h"
#include "server/lobby/config.h"
#include "server/lobby/inquiries.h"
#include "server/lobby/room.h"
#include "server/lobby/ticket.h"

struct Server {
    ServerConfig config;
    NetServer *net;
    Room *rooms; /* owned; the newest first */
    uint32_t room_count;
    Reservation *reservations; /* owned */
    uint32_t reservation_count;
    uint32_t policy_version; /* counts the changes of the configuration */
    uint32_t tables_version; /* its value when the catalog last changed */
    uint32_t chat_version;   /* when the chat's rules did */
    uint32_t motd_version;   /* and when the message of the day did */
    bool has_uninformed;     /* some member may not have been told of the last change */
    Inquiries inquiries;
    TicketKey ticket_key; /* with `needs_tickets`; nobody knows it at first */
    uint32_t random;
    Histogram round_trips;
    uint64_t malformed_messages;
    int64_t now_us;
    int64_t next_upkeep_us; /* of the work that is done once a second */
    bool is_draining;
};

/* NULL if no room has the code. */
Room *server_find_room(const Server *server, const char *code);

/* NULL if the code is not reserved. */
Reservation *server_find_reservation(const Server *server, const char *code);

/* As catalog_find. The error lists the tables that there are. */
const Table *server_find_table(const Server *server, const char *mode, const char *name,
                               Error *error);

/* Opens a room that goes on from this world, which it copies. The caller must put a member in it,
 * or close it. NULL on failure. */
Room *server_open_room(Server *server, const World *world, const char *code, bool is_private,
                       Error *error);

/* Makes a room that has just been opened a reserved one. */
void server_mark_reserved(const Server *server, Room *room, const PlayerList *players);

/* Closes the room for good, if nobody is in it. */
void server_close_room_if_empty(Server *server, Room *room);

/* Abandons the room's match, if it has one, and throws everyone out, which closes it. */
void server_empty_room(Room *room, NetError reason, const char *text);
