/* What can be seen of a room or a member from outside it. The texts are borrowed, and last until
 * the visit returns. */
#pragma once

#include "game/world.h"
#include "proto/carom/limits.h"

typedef struct RoomInfo {
    const char *code, *mode, *table;
    bool is_private;
    uint32_t seats;
    const char *names[MAX_SEATS]; /* NULL where no player has the seat */
    uint32_t scores[MAX_SEATS];
    Phase phase;
    uint32_t players, spectators;
    bool has_anyone_connected;
    uint32_t vacancies; /* the seats that quick match may fill */
    bool is_lone;       /* its one player would rather be in another's room */
    const char *server; /* that has it, seen from a fleet's front; otherwise NULL */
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
    bool came_to_watch;
    const char *server; /* as in RoomInfo */
} MemberInfo;

/* Neither may call whatever is being visited. */
typedef void RoomVisit(void *context, const RoomInfo *room);
typedef void MemberVisit(void *context, const MemberInfo *member);
