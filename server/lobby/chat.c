#include "server/lobby/chat.h"

#include "base/hash.h"
#include "base/time_units.h"
#include "proto/carom/invite.h"
#include "server/lobby/broadcast.h"

static const Rate chat_rate = {.interval_us = 2 * SECOND_US, .burst = 5};

static uint32_t speaker_of(const Member *member)
{
    return (uint32_t)hash_bytes(&member->key, sizeof member->key, member->room->id);
}

static void send_line(const Member *member, const Chat *line)
{
    ToClient message = {.which_kind = ToClient_chat_tag, .kind.chat = *line};
    message.kind.chat.is_own = line->speaker == speaker_of(member);
    member_send(member, &message);
}

void chat_say(Member *member, const char *text, int64_t now_us)
{
    Room *room = member->room;
    Chat line = {.seat = member_seat(member), .speaker = speaker_of(member)};
    Error error = {"the limit is 5 lines at once, and then one every 2 seconds"};
    if (!token_bucket_take(&member->chat, chat_rate, now_us) ||
        !chat_parse(text, line.text, &error)) {
        if (token_bucket_take(&member->chat_refusals, chat_rate, now_us)) {
            fail(&error, "Not sent: %s", error.text);
            member_send_notice(member, error.text);
        }
        return;
    }
    text_copy(line.name, sizeof line.name, member->name);
    line.number = ++room->chat.lines_said;
    if (room->is_private) {
        room_keep_line(room, &line);
    }
    for (const Member *each = room->members; each != NULL; each = each->next) {
        send_line(each, &line);
    }
}

void chat_catch_up(const Member *member)
{
    const ChatHistory *history = &member->room->chat;
    for (uint32_t i = 0; i < history->count; i++) {
        if (history->lines[i].number >= member->first_line) {
            send_line(member, &history->lines[i]);
        }
    }
}
