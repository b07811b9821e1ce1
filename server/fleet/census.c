#include "server/fleet/census.h"

#include "base/hash.h"
#include "base/memory.h"
#include "game/mode.h"
#include "proto/carom/invite.h"
#include "server/lobby/moderation.h"

enum { IPV4_BYTES = 4, IPV6_BYTES = 16, IPV6_NETWORK_BYTES = 8 };

static CensusRoom *append_room(Census *census, const RoomReport *report)
{
    census->rooms = must_grow(census->rooms, census->room_count, sizeof(CensusRoom));
    census->rooms[census->room_count] = (CensusRoom){*report, census->member_count};
    return &census->rooms[census->room_count++];
}

static MemberReport *append_member(Census *census, const MemberReport *report)
{
    census->members = must_grow(census->members, census->member_count, sizeof *report);
    census->members[census->member_count] = *report;
    return &census->members[census->member_count++];
}

static void take_room(void *context, const RoomInfo *info)
{
    RoomReport report = {.is_private = info->is_private,
                         .scores_count = (pb_size_t)info->seats,
                         .phase = info->phase,
                         .vacancies = info->vacancies,
                         .is_lone = info->is_lone};
    text_copy(report.code, sizeof report.code, info->code);
    text_copy(report.mode, sizeof report.mode, info->mode);
    text_copy(report.table, sizeof report.table, info->table);
    memcpy(report.scores, info->scores, sizeof report.scores);
    append_room(context, &report)->member_count = info->players + info->spectators;
}

static void take_member(void *context, const MemberInfo *info)
{
    MemberReport report = {.host.size =
                               info->address.family == NET_FAMILY_IPV6 ? IPV6_BYTES : IPV4_BYTES,
                           .port = info->address.port,
                           .seat = info->seat,
                           .rtt_ms = info->rtt_ms,
                           .came_to_watch = info->came_to_watch};
    memcpy(report.key, info->key.text, sizeof report.key);
    memcpy(report.host.bytes, info->address.host, report.host.size);
    text_copy(report.name, sizeof report.name, info->name);
    text_copy(report.transport, sizeof report.transport, info->is_connected ? info->transport : "");
    append_member(context, &report);
}

Census census_take(const Server *server)
{
    Census census = {0};
    server_each_room(server, take_room, &census);
    server_each_member(server, take_member, &census);
    for (uint32_t i = 1; i < census.room_count; i++) {
        const CensusRoom *before = &census.rooms[i - 1];
        census.rooms[i].first_member = before->first_member + before->member_count;
    }
    return census;
}

void census_clear(Census *census)
{
    free(census->rooms);
    free(census->members);
    free(census->code_hashes);
    free(census->member_hashes);
    free(census->vacant);
    *census = (Census){0};
}

void census_write(const Census *census, MessageList *report)
{
    for (uint32_t i = 0; i < census->room_count; i++) {
        const CensusRoom *room = &census->rooms[i];
        ToFront message = {ToFront_room_tag, .kind.room = room->report};
        message_list_add(report, ToFront_fields, &message);
        message.which_kind = ToFront_member_tag;
        for (uint32_t j = 0; j < room->member_count; j++) {
            message.kind.member = census->members[room->first_member + j];
            message_list_add(report, ToFront_fields, &message);
        }
    }
}

bool census_add_room(Census *census, const RoomReport *room)
{
    RoomReport *kept = &append_room(census, room)->report;
    text_clean(kept->mode, sizeof kept->mode, room->mode, sizeof kept->mode);
    text_clean(kept->table, sizeof kept->table, room->table, sizeof kept->table);
    return room_code_parse(room->code, kept->code, &(Error){0}) && room->phase <= PHASE_RESULT &&
           room->vacancies <= room->scores_count && census->room_count <= MAX_PLAYERS;
}

bool census_add_member(Census *census, const MemberReport *member)
{
    NetFingerprint key;
    if (census->room_count == 0 || census->member_count >= MAX_PLAYERS ||
        !net_fingerprint_parse(member->key, &key)) {
        return false;
    }
    CensusRoom *room = &census->rooms[census->room_count - 1];
    MemberReport *kept = append_member(census, member);
    room->member_count++;
    memcpy(kept->key, key.text, sizeof kept->key);
    text_clean(kept->name, sizeof kept->name, member->name, MAX_NAME_CHARACTERS);
    text_clean(kept->transport, sizeof kept->transport, member->transport, sizeof kept->transport);
    return member->seat == NO_SEAT || member->seat < room->report.scores_count;
}

