#include "server/lobby/vote_out.h"

#include "base/time_units.h"
#include "server/lobby/audit.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/guest_list.h"

enum { MIN_VOTES = 2 };

#define VOTE_LASTS_US (60 * SECOND_US)

static const Rate vote_rate = {.interval_us = 30 * SECOND_US, .burst = 2};

typedef struct Count {
    uint32_t voters, votes, needed;
} Count;

static Count count_votes(const Member *target)
{
    Count count = {0};
    for (const Member *each = target->room->members; each != NULL; each = each->next) {
        bool has_say = each != target && member_is_connected(each) && !each->is_voted_out;
        count.voters += has_say;
        count.votes += has_say && each->voted_out == target->id;
    }
    count.needed = (uint32_t)max_int(count.voters / 2 + 1, MIN_VOTES);
    return count;
}

static bool is_playing(const Member *member)
{
    return member->room->is_under_way && member_seat(member) != NO_SEAT;
}

static bool may_vote_against(const Member *voter, const Member *target, Error *error)
{
    if (voter->room->is_private) {
        return fail(error, "only a public room can vote someone out");
    }
    if (voter->is_voted_out) {
        return fail(error, "you have been voted out yourself");
    }
    if (target == NULL || target == voter) {
        return fail(error, target == NULL ? "they have left the room" : "that is you");
    }
    if (target->is_moderator || target->is_voted_out) {
        return fail(error, "%s %s", target->name,
                    target->is_moderator ? "is a moderator" : "has been voted out already");
    }
    return count_votes(target).voters >= MIN_VOTES ||
           fail(error, "a vote takes two people besides them. You can mute them, or leave");
}

bool vote_out_cast(Member *voter, uint32_t id, int64_t now_us, Error *error)
{
    Room *room = voter->room;
    Member *target = room_find_member(room, id);
    if (id == 0 || id == voter->voted_out) {
        voter->voted_out = id;
        return true;
    }
    if (!may_vote_against(voter, target, error)) {
        return false;
    }
    if (!token_bucket_take(&voter->votes_out, vote_rate, now_us)) {
        return fail(error, "you have voted too often; wait half a minute");
    }
    voter->voted_out = id;
    voter->vote_lapses_us = now_us + VOTE_LASTS_US;
    Count count = count_votes(target);
    if (count.votes < count.needed) {
        room_send_notice(room, "%s votes to remove %s: %u of %u. Vote under Who is here",
                         voter->name, target->name, count.votes, count.needed);
        return true;
    }
    target->is_voted_out = true;
    guest_enter(room, &target->key)->is_removed = true;
    audit_log(target, "vote_out", (LogField){0}, "was voted out of room %s, by %u of %u",
              room->code, count.votes, count.voters);
    room_send_notice(room, "%s has been voted out%s", target->name,
                     is_playing(target) ? ", and goes after this match" : "");
    return true;
}

void vote_out_update(Room *room, int64_t now_us)
{
    for (Member *member = room->members, *next; member != NULL; member = next) {
        next = member->next;
        if (member->voted_out != 0 && now_us >= member->vote_lapses_us) {
            member->voted_out = 0;
            room->roster_changed = true;
        }
        if (member->is_voted_out && !is_playing(member)) {
            net_member_remove(member->net, NET_ERROR_KICKED,
                              "the others have voted you out of this room");
        }
    }
}
