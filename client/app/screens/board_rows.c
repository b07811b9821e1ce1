#include "client/app/screens/board_rows.h"

#include "client/app/screens/layout.h"

/* A rating that is less sure than this is marked, as one from only a few matches is. */
enum { PROVISIONAL_DEVIATION = 110 };

Phrase board_title(const Board *board)
{
    static const char *const titles[] = {[BOARD_RATINGS] = " ratings",
                                         [BOARD_HIGH_SCORES] = " scores",
                                         [BOARD_HISTORY] = "Your matches",
                                         [BOARD_RIVALS] = "Your rivals"};
    Phrase title;
    text_format(title.text, sizeof title.text, "%s%s", display_name(board->subject).text,
                titles[board->kind]);
    return title;
}

const char *board_explanation(const Board *board)
{
    static const char *const explanations[] = {
        [BOARD_RATINGS] = "Nobody is rated yet. A match between people in a public room is rated.",
        [BOARD_HIGH_SCORES] = "None yet. Finish a game on this table, with no help from a bot.",
        [BOARD_HISTORY] = "You have finished no match on this server yet.",
        [BOARD_RIVALS] = "You have played nobody on this server yet."};
    return explanations[board->kind];
}

static void describe_match(const BoardRow *row, BoardRowText *text)
{
    bool has_rival = row->wins + row->losses + row->draws > 0;
    const char *rival = row->name[0] != '\0' ? row->name : "bots";
    if (row->outcome == OUTCOME_ABANDONED) {
        text_format(text->label, sizeof text->label, "Called off, with %s", rival);
    } else if (row->outcome == OUTCOME_FORFEIT) {
        text_format(text->label, sizeof text->label, "%s by forfeit against %s",
                    row->wins ? "Won" : "Lost", rival);
    } else if (has_rival) {
        text_format(text->label, sizeof text->label, "%s %u–%u against %s",
                    row->wins     ? "Won"
                    : row->losses ? "Lost"
                                  : "Drew",
                    row->score, row->rival_score, rival);
    } else {
        text_format(text->label, sizeof text->label, "Scored %u", row->score);
    }
    text_format(text->detail, sizeof text->detail, "%s · %s", display_name(row->table).text,
                date_for_people(row->date, true).text);
    if (row->is_rated) {
        text_format(text->aside, sizeof text->aside, "%+.0f", row->rating);
    }
}

BoardRowText board_row_text(const Board *board, const BoardRow *row)
{
    BoardRowText text = {0};
    text_format(text.label, sizeof text.label, "%u. %s%s", row->place, row->name,
                row->is_own ? " (you)" : "");
    if (board->kind == BOARD_RATINGS) {
        text_format(text.detail, sizeof text.detail, "%u %s%s", row->matches,
                    row->matches == 1 ? "match" : "matches",
                    row->deviation > PROVISIONAL_DEVIATION ? " · provisional" : "");
        text_format(text.aside, sizeof text.aside, "%.0f", row->rating);
    } else if (board->kind == BOARD_HIGH_SCORES) {
        text_copy(text.detail, sizeof text.detail, date_for_people(row->date, false).text);
        text_format(text.aside, sizeof text.aside, "%u", row->score);
    } else if (board->kind == BOARD_RIVALS) {
        text_copy(text.label, sizeof text.label, row->name);
        text_format(text.detail, sizeof text.detail, "You won %u, lost %u and drew %u · %s",
                    row->wins, row->losses, row->draws, date_for_people(row->date, false).text);
        text_format(text.aside, sizeof text.aside, "%u–%u", row->wins, row->losses);
    } else {
        describe_match(row, &text);
    }
    text_append(text.detail, sizeof text.detail, "%s", row->replay[0] != '\0' ? " · watch" : "");
    return text;
}
