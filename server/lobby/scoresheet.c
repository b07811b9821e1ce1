#include "server/lobby/scoresheet.h"

#include "game/mode.h"

/* Someone who comes later than this to a match that all play at once has had no fair chance. */
enum { LATEST_RATED_TICKS = 15 * TICKS_PER_SECOND };

static void enter_seat(Room *room, uint32_t seat, const MatchProgress *progress)
{
    const Member *player = room_player(room, seat);
    const SeatProgress *start = &progress->seats[seat];
    ResultSeat *entry = &room->match.seats[seat];
    *entry = (ResultSeat){.has_played = start->occupant != OCCUPANT_NOBODY,
                          .score = start->score,
                          .banked_score = start->score,
                          .mode_value = start->mode_value};
    if (player != NULL && occupant_is_person(start->occupant)) {
        entry->key.size = NET_KEY_SIZE;
        memcpy(entry->key.bytes, player->key.bytes, NET_KEY_SIZE);
        text_copy(entry->name, sizeof entry->name, player->name);
        entry->is_rated = room->is_rated &&
                          (room->match.takes_turns || progress->phase_ticks <= LATEST_RATED_TICKS);
    }
    room->roster_changed = true;
}

void scoresheet_open(Room *room)
{
    const TableSpec *spec = &room_table(room)->spec;
    MatchProgress progress = match_progress(room_world(room));
    MatchResult *match = &room->match;
    *match = (MatchResult){.match_number = progress.number,
                           .ticks = progress.phase_ticks,
                           .winner = NO_SEAT,
                           .seats_count = (pb_size_t)spec->seat_count,
                           .takes_turns = progress.turn != NO_SEAT};
    text_copy(match->mode, sizeof match->mode, spec->mode->name);
    text_copy(match->table, sizeof match->table, spec->name);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        enter_seat(room, seat, &progress);
    }
    room->is_under_way = true;
    room->first_leaver = NO_SEAT;
}

static void follow_lineup(Room *room, const TickInputs *inputs, const MatchProgress *progress)
{
    for (uint32_t seat = 0; seat < room->match.seats_count; seat++) {
        ResultSeat *entry = &room->match.seats[seat];
        bool is_empty = progress->seats[seat].occupant == OCCUPANT_NOBODY;
        if (inputs->commands[seat] == SEAT_JOIN) {
            enter_seat(room, seat, progress);
        } else if (is_empty && result_seat_is_person(entry)) {
            entry->has_left = true;
        } else if (is_empty && entry->has_played) {
            *entry = (ResultSeat){0}; /* a bot that is no longer needed */
        }
    }
}

static void follow_play(MatchResult *match, const MatchProgress *progress)
{
    uint32_t lead = 0;
    for (uint32_t seat = 0; seat < match->seats_count; seat++) {
        lead = (uint32_t)max_int(lead, progress->seats[seat].score);
    }
    for (uint32_t seat = 0; seat < match->seats_count; seat++) {
        ResultSeat *entry = &match->seats[seat];
        const SeatProgress *now = &progress->seats[seat];
        if (now->occupant == OCCUPANT_NOBODY) {
            continue;
        }
        if (!match->takes_turns || progress->turn == seat) {
            entry->ticks++;
            entry->bot_ticks += occupant_is_bot(now->occupant);
        }
        entry->score = now->score;
        entry->worst_deficit = (uint32_t)max_int(entry->worst_deficit, lead - now->score);
        entry->best_ball =
            (uint32_t)max_int(entry->best_ball, (int64_t)now->score - entry->banked_score);
        entry->banked_score =
            now->mode_value != entry->mode_value ? now->score : entry->banked_score;
        entry->mode_value = now->mode_value;
    }
}

static void count_hits(MatchResult *match, const World *world, const Events *events)
{
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->kind == EVENT_BALL_TOUCH && event->seat < match->seats_count) {
            match->seats[event->seat].saves++;
            match->longest_rally =
                (uint32_t)max_int(match->longest_rally, world->balls[event->ball].hits);
        } else if (event->kind == EVENT_MISSION && event->seat < match->seats_count) {
            match->seats[event->seat].missions++;
        }
    }
}

void scoresheet_after_step(Room *room, const TickInputs *inputs, const Events *events)
{
    MatchResult *match = &room->match;
    MatchProgress progress = match_progress(room_world(room));
    follow_lineup(room, inputs, &progress);
    /* The countdown after an interruption is not play. */
    if (progress.phase != PHASE_PLAY || progress.phase_ticks != match->ticks) {
        match->ticks = progress.phase == PHASE_PLAY ? progress.phase_ticks : match->ticks + 1;
        follow_play(match, &progress);
        count_hits(match, room_world(room), events);
    }
}

/* A player who has not come back since the server stopped did not lose by their own play. */
static void settle(Room *room, Outcome outcome, uint32_t winner)
{
    MatchResult *match = &room->match;
    match->outcome = outcome;
    match->winner = outcome == OUTCOME_ABANDONED ? NO_SEAT : winner;
    for (uint32_t seat = 0; seat < match->seats_count; seat++) {
        const Member *player = room_player(room, seat);
        match->seats[seat].is_rated &= player == NULL || !player->is_awaited;
    }
    bool is_rated = result_is_rated(match);
    for (uint32_t seat = 0; seat < match->seats_count; seat++) {
        match->seats[seat].is_rated &= is_rated;
    }
    room->is_under_way = false;
    room->roster_changed = true;
}

void scoresheet_close(Room *room)
{
    const World *world = room_world(room);
    MatchProgress progress = match_progress(world);
    bool has_person = false;
    for (uint32_t seat = 0; seat < room->match.seats_count; seat++) {
        ResultSeat *entry = &room->match.seats[seat];
        bool has_stayed = result_seat_is_person(entry) && !entry->has_left;
        entry->sets_high_score =
            has_stayed && progress.seats[seat].can_set_high_score && entry->score > 0;
        has_person |= has_stayed;
    }
    bool is_forfeit = match_player_count(world) == 1 && world->table->spec.mode->least_players > 1;
    settle(room,
           !has_person  ? OUTCOME_ABANDONED
           : is_forfeit ? OUTCOME_FORFEIT
                        : OUTCOME_PLAYED,
           progress.winner);
}

void scoresheet_close_early(Room *room, uint32_t winner)
{
    uint32_t left_seats = room_left_seats(room);
    for (uint32_t seat = 0; seat < room->match.seats_count; seat++) {
        room->match.seats[seat].has_left = (left_seats >> seat & 1) && seat != winner;
    }
    settle(room, winner != NO_SEAT ? OUTCOME_FORFEIT : OUTCOME_ABANDONED, winner);
}
