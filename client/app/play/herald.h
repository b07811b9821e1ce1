/* Tells in the chat of what has changed in a room: who came and went, and a return after a break.
 */
#pragma once

#include "client/app/play/chat_log.h"
#include "client/core/client.h"

/* Zero has seen nothing. */
typedef struct Herald {
    Roster roster;
    uint64_t resumes;
} Herald;

void herald_update(Herald *herald, const ClientStatus *status, ChatLog *log, int64_t now_us);
