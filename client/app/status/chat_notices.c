#include "client/app/status/chat_notices.h"

static void announce(ChatLog *log, int64_t now_us, const char *who, const char *what)
{
    Chat notice = {.seat = NO_SEAT};
    text_format(notice.text, sizeof notice.text, "%s %s", who, what);
    chat_log_add(log, &notice, now_us);
}

void chat_notices_update(ChatNotices *notices, const ClientStatus *status, ChatLog *log,
                         int64_t now_us)
{
    if (status->stats.resumes > notices->resumes) {
        announce(log, now_us, "You are",
                 status->lost_place ? "back as a newcomer: the server no longer held your place"
                                    : "back");
    }
    for (uint32_t seat = 0; seat < notices->roster.names_count; seat++) {
        const char *old = notices->roster.names[seat];
        const char *new = status->roster.names[seat];
        if (strcmp(old, new) != 0 && old[0] != '\0') {
            announce(log, now_us, old, "gave up their seat");
        }
        if (strcmp(old, new) != 0 && new[0] != '\0') {
            announce(log, now_us, new, "took a seat");
        }
    }
    notices->roster = status->roster;
    notices->resumes = status->stats.resumes;
}
