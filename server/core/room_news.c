#include "server/core/room_news.h"

#include "server/core/stream.h"

void room_tell_all(Room *room, const ToClient *message)
{
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        guest_tell(guest, message);
    }
}

static void send_rosters(Room *room)
{
    ToClient message = {.which_kind = ToClient_roster_tag};
    Roster *roster = &message.kind.roster;
    roster->names_count = (pb_size_t)room_seat_count(room);
    roster->state = room->state;
    roster->spectators = room->guest_count - room_player_count(room);
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        if (room->seated[seat] != NULL) {
            text_copy(roster->names[seat], sizeof roster->names[seat], room->seated[seat]->name);
        }
    }
    uint32_t queued = 0;
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        roster->queue_place = guest_is_queueing(guest) ? ++queued : 0;
        guest_tell(guest, &message);
    }
}

static void send_link_reports(Room *room)
{
    ToClient message = {.which_kind = ToClient_links_tag};
    LinkReport *report = &message.kind.links;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        Guest *player = room->seated[seat];
        if (player != NULL && guest_is_connected(player)) {
            report->seats[seat] = link_gauge_read(&player->gauge, &player->channel,
                                                  link_rtt_ms(player->link, player->peer));
            report->seats_count = (pb_size_t)(seat + 1);
        }
    }
    room_tell_all(room, &message);
}

void room_publish(Room *room, int64_t now_us)
{
    if (room->roster_changed) {
        room->roster_changed = false;
        send_rosters(room);
    }
    if (room->beats % TICKS_PER_SECOND == 0) {
        send_link_reports(room);
    }
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        if (guest_is_connected(guest)) {
            stream_publish(guest, now_us);
        }
    }
}
