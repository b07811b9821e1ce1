/* A game server's rooms and members at one moment: taken there, and searched at the front. */
#pragma once

#include "server/fleet/message_list.h"
#include "server/lobby/server.h"

typedef struct CensusRoom {
    RoomReport report;
    uint32_t first_member, member_count;
    /* Set by census_index. */
    uint32_t players, connected;
    const Table *table; /* of a public room, if the front has it too; otherwise NULL */
    int32_t rating;     /* its players' mean, if it has vacancies */
} CensusRoom;

/* Searches run through these, which are small, and not through the members. */
typedef struct MemberHashes {
    uint32_t key, host;
} MemberHashes;

/* Zeros are an empty census. It owns its arrays. */
typedef struct Census {
    CensusRoom *rooms;
    MemberReport *members; /* room by room */
    uint32_t room_count, member_count;
    /* Set by census_index. */
    uint32_t connected;
    uint32_t *code_hashes;       /* one for each room */
    MemberHashes *member_hashes; /* and for each member */
    uint32_t *vacant;            /* the numbers of the rooms that have vacancies */
    uint32_t vacant_count;
} Census;

/* Roughly, for matchmaking. Without `get`, all ratings are equal. */
typedef struct RatingSource {
    void *context;
    int32_t (*get)(void *context, const char *mode, const char *fingerprint);
} RatingSource;

static inline int32_t rating_source_get(const RatingSource *source, const char *mode,
                                        const char *fingerprint)
{
    return source->get != NULL ? source->get(source->context, mode, fingerprint) : 0;
}

Census census_take(const Server *server);
void census_clear(Census *census);

/* As messages of a report. */
void census_write(const Census *census, MessageList *report);

/* For reading a report. They clean its texts, and return false for what no game server sends. */
bool census_add_room(Census *census, const RoomReport *room);
bool census_add_member(Census *census, const MemberReport *member);

/* Makes a whole census ready for the functions below. */
void census_index(Census *census, const Catalog *catalog, const RatingSource *ratings);

/* Each returns NULL if there is none. */
CensusRoom *census_find_room(const Census *census, const char *code);
const MemberReport *census_find_member(const Census *census, const NetFingerprint *key);

CensusRoom *census_room_of(const Census *census, const MemberReport *member);

/* Equal for addresses that the limits count as one. */
uint32_t census_host_hash(NetAddress address);
uint32_t census_count_host(const Census *census, uint32_t host_hash);

/* These borrow from the census. */
RoomInfo census_room_info(const Census *census, const CensusRoom *room);
MemberInfo census_member_info(const CensusRoom *room, const MemberReport *member);
