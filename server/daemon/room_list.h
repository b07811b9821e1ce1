/* The rooms that Agones has allocated to this server, and what has become of each. */
#pragma once

#include "proto/carom/limits.h"

#include <stdbool.h>
#include <stddef.h>

enum { MAX_LISTED_ROOMS = 1000, LISTED_VALUE_SIZE = 128 };

typedef struct ListedRoom {
    char value[LISTED_VALUE_SIZE]; /* as Agones lists it */
    char code[ROOM_CODE_SIZE];     /* `value` up to any dot; empty if that is no room code */
    int64_t listed_us;
    int64_t opened_us; /* 0 until it has been seen open */
    bool is_used;      /* so that it is over when it closes */
    bool is_over;      /* it only waits to be taken off the list */
    bool is_seen;      /* a mark for one pass over the list; false between them */
} ListedRoom;

/* A zeroed list is empty. */
typedef struct RoomList {
    ListedRoom rooms[MAX_LISTED_ROOMS];
    size_t count;
} RoomList;

/* To take in a new version of the list: note each of its values, and then sweep. */
void room_list_note(RoomList *list, const char *value, int64_t now_us);
void room_list_sweep(RoomList *list);

/* Whether a room with this code is allocated and not over, and so may open. */
bool room_list_allows(const RoomList *list, const char *code);
