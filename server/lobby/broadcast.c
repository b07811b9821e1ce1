#include "server/lobby/broadcast.h"

#include "base/hash.h"
#include "netcode/server/stream.h"
#include "proto/carom/invite.h"

static const Rate chat_rate = {.interval_us = 2 * SECOND_US, .burst = 5};

void room_tell_all(Room *room, const ToClient *message)
{
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        guest_tell(guest, message);
    }
}

void guest_tell_notice(Guest *guest, const char *text)
{
    ToClient message = {.which_kind = ToClient_chat_tag, .kind.chat.seat = NO_SEAT};
    text_copy(message.kind.chat.text, sizeof message.kind.chat.text, text);
    guest_tell(guest, &message);
}

void room_pass_on_chat(Guest *guest, const char *text, int64_t now_us)
{
    ToClient message = {.which_kind = ToClient_chat_tag, .kind.chat.seat = guest->seat};
    Error error = {"the limit is 5 lines at once, and then one every 2 seconds"};
    if (token_bucket_take(&guest->chat, chat_rate, now_us) &&
        chat_parse(text, message.kind.chat.text, &error)) {
        text_copy(message.kind.chat.name, sizeof message.kind.chat.name, guest->name);
        message.kind.chat.speaker =
            (uint32_t)hash_bytes(guest_key(guest), sizeof(PublicKey), guest->room->id);
        for (Guest *each = guest->room->guests; each != NULL; each = each->next_in_room) {
            message.kind.chat.is_own = each == guest;
            guest_tell(each, &message);
        }
    } else if (token_bucket_take(&guest->chat_refusals, chat_rate, now_us)) {
        fail(&error, "Not sent: %s", error.text);
        guest_tell_notice(guest, error.text);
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
            histogram_add(&room->stats->round_trips, report->seats[seat].rtt_ms * MS_US);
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
