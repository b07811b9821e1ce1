#include "server/lobby/room_commands.h"

#include "base/time_units.h"
#include "game/mode.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/guest_list.h"
#include "server/lobby/pause.h"
#include "server/lobby/sanctions.h"
#include "server/lobby/seating.h"
#include "server/lobby/vote_out.h"

/* Sitting down starts a countdown again, so it must not be possible at every one. */
static const Rate seat_rate = {.interval_us = 5 * SECOND_US, .burst = 4};
static const Rate refusal_rate = {.interval_us = SECOND_US / 4, .burst = 20};

/* ---- Anyone's commands ---- */

static bool sit_down(const Server *server, Member *member, Error *error)
{
    if (!room_may_seat(member->room, &member->fingerprint)) {
        return fail(error, "this room's seats are reserved for its players");
    }
    if (!member->wants_seat) {
        if (!token_bucket_take(&member->seat_changes, seat_rate, server->now_us)) {
            return fail(error, "you have changed seats too often; wait a few seconds");
        }
        member->wants_seat = true;
        member->activity = (Activity){0};
        net_member_keep_place(member->net, true);
        room_move_to_the_back(member);
    }
    return true;
}

static bool set_ready(Member *member, bool is_ready, Error *error)
{
    if (is_ready && !member->wants_seat) {
        return fail(error, "you are sitting out; take a seat first");
    }
    member->is_ready = is_ready;
    return true;
}

static bool come_back(const Server *server, Member *member)
{
    if (member->activity.is_away && member_seat(member) == NO_SEAT &&
        token_bucket_take(&member->seat_changes, seat_rate, server->now_us)) {
        member->activity.is_away = false;
    }
    return true;
}

static bool vote(const Server *server, Member *member, const char *name, Error *error)
{
    const Room *room = member->room;
    const char *mode = room_table(room)->spec.mode->name;
    if (room->is_private) {
        return fail(error, room->is_reserved ? "in a reserved room the operator chooses the table"
                                             : "in a private room the host chooses the table");
    }
    if (room_phase(room) != ROOM_RESULT) {
        return fail(error, "the vote is after the match");
    }
    if (!member->wants_seat) {
        return fail(error, "only those who want to play can vote");
    }
    const Table *table = name[0] != '\0' ? catalog_find(server->config.catalog, mode, name) : NULL;
    member->vote = table != NULL ? table : member->vote;
    return table != NULL || fail(error, "the server has no such table for %s", mode);
}

/* ---- The host's commands ---- */

static bool is_between_matches(const Room *room, Error *error)
{
    RoomPhase phase = room_phase(room);
    return phase == ROOM_LOBBY || phase == ROOM_RESULT ||
           fail(error, "a match is being played; wait until it is over");
}

static bool set_up(const Server *server, Member *host, const Setup *setup, Error *error)
{
    Room *room = host->room;
    const Table *table = server_find_table(server, setup->mode, setup->table, error);
    if (table == NULL || !is_between_matches(room, error)) {
        return false;
    }
    if (setup->bot_count >= MAX_SEATS || setup->bot_level < -1 || setup->bot_level > 1) {
        return fail(error, "there can be up to %d bots, and they are easy, normal or hard",
                    MAX_SEATS - 1);
    }
    if (setup->score_limit > MAX_SCORE_LIMIT) {
        return fail(error, "the highest score limit is %d", MAX_SCORE_LIMIT);
    }
    room->setup = *setup;
    room_choose_table(room, table);
    room->is_setup_new = true;
    host->is_ready = false; /* so that the match does not start while they are choosing */
    return true;
}

static Member *find_other(const Member *host, uint32_t id, Error *error)
{
    Member *other = room_find_member(host->room, id);
    if (other == NULL || other == host) {
        fail(error, other == NULL ? "they have left the room" : "that is you");
        return NULL;
    }
    return other;
}

/* A host may not remove a player who is ahead, since that would win the match by forfeit. */
static bool is_beating_host(const Member *other, const Member *host)
{
    const Room *room = host->room;
    const Seat *seats = room_world(room)->seats;
    return room->is_under_way && member_seat(other) != NO_SEAT && member_seat(host) != NO_SEAT &&
           seats[member_seat(other)].score > seats[member_seat(host)].score;
}

