#include "server/lobby/rotation.h"

#include "base/log.h"
#include "server/lobby/broadcast.h"

/* A change of seats reaches the world this long after it is decided, as <carom/net.h> says. */
enum { SEAT_NOTICE_TICKS = TICKS_PER_SECOND / 2 };

static bool has_queue(const Room *room)
{
    const Member *member = room->members;
    while (member != NULL && !member_is_queueing(member)) {
        member = member->next;
    }
    return member != NULL;
}

/* A seat that is being held is not taken away. */
static bool is_present(const Member *player)
{
    NetMemberInfo info = net_member_info(player->net);
    return info.is_connected && info.is_sending;
}

/* The winner stays on, and the player in last place goes. */
static void replace_the_loser(Room *room)
{
    uint32_t played = 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        played |= (uint32_t)(room_joined_player(room, seat) != NULL) << seat;
    }
    Member *last = room_player(room, match_last_place(room_world(room), played));
    if (last != NULL && is_present(last)) {
        room_send_to_the_back(last);
    }
}

/* Once a second. Waiting for one's turn is not idling. */
static void replace_the_idle(Room *room, uint32_t idle_seconds)
{
    View view;
    view_of_world(room_world(room), &view);
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        Member *player = room_player(room, seat);
        bool is_to_play = view.scoreboard.turn == NO_SEAT || view.scoreboard.turn == seat;
        if (player != NULL && is_present(player) && is_to_play &&
            ++player->idle_seconds >= idle_seconds) {
            log_info("%s was idle in room %s", player->name, room->code);
            member_send_notice(
                player, "You did not move, so your seat has gone to someone who was waiting");
            room_send_to_the_back(player);
            return;
        }
    }
}

static void note_movement(Room *room, const TickInputs *inputs, uint32_t seat_count)
{
    for (uint32_t seat = 0; seat < seat_count; seat++) {
        room->moved_seats |= (uint32_t)!input_equal(inputs->seats[seat], room->last_inputs[seat])
                             << seat;
        room->last_inputs[seat] = inputs->seats[seat];
    }
    if (room->server_ticks % TICKS_PER_SECOND != 0) {
        return;
    }
    for (uint32_t seat = 0; seat < seat_count; seat++) {
        Member *player = room_player(room, seat);
        if (player != NULL && (room->moved_seats >> seat & 1) != 0) {
            player->idle_seconds = 0;
        }
    }
    room->moved_seats = 0;
}

void rotation_after_step(Room *room, const TickInputs *inputs, uint32_t idle_seconds)
{
    const Match *match = room_world(room)->match;
    note_movement(room, inputs, room_seat_count(room));
    if (room->state != ROOM_OPEN) {
        return;
    }
    /* Timed so that the newcomer sits down when the result has been seen, and before a rematch. */
    if (match->phase == PHASE_RESULT &&
        match->phase_ticks == LEAST_RESULT_TICKS - SEAT_NOTICE_TICKS - 1 && has_queue(room)) {
        replace_the_loser(room);
    } else if (match->phase == PHASE_PLAY && idle_seconds > 0 &&
               room->server_ticks % TICKS_PER_SECOND == 0 && has_queue(room)) {
        replace_the_idle(room, idle_seconds);
    }
}
