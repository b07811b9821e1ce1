#include "server/lobby/results.h"

#include "base/log.h"
#include "game/mode.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/guest_list.h"
#include "server/lobby/room_recorder.h"
#include "server/lobby/scoresheet.h"

static void send_result(const Member *member)
{
    ToClient message = {.which_kind = ToClient_result_tag, .kind.result = member->room->match};
    MatchResult *result = &message.kind.result;
    result->own_seat = member_match_seat(member);
    for (pb_size_t seat = 0; seat < result->seats_count; seat++) {
        result->seats[seat].key.size = 0;
    }
    member_send(member, &message);
}

static void count_win(Room *room)
{
    const MatchResult *match = &room->match;
    if (match->winner != NO_SEAT && result_player_count(match) > 1 &&
        result_seat_is_person(&match->seats[match->winner])) {
        NetPublicKey key = result_seat_key(&match->seats[match->winner]);
        guest_enter(room, &key)->wins++;
    }
}

static void log_result(const Room *room)
{
    const MatchResult *match = &room->match;
    const ResultSeat *winner = match->winner != NO_SEAT ? &match->seats[match->winner] : NULL;
    bool is_person = winner != NULL && result_seat_is_person(winner);
    NetFingerprint key = is_person ? result_seat_fingerprint(winner) : (NetFingerprint){0};
    MatchId id = match_id_of(room->id, match->match_number);
    log_event(&(LogEvent){"result",
                          {{"room", room->code},
                           {"match_id", id.text},
                           {"mode", match->mode},
                           {"table", match->table},
                           {"outcome", outcome_name(match->outcome)},
                           {"name", is_person ? winner->name : NULL},
                           {"key", is_person ? key.text : NULL}}},
              "match %s in room %s is over (%s), and was won by %s", id.text, room->code,
              outcome_name(match->outcome),
              is_person        ? winner->name
              : winner != NULL ? "a bot"
                               : "nobody");
}

/* Those whose match was cut short stay ready for the next. */
static void publish(Room *room)
{
    count_win(room);
    log_result(room);
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->is_ready &=
            room->match.outcome == OUTCOME_ABANDONED || member_match_seat(member) == NO_SEAT;
        send_result(member);
    }
    room_recorder_save_result(room);
}

void results_after_step(Room *room, const TickInputs *inputs, const Events *events)
{
    const Match *match = room_world(room)->match;
    if (room->is_under_way) {
        scoresheet_after_step(room, inputs, events);
        if (match->phase == PHASE_RESULT) {
            scoresheet_close(room);
            publish(room);
        }
    } else if (match->phase == PHASE_PLAY && !match->is_warm_up &&
               match->number != room->match.match_number) {
        scoresheet_open(room);
        room_recorder_save_now(room);
    }
}

static void end_early(Room *room, uint32_t winner)
{
    if (room->is_under_way) {
        scoresheet_close_early(room, winner);
        publish(room);
    }
}

void results_abandon(Room *room)
{
    end_early(room, NO_SEAT);
}

static uint32_t players_who_stay(const Room *room)
{
    uint32_t left_seats = room_left_seats(room);
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < room->match.seats_count; seat++) {
        count += room->match.seats[seat].has_played && !(left_seats >> seat & 1);
    }
    return count;
}

void results_note_leaver(const Member *member)
{
    Room *room = member->room;
    uint32_t seat = member_match_seat(member);
    if (!room->is_under_way || seat == NO_SEAT) {
        return;
    }
    if (!member->is_awaited && !member->is_excused) {
        room->first_leaver = room->first_leaver == NO_SEAT ? seat : room->first_leaver;
        return;
    }
    /* It was the server that stopped, so this is no forfeit. */
    room->match.seats[seat].is_rated = false;
    if (players_who_stay(room) < 2 && room_table(room)->spec.mode->least_players > 1) {
        results_abandon(room);
    }
}

void results_close(Room *room)
{
    const MatchResult *match = &room->match;
    uint32_t winner = NO_SEAT;
    bool is_one_on_one =
        result_player_count(match) == 2 && room_table(room)->spec.mode->least_players > 1;
    for (uint32_t seat = 0; is_one_on_one && seat < match->seats_count; seat++) {
        if (room->first_leaver != NO_SEAT && seat != room->first_leaver &&
            result_seat_is_person(&match->seats[seat])) {
            winner = seat;
        }
    }
    end_early(room, winner);
}

void results_catch_up(const Member *member)
{
    if (!member->room->is_under_way && member_match_seat(member) != NO_SEAT) {
        send_result(member);
    }
}
