/* What a client knows of its connection and its room. */
#pragma once

#include "base/text.h"
#include "proto/carom/result.h"
#include "tables/catalog.h"

/* Texts from the server have been cleaned. */
typedef struct ClientStatus {
    NetPhase phase;
    NetError failure; /* why it ended; NET_OK if it left, or has what it asked for */
    Error error;
    bool awaits_restart; /* it is resuming because the server said that it was stopping */
    char server_name[NAME_SIZE];
    uint32_t rtt_ms;
    Policy policy; /* zeros until the server has told it */

    /* In a fleet: */
    bool is_finding; /* it is being found a room, while it is connecting or resuming */
    Finding finding;
    uint32_t moves;    /* to a room on another game server */
    Error move_reason; /* of the latest */

    /* Once it has been running: */
    const Table *table; /* a new one with each world, which may be at any update */
    Welcome room;
    Roster roster;                        /* `has_own` is set once one has come */
    TableName tables[MAX_CATALOG_TABLES]; /* the server's */
    uint32_t table_count;
    NetQuality qualities[MAX_SEATS]; /* zeros for a seat that has not been measured */
    uint32_t seat;                   /* or NO_SEAT */
    bool lost_place;  /* the last resume came too late, and it was admitted as a newcomer */
    uint64_t touches; /* confirmed hits from the client's own seat */
    NetClientStats stats;

    MatchResult result;    /* the latest in this room; it has no seats before the first */
    uint32_t result_count; /* of all that it has been told */
    bool is_result_saved;
    Saved saved; /* of that result */

    uint32_t lines_heard; /* the number of the room's latest line of chat */
    bool is_catching_up;  /* from a welcome to the next roster */
} ClientStatus;

/* NULL if the roster does not list that id. */
static inline const RoomMember *roster_find(const Roster *roster, uint32_t id)
{
    for (pb_size_t i = 0; i < roster->members_count; i++) {
        if (roster->members[i].id == id) {
            return &roster->members[i];
        }
    }
    return NULL;
}

static inline bool status_is_host(const ClientStatus *status)
{
    return status->roster.host != 0 && status->roster.host == status->roster.own.id;
}

/* As the host, as a moderator, or by a vote. */
static inline bool status_may_act_on(const ClientStatus *status, const RoomMember *other)
{
    return other->id != status->roster.own.id &&
           (status_is_host(status) || (!other->is_moderator && (status->roster.own.is_moderator ||
                                                                !status->room.is_private)));
}

/* Whether it has no seat and wants none, but could ask for one. */
static inline bool status_may_sit(const ClientStatus *status)
{
    return status->roster.has_own && !status->roster.own.wants_seat &&
           !status->roster.may_only_watch;
}

/* Whether the host can change the setup just now. */
static inline bool status_is_between_matches(const ClientStatus *status)
{
    return status->roster.has_own &&
           (status->roster.phase == ROOM_LOBBY || status->roster.phase == ROOM_RESULT);
}

static inline double stats_mean_lead(const NetClientStats *stats)
{
    return stats->inputs_sent > 0 ? (double)stats->lead_ticks / (double)stats->inputs_sent : 0;
}
