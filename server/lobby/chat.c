#include "server/lobby/chat.h"

#include "base/hash.h"
#include "base/time_units.h"
#include "proto/carom/user_text.h"
#include "server/lobby/audit.h"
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

static bool may_chat(const Server *server, const Member *member, Error *error)
{
    const AccessPolicy *access = &server->config.access;
    if (server->config.live.is_chat_off) {
        return fail(error, "chat is turned off here");
    }
    if (member->is_voted_out) {
        return fail(error, "you have been voted out");
    }
    return access->may_chat == NULL ||
           access->may_chat(access->context, &member->fingerprint,
                            net_member_info(member->net).address, error);
}

void chat_say(const Server *server, Member *member, const char *text)
{
    Room *room = member->room;
    int64_t now_us = server->now_us;
    Chat line = {.seat = member_seat(member), .speaker = speaker_of(member)};
    Error error = {"the limit is 5 lines at once, and then one every 2 seconds"};
    if (!token_bucket_take(&member->chat, chat_rate, now_us) || !may_chat(server, member, &error) ||
        !chat_parse(text, line.text, &error)) {
        if (token_bucket_take(&member->chat_refusals, chat_rate, now_us)) {
            fail(&error, "Not sent: %s", error.text);
            member_send_notice(member, error.text);
        }
        return;
    }
    text_copy(line.name, sizeof line.name, member->name);
    member->last_line = line.number = ++room->chat.lines_said;
    room->roster_changed |= room->member_count > pb_arraysize(Roster, members);
    audit_chat(server, member, line.text);
    if (room->is_private) {
        room_keep_line(room, &(KeptLine){line, now_us}, server->config.live.chat_kept_s > 0);
    }
    for (const Member *each = room->members; each != NULL; each = each->next) {
        send_line(each, &line);
    }
}

void chat_catch_up(const Member *member)
{
    const ChatHistory *history = &member->room->chat;
    for (uint32_t i = 0; i < history->count; i++) {
        if (history->lines[i].chat.number >= member->first_line) {
            send_line(member, &history->lines[i].chat);
        }
    }
}

bool chat_expire(const Server *server, Room *room)
{
    ChatHistory *history = &room->chat;
    uint32_t before = history->stored_count;
    int64_t oldest_us = server->now_us - server->config.live.chat_kept_s * SECOND_US / 2;
    history->now_us = server->now_us;
    while (history->stored_count > 0 &&
           history->lines[history->count - history->stored_count].said_us <= oldest_us) {
        history->stored_count--;
    }
    return history->stored_count < before;
}
