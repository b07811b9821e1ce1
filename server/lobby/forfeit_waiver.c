#include "server/lobby/forfeit_waiver.h"

#include "base/time_units.h"

/* No client goes back to the front sooner than this. */
#define STALL_US (3 * SECOND_US / 2)
/* A goodbye that was sent during a stall has been read by then. */
#define GOODBYES_US (3 * SECOND_US)

void forfeit_waiver_note_stall(Server *server, int64_t now_us)
{
    if (server->config.needs_tickets && now_us - server->now_us >= STALL_US) {
        forfeit_waiver_grant(server, true, now_us);
    }
}

void forfeit_waiver_grant(Server *server, bool is_for_everyone, int64_t now_us)
{
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        for (Member *member = room->members; member != NULL; member = member->next) {
            if (is_for_everyone || !member_is_present(member)) {
                member->is_excused = true;
                member->excused_us = now_us;
            }
        }
    }
}

void forfeit_waiver_update(Room *room, int64_t now_us)
{
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->is_excused &=
            !member_is_present(member) || now_us - member->excused_us < GOODBYES_US;
    }
}
