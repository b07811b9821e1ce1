/* The screen for starting an offline game. */
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "game/mode.h"

typedef struct PlayScreen {
    bool wants_two;
} PlayScreen;

static void lay_out(App *app, void *state)
{
    PlayScreen *play = state;
    Ui *ui = &app->ui;
    ui_page(ui, side_column(ui).x, "Play");
    Box row = side_column(ui);
    lay_out_mode_and_table(app, &row);
    const Mode *mode = chosen_table(app)->spec.mode;
    bool allows_two = mode->max_seats == 2;
    bool has_two = allows_two && play->wants_two;
    play->wants_two ^= ui_choice(ui, ui_next_row(&row), "Players",
                                 has_two ? "Two, side by side" : "One", allows_two) != 0;
    lay_out_bots(app, ui_next_row(&row), !has_two && mode->least_players > 1);
    row.y += 16;
    ui_prefer_next(ui);
    if (ui_button(ui, ui_next_row(&row), "Start")) {
        JoinOptions options = app_join_options(app, chosen_table(app));
        app_play(app, has_two ? GAME_SIDE_BY_SIDE : GAME_SOLO, &options);
    }
    lay_out_last_note(app, row, mode->pitch);
}

const Screen play_screen = {"play", sizeof(PlayScreen), lay_out};
