#include "server/lobby/match_flow.h"

#include "base/memory.h"
#include "game/mode.h"
#include "server/lobby/guest_list.h"
#include "server/lobby/results.h"
#include "server/lobby/seating.h"

enum {
    /* The clients have seen the match end by then, and the next in the queue has time to sit down.
     */
    ROTATION_TICKS = 2 * TICKS_PER_SECOND,
    /* A host who runs through the tables sends everyone a new world only this often. */
    PREVIEW_TICKS = TICKS_PER_SECOND / 4,
};

static MatchSettings settings_for(Server *server, const Table *table, const Setup *setup)
{
    const StorageHooks *storage = &server->config.storage;
    return (MatchSettings){
        .seed = random_next(&server->random),
        .score_limit =
            setup->score_limit != 0 ? setup->score_limit : server->config.live.score_limit,
        .bot_level = setup->bot_level,
        .bot_count = setup->bot_count,
        .high_score =
            storage->high_score != NULL ? storage->high_score(storage->context, table) : 0,
    };
}

World *match_flow_first_world(Server *server, const Table *table, const Setup *setup)
{
    MatchSettings settings = settings_for(server, table, setup);
    settings.first_tick = server->config.first_tick;
    settings.is_warm_up = true;
    return must_have(world_create(table, &settings));
}

static void replace_world(Server *server, Room *room, bool is_warm_up)
{
    const World *old = room_world(room);
    MatchSettings settings = settings_for(server, room->next_table, &room->setup);
    settings.is_warm_up = is_warm_up;
    settings.first_tick = old->match->tick + 1; /* so that no tick has two worlds */
    settings.number = (uint32_t)max_int(old->match->number, room->match.match_number + 1);
    if (old->table == room->next_table) {
        settings.high_score = (uint32_t)max_int(settings.high_score, old->match->high_score);
    }
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        settings.people |= (uint32_t)(player != NULL) << seat;
        settings.wins[seat] = player != NULL ? guest_wins(player) : 0;
    }
    World *world = must_have(world_create(room->next_table, &settings));
    room_replace_world(room, world);
    world_free(world);
    room->is_setup_new = room->has_newcomer = false;
}

/* Whether every player passes the test, and there is one. */
static bool all_players(const Room *room, bool (*passes)(const Member *member))
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        if (player != NULL && !passes(player)) {
            return false;
        }
    }
    return room_player_count(room) > 0;
}

static bool is_ready_and_present(const Member *member)
{
    return member_is_ready(member) && member_is_present(member);
}

static bool is_ready_or_away(const Member *member)
{
    return member_is_ready(member) || !member_is_present(member);
}

static bool is_not_typing(const Member *member)
{
    return !member->is_typing || member->is_ready || !member_is_present(member);
}

static bool may_start(const Room *room)
{
    return room->state == ROOM_OPEN && room_missing_players(room) == 0 &&
           all_players(room, room->is_private ? is_ready_and_present : member_is_present);
}

static void seat_players(const Server *server, Room *room)
{
    if (!room->is_private && room->state == ROOM_OPEN) {
        seating_drop_the_absent(room, server->config.live.idle_seconds);
    }
    seating_fill(room);
}

/* A match if one may start, and otherwise the lobby's warm-up. */
static void move_on(Server *server, Room *room)
{
    seat_players(server, room);
    replace_world(server, room, !may_start(room));
}

static void wait_in_lobby(Server *server, Room *room)
{
    seat_players(server, room);
    bool needs_preview =
        !room_world(room)->match->is_warm_up ||
        (room->is_setup_new && room->server_ticks - room->world_ticks >= PREVIEW_TICKS);
    if (may_start(room) || needs_preview) {
        move_on(server, room);
    }
}

static bool is_any_change(const Room *room, NetSlotChange change)
{
    bool is_any = false;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        is_any |= net_room_pending_change(room->net, seat) == change;
    }
    return is_any;
}

/* Nothing is at stake yet, so the countdown starts again with whoever is there. */
static void count_down(Server *server, Room *room)
{
    seating_fill(room);
    bool is_last_tick = room_world(room)->match->phase_ticks + 1 >= COUNTDOWN_TICKS;
    if (is_any_change(room, NET_SLOT_JOINED) || is_any_change(room, NET_SLOT_LEFT) ||
        (is_last_tick && !all_players(room, member_is_present))) {
        move_on(server, room);
    }
}

static bool has_person(const World *world)
{
    return netcode_presence(world).occupied != 0;
}

static void play(Server *server, Room *room)
{
    if (room->state == ROOM_OPEN) {
        seating_replace_the_idle(room, server->config.live.idle_seconds);
    }
    seating_fill(room);
    const World *world = room_world(room);
    bool is_bot_relieved =
        world->table->spec.mode->join == NULL && is_any_change(room, NET_SLOT_JOINED);
    if (is_bot_relieved || !has_person(world)) {
        results_abandon(room);
        move_on(server, room);
    }
}

/* The table with the most votes. Each of those that tie has the same chance. */
static void count_votes(Server *server, Room *room)
{
    uint32_t most = 0;
    uint32_t ties = 0;
    for (const Member *voter = room->members; voter != NULL; voter = voter->next) {
        uint32_t votes = 0;
        for (const Member *each = room->members; voter->vote != NULL && each != NULL;
             each = each->next) {
            votes += each->vote == voter->vote;
        }
        ties = votes > most ? 1 : ties + (votes == most);
        if (votes > 0 && votes >= most && random_below(&server->random, ties) == 0) {
            room_choose_table(room, voter->vote);
        }
        most = (uint32_t)max_int(most, votes);
    }
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->vote = NULL;
    }
}

static bool is_result_over(const Room *room, uint32_t ticks)
{
    if (room->is_private) {
        return ticks >= MIN_RESULT_TICKS;
    }
    bool is_anyone_typing = room_player_count(room) > 0 && !all_players(room, is_not_typing);
    return ticks >= result_ticks(is_anyone_typing, room->has_newcomer) ||
           (ticks >= MIN_RESULT_TICKS && all_players(room, is_ready_or_away));
}

static void show_result(Server *server, Room *room)
{
    uint32_t ticks = room_world(room)->match->phase_ticks;
    if (room->state != ROOM_OPEN) {
        return;
    }
    seating_fill(room);
    if (ticks == ROTATION_TICKS) {
        seating_rotate(room);
    }
    if (is_result_over(room, ticks)) {
        count_votes(server, room);
        move_on(server, room);
    }
}

void match_flow_before_tick(Server *server, Room *room)
{
    static void (*const steps[])(Server *, Room *) = {[ROOM_LOBBY] = wait_in_lobby,
                                                      [ROOM_COUNTDOWN] = count_down,
                                                      [ROOM_MATCH] = play,
                                                      [ROOM_RESULT] = show_result};
    if (!room_is_suspended(room)) {
        steps[room_phase(room)](server, room);
    }
}
