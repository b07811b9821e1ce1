#include "client/app/status/chat_log.h"

#include "base/scalar.h"
#include "base/text.h"

static uint32_t index_of(const ChatLog *log, uint32_t id)
{
    uint32_t index = 0;
    while (index < log->sender_count && log->senders[index].id != id) {
        index++;
    }
    return index;
}

static bool is_muted(const ChatLog *log, const Chat *chat)
{
    uint32_t index = index_of(log, chat->speaker);
    return chat->name[0] != '\0' && index < log->sender_count && log->senders[index].is_muted;
}

/* Adds the sender to the list, or updates their name. A full list drops its oldest unmuted
 * sender. */
static void remember_sender(ChatLog *log, const Chat *chat)
{
    uint32_t index = index_of(log, chat->speaker);
    if (index == MAX_CHAT_SENDERS) {
        for (index = 0; index + 1 < MAX_CHAT_SENDERS && log->senders[index].is_muted;) {
            index++;
        }
        log->sender_count--;
        memmove(&log->senders[index], &log->senders[index + 1],
                (log->sender_count - index) * sizeof(ChatSender));
        index = log->sender_count;
    }
    if (index == log->sender_count) {
        log->senders[log->sender_count++] = (ChatSender){chat->speaker};
    }
    text_copy(log->senders[index].name, NAME_SIZE, chat->name);
}

void chat_log_add(ChatLog *log, const Chat *chat, int64_t now_us)
{
    if (chat->name[0] != '\0' && !chat->is_own) {
        remember_sender(log, chat);
    }
    if (!is_muted(log, chat)) {
        log->lines[log->count++ % CHAT_LINES] = (ChatLine){*chat, now_us};
    }
}

const ChatLine *chat_log_line(const ChatLog *log, uint32_t age)
{
    for (uint32_t back = 1; back <= min_int(log->count, CHAT_LINES); back++) {
        const ChatLine *line = &log->lines[(log->count - back) % CHAT_LINES];
        if (!is_muted(log, &line->chat) && age-- == 0) {
            return line;
        }
    }
    return NULL;
}
