#include "server/lobby/room.h"

#include "base/memory.h"
#include "game/mode.h"

#include <assert.h>
#include <sodium.h>

/* The caller frees `state`. */
static NetStart start_from(const World *world)
{
    Bytes snapshot = world_save(world, must_allocate(world_snapshot_capacity(world), 1));
    return (NetStart){netcode_level(world->table), world->match->tick, snapshot.data, snapshot.size,
                      netcode_presence(world)};
}

Room *room_create(NetServer *server, const World *world, Error *error)
{
    NetStart start = start_from(world);
    NetFailure failure;
    NetRoom *net = net_room_create(server, &start, &failure);
    free((void *)start.state);
    if (net == NULL) {
        fail(error, "the room cannot open: %s", failure.text);
        return NULL;
    }
    Room *room = must_allocate(1, sizeof *room);
    room->net = net;
    room->first_leaver = NO_SEAT;
    randombytes_buf(&room->id, sizeof room->id);
    net_room_set_user(net, room);
    return room;
}

void room_free(Room *room)
{
    net_room_destroy(room->net);
    free(room->guests);
    free(room->chat.lines);
    free(room);
}

void room_replace_world(Room *room, const World *world)
{
    NetStart start = start_from(world);
    NetError error = net_room_restart(room->net, &start, NULL);
    free((void *)start.state);
    assert(error == NET_OK || error == NET_ERROR_OUT_OF_MEMORY);
    must_have(error == NET_OK ? room : NULL);
    room->world_ticks = room->server_ticks;
    room->roster_changed = true;
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->activity.seated_ticks = 0;
    }
}

void room_choose_table(Room *room, const Table *table)
{
    room->next_table = table;
    text_copy(room->setup.mode, sizeof room->setup.mode, table->spec.mode->name);
    text_copy(room->setup.table, sizeof room->setup.table, table->spec.name);
    room->roster_changed = true;
}

RoomPhase room_phase(const Room *room)
{
    const Match *match = room_world(room)->match;
    if (match->phase == PHASE_PLAY) {
        return room->is_under_way ? ROOM_MATCH : ROOM_LOBBY;
    }
    return match->phase == PHASE_COUNTDOWN ? ROOM_COUNTDOWN : ROOM_RESULT;
}

void room_set_state(Room *room, RoomState state)
{
    room->roster_changed |= room->state != state;
    room->state = state;
    net_room_set_paused(room->net, room_is_paused(room));
}

void room_set_pause(Room *room, uint32_t pause_ticks)
{
    room->roster_changed = true;
    room->pause_ticks = pause_ticks;
    net_room_set_paused(room->net, room_is_paused(room));
}

bool player_list_has(const PlayerList *players, const NetFingerprint *key)
{
    bool has = false;
    for (uint32_t i = 0; i < players->count; i++) {
        has |= strcmp(players->keys[i].text, key->text) == 0;
    }
    return has;
}

uint32_t room_missing_players(const Room *room)
{
    /* With no list, it still takes a rival who is a person, in a mode that has rivals. */
    int64_t needed = room->players.count > 0
                         ? min_int(room->players.count, room_seat_count(room))
                         : min_int(room_table(room)->spec.mode->least_players, 2);
    return room->is_reserved ? (uint32_t)max_int(needed - room_player_count(room), 0) : 0;
}

bool member_is_queueing(const Member *member)
{
    return member->wants_seat && member_seat(member) == NO_SEAT && member_is_present(member);
}

uint32_t member_match_seat(const Member *member)
{
    const MatchResult *match = &member->room->match;
    for (uint32_t seat = 0; seat < match->seats_count; seat++) {
        if (match->seats[seat].key.size == NET_KEY_SIZE &&
            memcmp(match->seats[seat].key.bytes, member->key.bytes, NET_KEY_SIZE) == 0) {
            return seat;
        }
    }
    return NO_SEAT;
}

Member *room_player(const Room *room, uint32_t seat)
{
    const NetMember *player = net_room_slot_member(room->net, seat);
    return player != NULL ? net_member_user(player) : NULL;
}

Member *room_find_member(const Room *room, uint32_t id)
{
    Member *member = room->members;
    while (member != NULL && member->id != id) {
        member = member->next;
    }
    return member;
}

uint32_t room_player_count(const Room *room)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        count += room_player(room, seat) != NULL;
    }
    return count;
}

static bool has_member(const Room *room, bool (*suits)(const Member *member))
{
    const Member *member = room->members;
    while (member != NULL && !suits(member)) {
        member = member->next;
    }
    return member != NULL;
}

bool room_has_anyone_connected(const Room *room)
{
    return has_member(room, member_is_connected);
}

bool room_has_queue(const Room *room)
{
    return has_member(room, member_is_queueing);
}

uint32_t room_left_seats(const Room *room)
{
    uint32_t seats = 0;
    for (uint32_t seat = 0; seat < room->match.seats_count; seat++) {
        const ResultSeat *entry = &room->match.seats[seat];
        bool is_leaving =
            room->is_under_way && result_seat_is_person(entry) && room_player(room, seat) == NULL;
        seats |= (uint32_t)(entry->has_left || is_leaving) << seat;
    }
    return seats;
}

/* The pointer that leads to a member, or with NULL the one at the end of the list. */
static Member **link_to(Room *room, const Member *member)
{
    Member **link = &room->members;
    while (*link != member) {
        link = &(*link)->next;
    }
    return link;
}

Member *room_add(Room *room, NetMember *net, const char *name, bool wants_seat)
{
    Member *member = must_allocate(1, sizeof *member);
    *member = (Member){.net = net,
                       .room = room,
                       .id = ++room->arrivals,
                       .key = net_member_info(net).key,
                       .wants_seat = wants_seat,
                       .first_line = room->chat.lines_said + 1};
    member->fingerprint = net_key_fingerprint(&member->key);
    text_copy(member->name, sizeof member->name, name);
    net_member_set_user(net, member);
    net_member_keep_place(net, wants_seat);
    *link_to(room, NULL) = member;
    room->member_count++;
    room->host =
        room->is_private && !room->is_reserved && room->host == 0 ? member->id : room->host;
    room->roster_changed = true;
    return member;
}

/* Of those who are connected, if anyone is. 0 for an empty room. */
static uint32_t longest_present(const Room *room)
{
    const Member *best = room->members;
    for (const Member *member = room->members; member != NULL; member = member->next) {
        bool is_alike = member_is_connected(member) == member_is_connected(best);
        best = (is_alike ? member->id < best->id : member_is_connected(member)) ? member : best;
    }
    return best != NULL ? best->id : 0;
}

void room_remove(Member *member)
{
    Room *room = member->room;
    *link_to(room, member) = member->next;
    room->member_count--;
    room->host = room->host == member->id ? longest_present(room) : room->host;
    room->roster_changed = true;
    free(member);
}

void room_move_to_the_back(Member *member)
{
    *link_to(member->room, member) = member->next;
    member->next = NULL;
    *link_to(member->room, NULL) = member;
    member->room->roster_changed = true;
}

void room_keep_line(Room *room, const KeptLine *line, bool is_stored)
{
    ChatHistory *history = &room->chat;
    if (history->count == pb_arraysize(StoredLobby, chat)) {
        memmove(history->lines, history->lines + 1, --history->count * sizeof *line);
    }
    history->lines = must_grow(history->lines, history->count, sizeof *line);
    history->lines[history->count++] = *line;
    history->stored_count =
        is_stored ? (uint32_t)min_int(history->stored_count + 1, history->count) : 0;
}