static bool remove_member(const Member *host, uint32_t id, Error *error)
{
    const Member *other = find_other(host, id, error);
    if (other == NULL) {
        return false;
    }
    if (is_beating_host(other, host)) {
        return fail(error, "%s is ahead of you; remove them when the match is over", other->name);
    }
    guest_enter(host->room, &other->key)->is_removed = true;
    room_send_notice(host->room, "%s removed %s", host->name, other->name);
    net_member_remove(other->net, NET_ERROR_KICKED, "the host has removed you from this room");
    return true;
}

static bool hand_over(const Member *host, uint32_t id, Error *error)
{
    const Member *other = find_other(host, id, error);
    if (other == NULL) {
        return false;
    }
    if (!member_is_connected(other)) {
        return fail(error, "%s is not connected just now", other->name);
    }
    host->room->host = id;
    return true;
}

static bool start_now(Member *host, Error *error)
{
    Room *room = host->room;
    if (!is_between_matches(room, error)) {
        return false;
    }
    host->is_ready = host->wants_seat;
    Member *member = room->members;
    while (member != NULL &&
           !(member->wants_seat && member_is_ready(member) && member_is_present(member))) {
        member = member->next;
    }
    if (member == NULL) {
        return fail(error, "nobody is ready");
    }
    /* Sitting out moves a member to the end of the list, where it is met again and passed over. */
    for (Member *each = room->members, *next; each != NULL; each = next) {
        next = each->next;
        if (each->wants_seat && !(member_is_ready(each) && member_is_present(each))) {
            seating_sit_out(each, "The host has started without you. Take a seat to play the next");
        }
    }
    return true;
}

static bool follow_host(const Server *server, Member *member, const ToServer *command, Error *error)
{
    Room *room = member->room;
    const Member *host = room_find_member(room, room->host);
    if (host != member) {
        return host == NULL
                   ? fail(error, "a %s room has no host", room->is_reserved ? "reserved" : "public")
                   : fail(error, "only the host, %s, can do that", host->name);
    }
    switch (command->which_kind) {
    case ToServer_setup_tag:
        return set_up(server, member, &command->kind.setup, error);
    case ToServer_remove_tag:
        return remove_member(member, command->kind.remove, error);
    case ToServer_hand_over_tag:
        return hand_over(member, command->kind.hand_over, error);
    case ToServer_lock_tag:
        room->is_locked = command->kind.lock;
        return true;
    default:
        return start_now(member, error);
    }
}

static bool follow(const Server *server, Member *member, const ToServer *command, Error *error)
{
    switch (command->which_kind) {
    case ToServer_ready_tag:
        return set_ready(member, command->kind.ready, error);
    case ToServer_sit_tag:
        if (command->kind.sit) {
            return sit_down(server, member, error);
        }
        seating_sit_out(member, NULL);
        return true;
    case ToServer_pause_tag:
        return pause_request(member, command->kind.pause, error);
    case ToServer_typing_tag:
        member->is_typing = command->kind.typing;
        return true;
    case ToServer_back_tag:
        return come_back(server, member);
    case ToServer_vote_tag:
        return vote(server, member, command->kind.vote, error);
    case ToServer_vote_out_tag:
        return vote_out_cast(member, command->kind.vote_out, server->now_us, error);
    case ToServer_sanction_tag:
        return sanction_impose(server, member, &command->kind.sanction, error);
    case ToServer_setup_tag:
    case ToServer_remove_tag:
    case ToServer_hand_over_tag:
    case ToServer_lock_tag:
    case ToServer_start_tag:
        return follow_host(server, member, command, error);
    default:
        return true; /* of a later release */
    }
}

void room_command_run(Server *server, Member *member, const ToServer *command)
{
    Error error;
    if (follow(server, member, command, &error)) {
        member->room->roster_changed = true;
    } else if (token_bucket_take(&member->refusals, refusal_rate, server->now_us)) {
        ToClient message = {.which_kind = ToClient_refusal_tag};
        text_copy(message.kind.refusal, sizeof message.kind.refusal, error.text);
        member_send(member, &message);
    }
}
