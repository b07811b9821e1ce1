#include "server/lobby/rotation.h"

#include "base/log.h"
#include "game/match.h"
#include "server/lobby/broadcast.h"

static bool has_queue(const Room *room)
{
    const Guest *guest = room->guests;
    while (guest != NULL && !guest_is_queueing(guest)) {
        guest = guest->next_in_room;
    }
    return guest != NULL;
}

/* A seat that is being held is not taken away. */
static bool is_present(const Guest *player)
{
    return guest_is_connected(player) && !input_queue_is_dry(&player->inputs);
}

static void send_to_the_back(Room *room, Guest *player)
{
    room_remove(room, player);
    room_add(room, player);
}

/* The winner stays on, and the player in last place goes. */
static void replace_the_loser(Room *room)
{
    uint32_t played = 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        bool has_played =
            room->seated[seat] != NULL && room->schedule[seat].command == SEAT_NO_COMMAND;
        played |= (uint32_t)has_played << seat;
    }
    uint32_t last = match_last_place(room->authority.world, played);
    if (last != NO_SEAT && is_present(room->seated[last])) {
        send_to_the_back(room, room->seated[last]);
    }
}

/* Once a second. Waiting for one's turn is not idling. */
static void replace_the_idle(Room *room, uint32_t idle_seconds)
{
    View view;
    view_of_world(room->authority.world, &view);
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        Guest *player = room->seated[seat];
        bool is_to_play = view.scoreboard.turn == NO_SEAT || view.scoreboard.turn == seat;
        if (player != NULL && is_present(player) && is_to_play &&
            ++player->idle_seconds >= idle_seconds) {
            log_info("%s was idle in room %s", player->name, room->code);
            guest_tell_notice(player,
                              "You did not move, so your seat has gone to someone who was waiting");
            send_to_the_back(room, player);
            return;
        }
    }
}

void rotation_tend(Room *room, uint32_t idle_seconds)
{
    const Match *match = room->authority.world->match;
    if (room->state != ROOM_OPEN) {
        return;
    }
    /* Timed so that the newcomer sits down when the result has been seen, and before a rematch. */
    if (match->phase == PHASE_RESULT &&
        match->phase_ticks == LEAST_RESULT_TICKS - SEAT_NOTICE_TICKS - 1 && has_queue(room)) {
        replace_the_loser(room);
    } else if (match->phase == PHASE_PLAY && idle_seconds > 0 &&
               room->beats % TICKS_PER_SECOND == 0 && has_queue(room)) {
        replace_the_idle(room, idle_seconds);
    }
}
