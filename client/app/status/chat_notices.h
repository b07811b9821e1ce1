/* Tells in the chat of what has changed in a room: who came and went, and a return after a break.
 */
#pragma once

#include "client/app/status/chat_log.h"
#include "client/online/client.h"

/* Zero has seen nothing. */
typedef struct ChatNotices {
    Roster roster;
    uint64_t resumes;
} ChatNotices;

void chat_notices_update(ChatNotices *notices, const ClientStatus *status, ChatLog *log,
                         int64_t now_us);
