#include "server/lobby/join.h"

#include "base/time_units.h"
#include "proto/carom/user_text.h"
#include "server/lobby/audit.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/chat.h"
#include "server/lobby/guest_list.h"
#include "server/lobby/listing.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/names.h"
#include "server/lobby/policy.h"
#include "server/lobby/results.h"
#include "server/lobby/seating.h"

/* How long a join waits for AccessPolicy.allows_room to allow its room. */
#define AWAIT_ROOM_US (3 * SECOND_US)

static void send_welcome(const ServerConfig *config, NetJoin *join, const Room *room, bool opened,
                         bool resumed)
{
    ToClient message = welcome_to(room, config);
    message.kind.welcome.opened = opened;
    message.kind.welcome.resumed = resumed;
    join_send(join, &message);
}

static void finish_arrival(const Server *server, const Join *request, Member *member, bool is_back)
{
    member->came_to_watch = request->spectate;
    member->came_by_quick_match = request->room[0] == '\0';
    member->is_always_ready = request->is_always_ready;
    member->room->roster_changed = true;
    /* Someone from another of a fleet's servers has had the message of the day there. */
    if (server->config.needs_tickets && request->resume_room[0] != '\0' && !is_back) {
        member->policy_version = server->policy_version;
    }
    policy_greet(server, member);
    audit_join(server, member, is_back);
}

static void resume(const Server *server, NetJoin *join, const Join *request, const char *name)
{
    Member *member = net_member_user(join->member);
    send_welcome(&server->config, join, member->room, false, true);
    net_join_resume(join);
    room_choose_name(member->room, &join->key, name, member->name);
    member->is_awaited = member->is_excused = member->is_typing = false;
    member->activity.idle_ticks = 0;
    member->activity.is_away &= member_seat(member) != NO_SEAT;
    finish_arrival(server, request, member, true);
    chat_catch_up(member);
    if (request->resume_room[0] != '\0') {
        results_catch_up(member);
    }
}

static void enter_room(Server *server, NetJoin *join, const Join *request, const char *name,
                       const Placement *placement)
{
    Room *room = placement->room;
    NetFingerprint key = net_key_fingerprint(&join->key);
    bool wants_seat = !request->spectate && room_may_seat(room, &key);
    bool queues = !wants_seat || room_has_queue(room);
    uint32_t seat = queues ? NO_SEAT : seating_free_seat(room, &join->key);
    send_welcome(&server->config, join, room, placement->opened, false);
    NetMember *net = net_join_accept(join, room->net, seat);
    if (net == NULL) {
        server_close_room_if_empty(server, room);
        return;
    }
    char distinct[NAME_SIZE];
    room_choose_name(room, &join->key, name, distinct);
    Member *member = room_add(room, net, distinct, wants_seat);
    /* Someone who has just lost does not hurry the winner by coming back. */
    room->has_newcomer |=
        seat != NO_SEAT && member_match_seat(member) == NO_SEAT && room_phase(room) == ROOM_RESULT;
    guest_enter(room, &join->key);
    finish_arrival(server, request, member, false);
}

/* `ticket` is NULL on a server that needs none. */
static void place_newcomer(Server *server, NetJoin *join, const Join *request, const char *name,
                           const Ticket *ticket)
{
    bool is_watching_on =
        request->spectate && server_find_room(server, request->resume_room) != NULL;
    if (server->is_draining && !is_watching_on) {
        net_join_refuse(join, NET_ERROR_SHUTDOWN,
                        "the server is about to stop, and starts no new match");
        return;
    }
    if (!net_join_check_space(join) || !net_join_check_rate(join)) {
        return;
    }
    const FrontHooks *front = &server->config.front;
    if (front->refer != NULL) {
        front->refer(front->context, join, request, server->now_us);
        return;
    }
    Placement placement = ticket != NULL
                              ? matchmaking_place_by_ticket(server, request, &join->key, ticket)
                              : matchmaking_place(server, request, &join->key);
    if (placement.room != NULL) {
        enter_room(server, join, request, name, &placement);
    } else if (!placement.may_change || join->waited_us >= AWAIT_ROOM_US) {
        net_join_refuse(join, placement.reason, placement.refusal.text);
    }
}

/* Whatever else it asks for, only a ticket gets a newcomer anything from a fleet's game server. */
static void admit_by_ticket(Server *server, NetJoin *join, const Join *request, const char *name)
{
    Ticket ticket;
    Error error;
    NetError reason = ticket_check(request, &server->ticket_key, &join->key,
                                   server->now_us - join->waited_us, &ticket, &error);
    if (reason == NET_OK) {
        place_newcomer(server, join, request, name, &ticket);
    } else {
        net_join_refuse(join, reason, error.text);
    }
}

static void list_rooms(const Server *server, NetJoin *join)
{
    if (net_join_check_rate(join)) {
        ToClient policy = policy_message(server);
        join_send(join, &policy);
        listing_send(server, join);
        net_join_refuse(join, NET_OK, "");
    }
}

void join_decide(Server *server, NetJoin *join)
{
    Join request;
    char name[NAME_SIZE];
    Error error = {"the request to join is malformed"};
    if (!protobuf_decode(Join_fields, (Bytes){join->request, join->request_size}, &request) ||
        !name_parse(request.name, name, &error)) {
        net_join_refuse(join, NET_ERROR_BAD_REQUEST, error.text);
        return;
    }
    const char *shown_name = name[0] != '\0' ? name : "Player";
    const Member *old = join->member != NULL ? net_member_user(join->member) : NULL;
    bool resumes = old != NULL && old->came_to_watch == request.spectate &&
                   matchmaking_room_suits(server, old->room, &request);
    /* Someone who was here when the allow-list came on can stay, in that room and in this run. */
    bool is_staying =
        old != NULL && !old->is_awaited && (resumes || request.has_question || request.list_rooms);
    if (!is_staying && !policy_allows(server, join, &error)) {
        if (net_join_check_rate(join)) {
            audit_refusal(server, join, shown_name);
            net_join_refuse(join, NET_ERROR_REFUSED, error.text);
        }
        return;
    }
    if (server->config.needs_tickets && !resumes) {
        admit_by_ticket(server, join, &request, shown_name);
    } else if (request.has_question) {
        inquiries_serve(&server->inquiries, &server->config.storage, join, &request.question,
                        server->now_us);
    } else if (request.list_rooms) {
        list_rooms(server, join);
    } else if (resumes) {
        resume(server, join, &request, shown_name);
    } else {
        place_newcomer(server, join, &request, shown_name, NULL);
    }
}
