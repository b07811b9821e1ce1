/* Adds a notice to the chat when someone comes or goes, when the room gets another host or is
 * locked, and when this client reconnects. */
#pragma once

#include "client/app/status/chat_log.h"
#include "client/online/client.h"

/* The status at the last update, to compare with. It starts zeroed. */
typedef struct ChatNotices {
    Roster roster;
    uint64_t resumes;
    uint32_t moves;
} ChatNotices;

void chat_notices_update(ChatNotices *notices, const ClientStatus *status, ChatLog *log,
                         int64_t now_us);
