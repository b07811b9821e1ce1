#include "server/lobby/broadcast.h"

#include "base/hash.h"
#include "base/time_units.h"
#include "proto/carom/invite.h"

static const Rate chat_rate = {.interval_us = 2 * SECOND_US, .burst = 5};

typedef struct EncodedMessage {
    uint8_t data[ToClient_size];
    size_t size;
} EncodedMessage;

static void encode(const ToClient *message, EncodedMessage *encoded)
{
    ByteWriter writer = BYTE_WRITER(encoded->data);
    protobuf_encode(ToClient_fields, message, &writer);
    encoded->size = writer.size;
}

void join_send(NetJoin *join, const ToClient *message)
{
    EncodedMessage encoded;
    encode(message, &encoded);
    net_join_send(join, encoded.data, encoded.size);
}

static void member_send(const Member *member, const ToClient *message)
{
    EncodedMessage encoded;
    encode(message, &encoded);
    net_member_send(member->net, encoded.data, encoded.size);
}

void room_send_to_all(const Room *room, const ToClient *message)
{
    for (const Member *member = room->members; member != NULL; member = member->next) {
        member_send(member, message);
    }
}

void member_send_notice(const Member *member, const char *text)
{
    ToClient message = {.which_kind = ToClient_chat_tag, .kind.chat.seat = NO_SEAT};
    text_copy(message.kind.chat.text, sizeof message.kind.chat.text, text);
    member_send(member, &message);
}

void room_pass_on_chat(Member *member, const char *text, int64_t now_us)
{
    NetMemberInfo info = net_member_info(member->net);
    ToClient message = {.which_kind = ToClient_chat_tag, .kind.chat.seat = info.slot};
    Chat *chat = &message.kind.chat;
    Error error = {"the limit is 5 lines at once, and then one every 2 seconds"};
    if (token_bucket_take(&member->chat, chat_rate, now_us) &&
        chat_parse(text, chat->text, &error)) {
        text_copy(chat->name, sizeof chat->name, member->name);
        chat->speaker = (uint32_t)hash_bytes(&info.key, sizeof info.key, member->room->id);
        for (const Member *each = member->room->members; each != NULL; each = each->next) {
            chat->is_own = each == member;
            member_send(each, &message);
        }
    } else if (token_bucket_take(&member->chat_refusals, chat_rate, now_us)) {
        fail(&error, "Not sent: %s", error.text);
        member_send_notice(member, error.text);
    }
}

void room_send_roster(Room *room)
{
    if (!room->roster_changed) {
        return;
    }
    room->roster_changed = false;
    ToClient message = {.which_kind = ToClient_roster_tag};
    Roster *roster = &message.kind.roster;
    roster->names_count = (pb_size_t)room_seat_count(room);
    roster->state = room->state;
    roster->spectators = room->member_count - room_player_count(room);
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        if (player != NULL) {
            text_copy(roster->names[seat], sizeof roster->names[seat], player->name);
        }
    }
    uint32_t queued = 0;
    for (const Member *member = room->members; member != NULL; member = member->next) {
        roster->queue_place = member_is_queueing(member) ? ++queued : 0;
        member_send(member, &message);
    }
}
