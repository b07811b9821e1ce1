#include "client/app/screens/result_story.h"

#include "client/app/draw/hud.h"
#include "client/app/screens/layout.h"
#include "game/mode_list.h"

#include <math.h>

enum { MIN_COMEBACK = 3, MIN_RALLY = 2 };

const char *result_seat_name(const MatchResult *result, uint32_t seat)
{
    return result_seat_is_person(&result->seats[seat]) ? result->seats[seat].name
                                                       : bot_name(seat, result->seats_count);
}

uint32_t result_ranking(const MatchResult *result, uint32_t seats[MAX_SEATS])
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < result->seats_count; seat++) {
        if (result->seats[seat].has_played) {
            uint32_t place = count++;
            for (; place > 0 &&
                   result_seat_is_ahead(&result->seats[seat], &result->seats[seats[place - 1]]);
                 place--) {
                seats[place] = seats[place - 1];
            }
            seats[place] = seat;
        }
    }
    return count;
}

Phrase result_headline(const MatchResult *result, uint32_t own_seat, uint32_t high_score)
{
    const ResultSeat *own = own_seat != NO_SEAT ? &result->seats[own_seat] : NULL;
    if (result_player_count(result) == 1) {
        return own != NULL && own->sets_high_score && own->score >= high_score
                   ? (Phrase){"High score!"}
                   : (Phrase){"Game over"};
    }
    if (result->winner == NO_SEAT || result->winner == own_seat) {
        return result->winner == NO_SEAT ? (Phrase){"A draw"} : (Phrase){"You win"};
    }
    Phrase headline;
    describe_winner(result_seat_name(result, result->winner), headline.text, sizeof headline.text);
    return headline;
}

Phrase result_seat_note(const MatchResult *result, uint32_t seat, const Saved *saved)
{
    const ResultSeat *entry = &result->seats[seat];
    int bot_percent = (int)(100 * fmin(result_seat_bot_share(entry), 1));
    Phrase note = {0};
    if (entry->has_left) {
        text_copy(note.text, sizeof note.text, "left");
    } else if (result_seat_is_person(entry) && bot_percent >= 5) {
        text_format(note.text, sizeof note.text, "%d%% bot", bot_percent);
    }
    for (pb_size_t i = 0; saved != NULL && i < saved->ratings_count; i++) {
        const RatingChange *change = &saved->ratings[i];
        if (change->seat == seat) {
            text_append(note.text, sizeof note.text, "%s%.0f (%+.0f)",
                        note.text[0] != '\0' ? " · " : "", (double)change->after,
                        (double)(roundf(change->after) - roundf(change->before)));
        }
    }
    return note;
}

typedef enum Figure { FIGURE_SAVES, FIGURE_BEST_BALL, FIGURE_MISSIONS } Figure;

static uint32_t figure_of(const MatchResult *result, uint32_t index, Figure figure)
{
    const ResultSeat *seat = &result->seats[index];
    return (uint32_t[]){seat->saves, seat->best_ball, seat->missions}[figure];
}

/* False if nobody has any. */
static bool describe_best_figure(const MatchResult *result, Figure figure, Phrase *line)
{
    static const char *const titles[] = {"Most saves", "Best ball", "Missions"};
    uint32_t best = 0;
    uint32_t ties = 0;
    for (uint32_t seat = 1; seat < result->seats_count; seat++) {
        ties = figure_of(result, seat, figure) > figure_of(result, best, figure)
                   ? 0
                   : ties + (figure_of(result, seat, figure) == figure_of(result, best, figure));
        best = figure_of(result, seat, figure) > figure_of(result, best, figure) ? seat : best;
    }
    text_format(line->text, sizeof line->text, "%s: %u", titles[figure],
                figure_of(result, best, figure));
    if (result_player_count(result) > 1) {
        text_append(line->text, sizeof line->text, ", %s%s", ties > 0 ? "shared" : "by ",
                    ties > 0 ? "" : result_seat_name(result, best));
    }
    return figure_of(result, best, figure) > 0;
}

uint32_t result_story(const MatchResult *result, Phrase lines[MAX_STORY_LINES])
{
    uint32_t count = 0;
    uint32_t winner = result->winner;
    bool is_pinball = mode_find(result->mode) != NULL && mode_find(result->mode)->has_rules;
    if (result->outcome == OUTCOME_FORFEIT) {
        lines[count++] = (Phrase){"Won by forfeit"};
    } else if (winner != NO_SEAT && !is_pinball &&
               result->seats[winner].worst_deficit >= MIN_COMEBACK) {
        text_format(lines[count++].text, sizeof(Phrase), "A comeback from %u behind",
                    result->seats[winner].worst_deficit);
    }
    if (result->longest_rally >= MIN_RALLY) {
        text_format(lines[count++].text, sizeof(Phrase),
                    is_pinball ? "Longest ball: %u shots" : "Longest rally: %u hits",
                    result->longest_rally);
    }
    count += result->takes_turns && describe_best_figure(result, FIGURE_BEST_BALL, &lines[count]);
    return count +
           describe_best_figure(result, is_pinball ? FIGURE_MISSIONS : FIGURE_SAVES, &lines[count]);
}
