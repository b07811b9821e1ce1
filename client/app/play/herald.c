#include "client/app/play/herald.h"

static void announce(ChatLog *log, int64_t now_us, const char *who, const char *what)
{
    Chat news = {.seat = NO_SEAT};
    text_format(news.text, sizeof news.text, "%s %s", who, what);
    chat_log_add(log, &news, now_us);
}

void herald_update(Herald *herald, const ClientStatus *status, ChatLog *log, int64_t now_us)
{
    if (status->stats.resumes > herald->resumes) {
        announce(log, now_us, "You are",
                 status->lost_place ? "back as a newcomer: the server no longer held your place"
                                    : "back");
    }
    for (uint32_t seat = 0; seat < herald->roster.names_count; seat++) {
        const char *old = herald->roster.names[seat];
        const char *new = status->roster.names[seat];
        if (strcmp(old, new) != 0 && old[0] != '\0') {
            announce(log, now_us, old, "gave up their seat");
        }
        if (strcmp(old, new) != 0 && new[0] != '\0') {
            announce(log, now_us, new, "took a seat");
        }
    }
    herald->roster = status->roster;
    herald->resumes = status->stats.resumes;
}
