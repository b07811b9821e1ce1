#include "server/lobby/pause.h"

enum {
    REQUEST_TICKS = 15 * TICKS_PER_SECOND,
    PUBLIC_PAUSE_TICKS = 2 * 60 * TICKS_PER_SECOND,
    PRIVATE_PAUSE_TICKS = 15 * 60 * TICKS_PER_SECOND,
};

bool pause_request(Member *member, bool wants_pause, Error *error)
{
    Room *room = member->room;
    if (wants_pause && !room->is_under_way) {
        return fail(error, "there is no match to pause");
    }
    if (wants_pause && member_seat(member) == NO_SEAT) {
        return fail(error, "only the players can pause a match");
    }
    member->wants_pause = wants_pause;
    room->pause_request_ticks = wants_pause ? REQUEST_TICKS : room->pause_request_ticks;
    return true;
}

static void end_pause(Room *room)
{
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->wants_pause = false;
    }
    room->pause_request_ticks = 0;
    room_set_pause(room, 0);
}

/* Someone who is on their way back still holds a pause, and does not keep one from beginning. */
static void count_requests(const Room *room, uint32_t *asking, uint32_t *playing_on)
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        *asking += player != NULL && player->wants_pause;
        *playing_on += player != NULL && !player->wants_pause && member_is_present(player);
    }
}

/* A seat changes hands only while the world moves. */
static bool is_seat_changing(const Room *room)
{
    bool is_changing = false;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        is_changing |= net_room_pending_change(room->net, seat) != NET_SLOT_UNCHANGED;
    }
    return is_changing;
}

void pause_before_tick(Room *room)
{
    if (room->pause_ticks == 0 && room->pause_request_ticks == 0) {
        return;
    }
    uint32_t asking = 0;
    uint32_t playing_on = 0;
    count_requests(room, &asking, &playing_on);
    uint32_t *ticks_left = room->pause_ticks > 0 ? &room->pause_ticks : &room->pause_request_ticks;
    if (asking == 0 || !room->is_under_way || is_seat_changing(room) || --*ticks_left == 0) {
        end_pause(room);
    } else if (room->pause_ticks == 0 && playing_on == 0) {
        room_set_pause(room, room->is_private ? PRIVATE_PAUSE_TICKS : PUBLIC_PAUSE_TICKS);
    }
}
