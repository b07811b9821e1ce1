#include "server/lobby/join.h"

#include "base/log.h"
#include "base/time_units.h"
#include "proto/carom/invite.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/listing.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/names.h"

/* How long a join waits for AccessPolicy.allows_room to allow its room. */
#define AWAIT_ROOM_US (3 * SECOND_US)

static void send_welcome(const ServerConfig *config, NetJoin *join, const Room *room, bool opened,
                         bool resumed)
{
    ToClient message = {.which_kind = ToClient_welcome_tag};
    Welcome *welcome = &message.kind.welcome;
    *welcome = (Welcome){.opened = opened,
                         .is_private = room->is_private,
                         .resumed = resumed,
                         .has_page = config->web_transports[0] != NULL};
    text_copy(welcome->page_url, sizeof welcome->page_url, config->page_url);
    text_copy(welcome->room, sizeof welcome->room, room->code);
    join_send(join, &message);
}

static void log_arrival(const NetJoin *join, const Member *member, const char *verb)
{
    log_info("%s %s room %s as %s", net_address_text(join->address).text, verb, member->room->code,
             member->name);
}

static void resume(const Server *server, NetJoin *join, Member *member, const char *name)
{
    send_welcome(&server->config, join, member->room, false, true);
    net_join_resume(join);
    room_choose_name(member->room, &join->key, name, member->name);
    member->idle_seconds = 0;
    member->room->roster_changed = true;
    room_seat_the_queue(member->room);
    log_arrival(join, member, "is back in");
}

static void enter_room(Server *server, NetJoin *join, const Join *request, const char *name,
                       const Placement *placement)
{
    Room *room = placement->room;
    send_welcome(&server->config, join, room, placement->opened, false);
    NetMember *net = net_join_accept(join, room->net,
                                     request->spectate ? NO_SEAT : net_room_free_slot(room->net));
    if (net == NULL) {
        server_close_room_if_empty(server, room);
        return;
    }
    char distinct[NAME_SIZE];
    room_choose_name(room, &join->key, name, distinct);
    log_arrival(join, room_add(room, net, distinct, !request->spectate), "joined");
    room_seat_the_queue(room);
}

static void place_newcomer(Server *server, NetJoin *join, const Join *request, const char *name)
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
    Placement placement = matchmaking_place(server, request);
    if (placement.room != NULL) {
        enter_room(server, join, request, name, &placement);
    } else if (!placement.may_change || join->waited_us >= AWAIT_ROOM_US) {
        net_join_refuse(join, placement.reason, placement.refusal.text);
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
    if (request.list_rooms) {
        if (net_join_check_rate(join)) {
            listing_send(server, join);
            net_join_refuse(join, NET_OK, "");
        }
        return;
    }
    const char *shown_name = name[0] != '\0' ? name : "Player";
    Member *old = join->member != NULL ? net_member_user(join->member) : NULL;
    if (old != NULL && old->wants_seat != request.spectate &&
        matchmaking_room_suits(server, old->room, &request)) {
        resume(server, join, old, shown_name);
    } else {
        place_newcomer(server, join, &request, shown_name);
    }
}
