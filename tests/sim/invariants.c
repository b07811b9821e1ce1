#include "tests/sim/invariants.h"

#include "client/present/cues.h"
#include "game/mode.h"
#include "server/lobby/rooms.h"

#include <stdio.h>
#include <stdlib.h>

/* How far past the confirmed tick a client may predict, as docs/protocol.md gives it. */
enum { MAX_LEAD_TICKS = 60 };

void invariants_fail(const Sim *sim, const Player *player, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "at %.3f s, %s: %s\n", (double)sim->now_us / SECOND_US,
            player != NULL ? player->config.join.name : "the server", text);
    abort();
}

#define DEMAND(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            invariants_fail(sim, player, __VA_ARGS__);                                             \
        }                                                                                          \
    } while (0)

static void check_seats(const Sim *sim, const Room *room)
{
    const Player *player = NULL;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *member = room_player(room, seat);
        Occupant occupant = room_world(room)->seats[seat].occupant;
        bool is_persons = occupant_is_person(occupant);
        DEMAND(net_room_pending_change(room->net, seat) != NET_SLOT_UNCHANGED ||
                   is_persons == (member != NULL),
               "the match and the room disagree about seat %u", seat);
        DEMAND(member == NULL || (member_seat(member) == seat && member->room == room),
               "seat %u has a ghost", seat);
    }
}

void invariants_check_server(const Sim *sim)
{
    const Player *player = NULL;
    const Server *server = sim->server;
    uint32_t connected = 0;
    uint32_t held = 0;
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        check_seats(sim, room);
        DEMAND(room->members != NULL, "room %s is empty", room->code);
        DEMAND((room->is_private && !room->is_reserved) ==
                   (room_find_member(room, room->host) != NULL),
               "room %s has the wrong kind of host", room->code);
        DEMAND(room->pause_ticks == 0 || room->is_under_way || room_is_suspended(room) ||
                   room_phase(room) == ROOM_LOBBY,
               "room %s is paused outside a match", room->code);
        for (const Member *member = room->members; member != NULL; member = member->next) {
            NetPublicKey key = net_member_info(member->net).key;
            *(member_is_connected(member) ? &connected : &held) += 1;
            DEMAND(net_server_find_member(server->net, &key) == member->net, "%s is here twice",
                   member->name);
            DEMAND(member->wants_seat || member_seat(member) == NO_SEAT, "%s sits out in a seat",
                   member->name);
            DEMAND(room_find_member(room, member->id) == member, "two have one id");
        }
    }
    DEMAND(connected == server_stats(server)->connected_members &&
               held == server_stats(server)->held_members,
           "it has miscounted its members");
}

void invariants_check_hash(Player *player, Tick tick, uint64_t hash)
{
    const Sim *sim = player->sim;
    uint64_t truth = 0;
    if (sim_true_hash(player, tick, &truth)) {
        DEMAND(hash == truth || player->is_corrupt, "a desync at tick %u", tick);
        player->is_corrupt = hash != truth;
    }
    DEMAND(stats_of(player)->desyncs <= player->corruptions, "a false alarm of a desync");
}

/* By the geometry alone, and not by the mode's idea of remoteness. */
static bool is_at_own_mover(const Player *player, PhysVec place)
{
    const ClientStatus *status = status_of(player);
    uint32_t turn = player->previous_frame.view.scoreboard.turn;
    for (uint32_t mover = 0; mover < status->table->mover_count; mover++) {
        const Element *element = mover_element(status->table, mover);
        if (status->seat != NO_SEAT &&
            (element->seat == NO_SEAT ? turn : element->seat) == status->seat &&
            element_distance(element, place) < 2 * status->table->spec.ball_radius) {
            return true;
        }
    }
    return false;
}

bool crosses_a_wall(const Table *table, PhysVec from, PhysVec to)
{
    for (const Element *wall = table->spec.elements;
         wall < table->spec.elements + table->spec.element_count; wall++) {
        PhysVec across_wall = phys_perp(phys_sub(wall->b, wall->a));
        PhysVec across_way = phys_perp(phys_sub(to, from));
        if (wall->kind == ELEMENT_WALL &&
            phys_dot(phys_sub(from, wall->a), across_wall) *
                    phys_dot(phys_sub(to, wall->a), across_wall) <
                0 &&
            phys_dot(phys_sub(wall->a, from), across_way) *
                    phys_dot(phys_sub(wall->b, from), across_way) <
                0) {
            return true;
        }
    }
    return false;
}

static void check_ball(const Player *player, uint32_t index)
{
    const Sim *sim = player->sim;
    const BallView *ball = &player->frame.view.balls[index];
    const BallTiming *now = &player->frame.timings[index];
    const BallTiming *before = &player->previous_frame.timings[index];
    float advance =
        (float)ticks_between(before->tick, now->tick) + now->fraction - before->fraction;
    DEMAND(advance >= 0, "ball %u ran back by %g ticks", index, (double)-advance);
    if (ball->id == 0) {
        return;
    }
    uint32_t racer = table_ball_seat(status_of(player)->table, index);
    bool is_ghost = racer != NO_SEAT && racer != status_of(player)->seat;
    DEMAND(now->lag_ticks == 0 || is_ghost || !is_at_own_mover(player, ball->position),
           "ball %u is within reach at (%g, %g), and %g ticks in the past", index,
           (double)ball->position.x, (double)ball->position.y, (double)now->lag_ticks);
    PhysVec from = player->previous_frame.view.balls[index].position;
    /* The straight line between places that are ticks apart is not the way that the ball took. */
    bool is_raised = ball->height > 0 || player->previous_frame.view.balls[index].height > 0;
    DEMAND(now->is_cut || advance > 1.5f || is_raised ||
               !crosses_a_wall(status_of(player)->table, from, ball->position),
           "in %g ticks ball %u went from (%g, %g) through a wall to (%g, %g)", (double)advance,
           index, (double)from.x, (double)from.y, (double)ball->position.x,
           (double)ball->position.y);
}

static void check_cue(Player *player, const Cue *cue)
{
    const Sim *sim = player->sim;
    EventKind kind = cue->event.kind;
    if (kind == EVENT_SCORE || kind == EVENT_DRAIN || kind == EVENT_WIN) {
        DEMAND(cue->state == CUE_VERIFIED, "a goal was told before it was verified");
    } else if (cue->is_first) {
        int32_t age = ticks_between(cue->tick, player->frame.timings[cue->event.ball].tick);
        DEMAND(age >= 0 && age <= STALE_TICKS, "a hit was told %d ticks late", age);
    }
    DEMAND(!cue->is_first || cue->id > player->last_cue_id, "cue %u was told as new twice",
           cue->id);
    player->last_cue_id = (uint32_t)max_int(player->last_cue_id, cue->id);
}

void invariants_check_frame(Player *player)
{
    const Sim *sim = player->sim;
    const Frame *frame = &player->frame;
    DEMAND(player->mispredictions.withdrawn_scores == 0, "a score was withdrawn");
    DEMAND(ticks_between(player->last_tick, frame->view.tick) <= MAX_LEAD_TICKS,
           "it predicts too far");
    if (frame->is_fresh) {
        player->last_cue_id = 0;
    }
    for (uint32_t i = 0; i < frame->cue_count; i++) {
        check_cue(player, &frame->cues[i]);
    }
    for (uint32_t i = 0; !frame->is_fresh && i < status_of(player)->table->spec.mode->max_balls;
         i++) {
        check_ball(player, i);
    }
}
