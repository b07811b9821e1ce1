#include "server/lobby/quick_match.h"

#include "game/mode.h"
#include "server/lobby/activity.h"
#include "server/lobby/audit.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/guest_list.h"
#include "server/lobby/names.h"
#include "server/lobby/results.h"
#include "server/lobby/seating.h"

#include <stdlib.h>

/* Someone who has not moved at all in this much play gives way to someone who has. */
enum { NO_SHOW_SECONDS = 5 };

bool quick_match_wants(const Catalog *catalog, const Table *table, const Join *join)
{
    /* A player who names nothing gets the first mode, and a spectator any. */
    const char *mode = join->mode;
    if (mode[0] == '\0' && join->table[0] == '\0' && !join->spectate) {
        mode = catalog->tables[0]->spec.mode->name;
    }
    return table_matches(&table->spec, mode, join->table);
}

bool quick_match_suits(const Server *server, const Room *room, const Join *join)
{
    return !room->is_private && quick_match_wants(server->config.catalog, room_table(room), join);
}

Room *quick_match_busiest(const Server *server, const Join *join, const NetPublicKey *key)
{
    Room *best = NULL;
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        if (quick_match_suits(server, room, join) && room_has_anyone_connected(room) &&
            guest_may_enter(room, key, &(Error){0}) &&
            (best == NULL || room_player_count(room) >= room_player_count(best))) {
            best = room;
        }
    }
    return best;
}

static int32_t rating_of(const Server *server, const Room *room, const NetPublicKey *key)
{
    const StorageHooks *storage = &server->config.storage;
    return storage->rating != NULL
               ? storage->rating(storage->context, room_table(room)->spec.mode->name, key)
               : 0;
}

/* How far the key's rating is from the mean of the room's active players, in steps. -1 if the room
 * has none. */
static int32_t distance_to(const Server *server, const Room *room, const NetPublicKey *key)
{
    int32_t sum = 0;
    int32_t count = 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        if (player != NULL && member_is_active(player) &&
            memcmp(&player->key, key, sizeof *key) != 0) {
            sum += rating_of(server, room, &player->key);
            count++;
        }
    }
    return count > 0 ? abs(sum / count - rating_of(server, room, key)) / RATING_STEP : -1;
}

bool quick_match_has_seat(const Room *room, const NetPublicKey *key)
{
    return room->state == ROOM_OPEN && seating_free_seat(room, key) != NO_SEAT &&
           !room_has_queue(room) && guest_may_enter(room, key, &(Error){0});
}

uint32_t quick_match_vacancies(const Room *room)
{
    bool has_active_player = false;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        has_active_player |= player != NULL && member_is_active(player);
    }
    bool is_open = !room->is_private && has_active_player && room->state == ROOM_OPEN &&
                   !room_has_queue(room) && seating_free_seat(room, NULL) != NO_SEAT;
    return is_open ? room_seat_count(room) - room_player_count(room) : 0;
}

/* Of equal rooms, the oldest. `own` is left out, and may be NULL. */
static Room *nearest_room(const Server *server, const Join *join, const NetPublicKey *key,
                          const Room *own)
{
    Room *best = NULL;
    int32_t least = INT32_MAX;
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        int32_t distance =
            room != own && quick_match_has_seat(room, key) && quick_match_suits(server, room, join)
                ? distance_to(server, room, key)
                : -1;
        if (distance >= 0 &&
            (best == NULL || distance < least ||
             (distance == least && room_player_count(room) >= room_player_count(best)))) {
            best = room;
            least = distance;
        }
    }
    return best;
}

Room *quick_match_find(const Server *server, const Join *join, const NetPublicKey *key)
{
    Room *best = nearest_room(server, join, key, NULL);
    if (server->room_count < server->config.live.max_rooms) {
        return best;
    }
    for (Room *room = server->rooms; best == NULL && room != NULL; room = room->next) {
        best =
            quick_match_suits(server, room, join) && quick_match_has_seat(room, key) ? room : NULL;
    }
    return best;
}

/* The room's only player, if they came by quick match and are playing on with no rival. */
static Member *lone_player(const Room *room)
{
    if (room->is_private || room->state != ROOM_OPEN || room_player_count(room) != 1 ||
        room_table(room)->spec.mode->least_players == 1 || room_phase(room) == ROOM_RESULT ||
        (room->is_under_way && room_left_seats(room) != 0)) {
        return NULL;
    }
    Member *player = room->members;
    while (member_seat(player) == NO_SEAT) {
        player = player->next;
    }
    return player->came_by_quick_match && player->activity.has_moved && member_is_active(player)
               ? player
               : NULL;
}

/* A room that has removed someone might be offered to them again and again. */
bool quick_match_is_lone(const Room *room)
{
    bool has_removed = false;
    for (uint32_t i = 0; i < room->guest_count; i++) {
        has_removed |= room->guests[i].is_removed;
    }
    return !has_removed && room->member_count == 1 && lone_player(room) != NULL;
}

static void move(Server *server, Member *old, Room *room)
{
    Room *former = old->room;
    const Member before = *old;
    audit_log(old, "move", (LogField){"to", room->code}, "moves from room %s to room %s",
              former->code, room->code);
    results_abandon(former);
    ToClient welcome = welcome_to(room, &server->config);
    member_send(old, &welcome);
    room_remove(old);
    net_member_place(before.net, room->net, seating_free_seat(room, &before.key));

    char name[NAME_SIZE];
    room_choose_name(room, &before.key, before.name, name);
    Member *member = room_add(room, before.net, name, true);
    member->came_by_quick_match = true;
    member->is_moderator = before.is_moderator;
    member->policy_version = before.policy_version;
    member->is_always_ready = before.is_always_ready;
    member->activity.has_moved = true;
    room->has_newcomer |= room_phase(room) == ROOM_RESULT;
    guest_enter(room, &member->key);
    member_send_notice(member, "Someone was waiting for a rival, so you have joined them");
    server_close_room_if_empty(server, former);
}

/* Frees the seat of someone who has never moved, in a room whose other player has. */
static void drop_a_no_show(const Server *server, const Join *join, const NetPublicKey *key)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
            Member *player = room_player(room, seat);
            if (player != NULL && !player->activity.has_moved && member_is_present(player) &&
                member_is_idle(player, NO_SHOW_SECONDS) && quick_match_suits(server, room, join) &&
                distance_to(server, room, key) >= 0) {
                seating_drop_idle(player);
                return;
            }
        }
    }
}

void quick_match_gather(Server *server)
{
    for (Room *room = server->rooms, *next; room != NULL; room = next) {
        next = room->next;
        Member *player = lone_player(room);
        if (player == NULL) {
            continue;
        }
        Join join = {0};
        text_copy(join.table, sizeof join.table, room_table(room)->spec.name);
        Room *other = nearest_room(server, &join, &player->key, room);
        if (other != NULL) {
            move(server, player, other);
        } else if (server->config.live.idle_seconds > 0) {
            drop_a_no_show(server, &join, &player->key);
        }
    }
}
