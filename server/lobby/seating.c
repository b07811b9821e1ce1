#include "server/lobby/seating.h"

#include "game/mode.h"
#include "server/lobby/activity.h"
#include "server/lobby/audit.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/results.h"

static bool has_played(const MatchResult *match, const NetPublicKey *key)
{
    bool has = false;
    for (uint32_t seat = 0; key != NULL && seat < match->seats_count; seat++) {
        has |= memcmp(match->seats[seat].key.bytes, key->bytes, NET_KEY_SIZE) == 0;
    }
    return has;
}

uint32_t seating_free_seat(const Room *room, const NetPublicKey *key)
{
    if (!room->is_under_way) {
        return room_is_suspended(room) ? NO_SEAT : net_room_free_slot(room->net);
    }
    const World *world = room_world(room);
    bool is_open = world->table->spec.mode->join == NULL ? room_left_seats(room) == 0
                                                         : match_takes_latecomers(world);
    if (!is_open || room->state != ROOM_OPEN || has_played(&room->match, key)) {
        return NO_SEAT;
    }
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        if (net_room_slot_member(room->net, seat) == NULL &&
            !result_seat_is_person(&room->match.seats[seat])) {
            return seat;
        }
    }
    return NO_SEAT;
}

void seating_fill(Room *room)
{
    for (Member *member = room->members;
         member != NULL && net_room_free_slot(room->net) != NET_NO_SLOT; member = member->next) {
        uint32_t seat =
            member_is_queueing(member) ? seating_free_seat(room, &member->key) : NO_SEAT;
        if (seat != NO_SEAT) {
            net_member_place(member->net, room->net, seat);
            member->activity.seated_ticks = member->activity.idle_ticks = 0;
            room->roster_changed = true;
        }
    }
}

/* Takes a member's seat, if it has one, and makes it the last in the queue. */
static void seating_send_to_the_back(Member *member)
{
    if (member_seat(member) != NO_SEAT) {
        net_member_place(member->net, member->room->net, NET_NO_SLOT);
        results_note_leaver(member);
    }
    member->wants_pause = false;
    room_move_to_the_back(member);
}

void seating_sit_out(Member *member, const char *why)
{
    member->wants_seat = member->is_ready = false;
    member->vote = NULL;
    seating_send_to_the_back(member);
    if (why != NULL) {
        member_send_notice(member, why);
    }
}

void seating_rotate(Room *room)
{
    const MatchResult *match = &room->match;
    uint32_t last = NO_SEAT;
    for (uint32_t seat = 0; seat < match->seats_count; seat++) {
        if (result_seat_is_person(&match->seats[seat]) &&
            (last == NO_SEAT || result_seat_is_ahead(&match->seats[last], &match->seats[seat]))) {
            last = seat;
        }
    }
    /* If the loser has gone, their seat has made way already. One that is being held stays theirs.
     */
    Member *loser = last != NO_SEAT ? room_player(room, last) : NULL;
    bool is_only_winner = last == match->winner && room_seat_count(room) > 1;
    if (loser != NULL && member_match_seat(loser) == last && member_is_present(loser) &&
        !is_only_winner && room_has_queue(room)) {
        seating_send_to_the_back(loser);
    }
}

void seating_drop_idle(Member *player)
{
    audit_log(player, "idle", (LogField){0}, "was idle in room %s", player->room->code);
    if (player->room->is_private) {
        member_send_notice(player,
                           "You did not move, so your seat has gone to someone who was waiting");
        seating_send_to_the_back(player);
    } else {
        seating_sit_out(player, "You did not move, so you are watching now");
    }
}

void seating_replace_the_idle(Room *room, uint32_t idle_seconds)
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        Member *player = room_player(room, seat);
        /* A seat that is being held is not taken away. */
        if (player != NULL && member_is_present(player) && member_is_idle(player, idle_seconds) &&
            (room_has_queue(room) || (!room->is_private && room_player_count(room) > 1))) {
            seating_drop_idle(player);
            return;
        }
    }
}

void seating_drop_the_absent(Room *room, uint32_t idle_seconds)
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        Member *player = room_player(room, seat);
        if (player != NULL && !member_is_present(player)) {
            seating_send_to_the_back(player);
        } else if (player != NULL && member_is_idle(player, idle_seconds)) {
            seating_drop_idle(player);
        }
    }
}