static uint32_t hash_of(const char *text)
{
    return (uint32_t)hash_bytes(text, strlen(text), 0);
}

static NetAddress address_of(const MemberReport *member)
{
    NetAddress address = {member->host.size == IPV6_BYTES ? NET_FAMILY_IPV6 : NET_FAMILY_IPV4,
                          .port = (uint16_t)member->port};
    memcpy(address.host, member->host.bytes, member->host.size);
    return address;
}

uint32_t census_host_hash(NetAddress address)
{
    return (uint32_t)hash_bytes(address.host, IPV6_NETWORK_BYTES, address.family);
}

static void index_room(Census *census, CensusRoom *room, const RatingSource *ratings)
{
    bool is_vacant = room->table != NULL && room->report.vacancies > 0;
    for (uint32_t i = room->first_member; i < room->first_member + room->member_count; i++) {
        const MemberReport *member = &census->members[i];
        census->member_hashes[i] =
            (MemberHashes){hash_of(member->key), census_host_hash(address_of(member))};
        room->players += member->seat != NO_SEAT;
        room->connected += member->transport[0] != '\0';
        if (is_vacant && member->seat != NO_SEAT) {
            room->rating += rating_source_get(ratings, room->report.mode, member->key);
        }
    }
    room->rating /= (int32_t)max_int(room->players, 1);
    census->connected += room->connected;
    if (is_vacant) {
        census->vacant[census->vacant_count++] = (uint32_t)(room - census->rooms);
    }
}

void census_index(Census *census, const Catalog *catalog, const RatingSource *ratings)
{
    census->code_hashes = must_allocate(census->room_count, sizeof(uint32_t));
    census->vacant = must_allocate(census->room_count, sizeof(uint32_t));
    census->member_hashes = must_allocate(census->member_count, sizeof(MemberHashes));
    for (uint32_t i = 0; i < census->room_count; i++) {
        CensusRoom *room = &census->rooms[i];
        census->code_hashes[i] = hash_of(room->report.code);
        room->table =
            room->report.is_private ? NULL : catalog_find(catalog, "", room->report.table);
        index_room(census, room, ratings);
    }
}

CensusRoom *census_find_room(const Census *census, const char *code)
{
    uint32_t hash = hash_of(code);
    for (uint32_t i = 0; i < census->room_count; i++) {
        if (census->code_hashes[i] == hash && strcmp(census->rooms[i].report.code, code) == 0) {
            return &census->rooms[i];
        }
    }
    return NULL;
}

const MemberReport *census_find_member(const Census *census, const NetFingerprint *key)
{
    uint32_t hash = hash_of(key->text);
    for (uint32_t i = 0; i < census->member_count; i++) {
        if (census->member_hashes[i].key == hash &&
            strcmp(census->members[i].key, key->text) == 0) {
            return &census->members[i];
        }
    }
    return NULL;
}

CensusRoom *census_room_of(const Census *census, const MemberReport *member)
{
    CensusRoom *room = census->rooms;
    while (member >= census->members + room->first_member + room->member_count) {
        room++;
    }
    return room;
}

uint32_t census_count_host(const Census *census, uint32_t host_hash)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < census->member_count; i++) {
        count += census->member_hashes[i].host == host_hash;
    }
    return count;
}

RoomInfo census_room_info(const Census *census, const CensusRoom *room)
{
    const RoomReport *report = &room->report;
    RoomInfo info = {report->code,
                     report->mode,
                     report->table,
                     report->is_private,
                     report->scores_count,
                     .phase = (Phase)report->phase,
                     .players = room->players,
                     .spectators = room->member_count - room->players,
                     .has_anyone_connected = room->connected > 0,
                     .vacancies = report->vacancies,
                     .is_lone = report->is_lone};
    memcpy(info.scores, report->scores, sizeof info.scores);
    for (uint32_t i = 0; i < room->member_count; i++) {
        const MemberReport *member = &census->members[room->first_member + i];
        if (member->seat != NO_SEAT) {
            info.names[member->seat] = member->name;
        }
    }
    return info;
}

MemberInfo census_member_info(const CensusRoom *room, const MemberReport *member)
{
    bool is_connected = member->transport[0] != '\0';
    MemberInfo info = {member->name,
                       room->report.code,
                       .address = address_of(member),
                       .seat = member->seat,
                       .is_connected = is_connected,
                       .rtt_ms = member->rtt_ms,
                       .transport = is_connected ? member->transport : NULL,
                       .came_to_watch = member->came_to_watch};
    memcpy(info.key.text, member->key, sizeof info.key.text);
    return info;
}
