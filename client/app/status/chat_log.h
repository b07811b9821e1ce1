/* A room's recent chat, and the senders whom the player has muted. */
#pragma once

#include "proto/carom/limits.h"
#include "proto/carom/messages.h"

enum { CHAT_LINES = 32, MAX_CHAT_SENDERS = 64 };

/* A line with no sender's name is a notice from the server or from the game. */
typedef struct ChatLine {
    Chat chat;
    int64_t received_us;
} ChatLine;

typedef struct ChatSender {
    uint32_t id;
    char name[NAME_SIZE]; /* the name that they last used */
    bool is_muted;
} ChatSender;

/* A zeroed ChatLog is empty. */
typedef struct ChatLog {
    ChatLine lines[CHAT_LINES];
    uint32_t count; /* of all the lines ever added */
    ChatSender senders[MAX_CHAT_SENDERS];
    uint32_t sender_count;
} ChatLog;

/* Adds a line, unless its sender is muted. */
void chat_log_add(ChatLog *log, const Chat *chat, int64_t now_us);

/* The line of this age, where 0 is the newest and muted senders' lines are skipped. NULL past the
 * oldest. */
const ChatLine *chat_log_line(const ChatLog *log, uint32_t age);
