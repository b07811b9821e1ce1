/* The screen for starting an offline game. */
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "game/mode.h"

typedef struct PlayScreen {
    uint32_t more_people;
    uint32_t fewer_bots;
} PlayScreen;

/* Returns how many people will play. */
static uint32_t lay_out_people(Ui *ui, Box box, const TableSpec *spec, PlayScreen *play)
{
    static const char *const in_turns[] = {"One", "Two, in turns", "Three, in turns",
                                           "Four, in turns"};
    bool takes_turns = mode_has_high_scores(spec->mode);
    uint32_t most = takes_turns || spec->mode->max_seats == 2 ? spec->seat_count : 1;
    uint32_t more = play->more_people < most ? play->more_people : 0;
    int step = ui_choice(ui, box, "Players",
                         takes_turns || more == 0 ? in_turns[more] : "Two, side by side", most > 1);
    play->more_people = most > 1 ? (more + most + (uint32_t)step) % most : 0;
    return 1 + play->more_people;
}

/* Returns how many bots will play: in every other seat, as in the preview, unless the player asks
 * for fewer. */
static uint32_t lay_out_rivals(Ui *ui, Box box, const TableSpec *spec, PlayScreen *play)
{
    uint32_t most = spec->seat_count - 1;
    uint32_t choices = most + 2 - (uint32_t)min_int(spec->mode->least_players, spec->seat_count);
    char text[16];
    text_format(text, sizeof text, "%u", most - play->fewer_bots % choices);
    int step = ui_choice(ui, box, "Rivals", text, choices > 1);
    play->fewer_bots = (play->fewer_bots % choices + choices - (uint32_t)step) % choices;
    return most - play->fewer_bots;
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    ui_page(ui, side_column(ui).x, "Play");
    Box row = side_column(ui);
    lay_out_mode_and_table(app, &row);
    const TableSpec *spec = &chosen_table(app)->spec;
    bool has_crowd = spec->mode->least_players > 1 && spec->mode->max_seats > 2;
    uint32_t bots = has_crowd ? lay_out_rivals(ui, ui_next_row(&row), spec, state) : 0;
    uint32_t people = has_crowd ? 1 : lay_out_people(ui, ui_next_row(&row), spec, state);
    lay_out_bots(app, ui_next_row(&row), people < spec->mode->least_players);
    row.y += 16;
    ui_prefer_next(ui);
    if (ui_button(ui, ui_next_row(&row), "Start")) {
        JoinOptions options = app_join_options(app, chosen_table(app));
        options.join.bot_count = bots;
        app->turn_takers = people;
        app_play(app,
                 people == 1                        ? GAME_SOLO
                 : mode_has_high_scores(spec->mode) ? GAME_IN_TURNS
                                                    : GAME_SIDE_BY_SIDE,
                 &options);
    }
    lay_out_last_note(app, row, spec->mode->pitch);
}

const Screen play_screen = {"play", sizeof(PlayScreen), lay_out};
