#include "client/app/status/chat_notices.h"

#include <ctype.h>

static void announce(ChatLog *log, int64_t now_us, const char *who, const char *what)
{
    Chat notice = {.seat = NO_SEAT};
    text_format(notice.text, sizeof notice.text, "%s %s", who, what);
    chat_log_add(log, &notice, now_us);
}

/* In a crowd that the roster cannot list whole, nobody can be told to have come or gone. */
static void announce_members(const Roster *old, const Roster *new, ChatLog *log, int64_t now_us)
{
    bool is_whole =
        old->member_count == old->members_count && new->member_count == new->members_count;
    for (const RoomMember *was = old->members; was < old->members + old->members_count; was++) {
        if (is_whole && roster_find(new, was->id) == NULL) {
            announce(log, now_us, was->name, "left");
        }
    }
    for (const RoomMember *is = new->members; is < new->members + new->members_count; is++) {
        const RoomMember *was = roster_find(old, is->id);
        if (was == NULL && is_whole) {
            announce(log, now_us, is->name, is->wants_seat ? "joined" : "is watching");
        } else if (was != NULL && was->wants_seat != is->wants_seat && is->id != new->own.id) {
            announce(log, now_us, is->name, is->wants_seat ? "is playing" : "sits out");
        }
        if (is->id == new->host &&new->host != old->host) {
            announce(log, now_us, is->name, "is now the host");
        }
    }
}

void chat_notices_update(ChatNotices *notices, const ClientStatus *status, ChatLog *log,
                         int64_t now_us)
{
    if (status->stats.resumes > notices->resumes) {
        announce(log, now_us, "You are",
                 status->lost_place ? "back as a newcomer: the server no longer held your place"
                                    : "back");
    }
    if (status->moves > notices->moves) {
        Chat notice = {.seat = NO_SEAT};
        text_copy(notice.text, sizeof notice.text, status->move_reason.text);
        notice.text[0] = (char)toupper((unsigned char)notice.text[0]);
        chat_log_add(log, &notice, now_us);
    }
    const Roster *old = &notices->roster;
    if (old->has_own && status->roster.has_own && old->own.id == status->roster.own.id) {
        announce_members(old, &status->roster, log, now_us);
        if (old->is_locked != status->roster.is_locked) {
            announce(log, now_us, "The room is", old->is_locked ? "open again" : "locked");
        }
    }
    notices->roster = status->roster;
    notices->resumes = status->stats.resumes;
    notices->moves = status->moves;
}
