#include "server/lobby/sanctions.h"

#include "server/lobby/audit.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/guest_list.h"

enum { LONGEST_MUTE_SECONDS = 3600 };

static void kick(const Member *moderator, const Member *target)
{
    audit_log(target, "kick", (LogField){"by", moderator->fingerprint.text},
              "was removed from room %s by the moderator %s", target->room->code, moderator->name);
    guest_enter(target->room, &target->key)->is_removed = true;
    room_send_notice(target->room, "The moderator %s removed %s", moderator->name, target->name);
    net_member_remove(target->net, NET_ERROR_KICKED, "a moderator has removed you from this room");
}

bool sanction_impose(const Server *server, const Member *moderator, const Sanction *sanction,
                     Error *error)
{
    const AccessPolicy *access = &server->config.access;
    const Member *target = room_find_member(moderator->room, sanction->member);
    if (!moderator->is_moderator) {
        return fail(error, "only a moderator can do that");
    }
    if (target == NULL) {
        return fail(error, "they have left the room; the operator can still ban them");
    }
    if (target->is_moderator) {
        return fail(error, "%s is a moderator", target->name);
    }
    if (sanction->kind == SANCTION_KICK) {
        kick(moderator, target);
        return true;
    }
    if (access->sanction == NULL || (uint32_t)sanction->kind > SANCTION_BAN) {
        return fail(error, "this server cannot do that");
    }
    SanctionRequest request = {sanction->kind, target->fingerprint, .seconds = sanction->seconds,
                               .moderator = moderator->fingerprint};
    if (sanction->kind == SANCTION_MUTE &&
        (request.seconds == 0 || request.seconds > LONGEST_MUTE_SECONDS)) {
        request.seconds = LONGEST_MUTE_SECONDS;
    }
    text_copy(request.name, sizeof request.name, target->name);
    text_copy(request.moderator_name, sizeof request.moderator_name, moderator->name);
    access->sanction(access->context, &request);
    return true;
}
