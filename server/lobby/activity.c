#include "server/lobby/activity.h"

enum {
    /* In a new seat or world, the netcode plays a made-up input for up to a second and does not yet
     * call the player away. */
    UNSURE_TICKS = 3 * TICKS_PER_SECOND / 2,
    FIRST_MOVE_SECONDS = 3,
    ACTIVE_SECONDS = 10,
};

static void follow_player(Member *player, Input input, bool is_to_play)
{
    Activity *activity = &player->activity;
    bool is_sending = net_member_info(player->net).is_sending;
    bool is_sure = activity->seated_ticks >= UNSURE_TICKS;
    bool is_away = !is_sending || (activity->is_away && !is_sure);
    if (is_sure && !is_away && !activity->is_away && !input_equal(input, activity->last_input)) {
        activity->has_moved = true;
        activity->idle_ticks = 0;
    } else {
        activity->idle_ticks += is_to_play && !is_away;
    }
    player->room->roster_changed |= is_away != activity->is_away;
    activity->is_away = is_away;
    activity->last_input = input;
    activity->seated_ticks += !is_sure;
}

void activity_after_step(Room *room, const TickInputs *inputs)
{
    uint32_t turn = room->is_under_way ? match_progress(room_world(room)).turn : NO_SEAT;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        Member *player = room_player(room, seat);
        if (player != NULL) {
            follow_player(player, inputs->seats[seat],
                          room->is_under_way && (turn == NO_SEAT || turn == seat));
        }
    }
}

bool member_is_idle(const Member *member, uint32_t seconds)
{
    return seconds > 0 && member->activity.idle_ticks >= seconds * TICKS_PER_SECOND;
}

bool member_is_active(const Member *member)
{
    return member_is_present(member) &&
           !member_is_idle(member,
                           member->activity.has_moved ? ACTIVE_SECONDS : FIRST_MOVE_SECONDS);
}
