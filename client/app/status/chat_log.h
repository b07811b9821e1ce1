/* What has been said in a room, and whom the player would rather not hear. */
#pragma once

#include "proto/carom/messages.h"
#include "proto/protocol.h"

enum { CHAT_LINES = 32, MAX_CHAT_SENDERS = 64 };

/* A line with no name is news from the server, or from the game. */
typedef struct ChatLine {
    Chat chat;
    int64_t received_us;
} ChatLine;

typedef struct ChatSender {
    uint32_t id;
    char name[NAME_SIZE]; /* the latest */
    bool is_muted;
} ChatSender;

/* Zero is empty. */
typedef struct ChatLog {
    ChatLine lines[CHAT_LINES];
    uint32_t count; /* ever kept */
    ChatSender senders[MAX_CHAT_SENDERS];
    uint32_t sender_count;
} ChatLog;

/* A muted talker's line is dropped. */
void chat_log_add(ChatLog *log, const Chat *chat, int64_t now_us);

/* Age 0 is the newest, and those of the muted do not count. NULL past the oldest. */
const ChatLine *chat_log_line(const ChatLog *log, uint32_t age);
