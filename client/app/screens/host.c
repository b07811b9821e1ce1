/* The screen for hosting a game that friends can join. */
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "game/mode.h"

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    ui_page(ui, side_column.x, "Host a game");
    Box row = side_column;
    lay_out_name(app, ui_next_row(&row));
    lay_out_mode_and_table(app, &row);
    lay_out_bots(app, ui_next_row(&row), chosen_table(app)->spec.mode->least_players > 1);
    row.y += 16;
    ui_prefer_next(ui);
    if (ui_button(ui, ui_next_row(&row), "Start hosting")) {
        JoinOptions options = app_join_options(app, chosen_table(app));
        app_play(app, GAME_HOSTED, &options);
    }
    char note[256];
    uint16_t port = app->settings.host_address.port;
    text_format(note, sizeof note,
                "You get an invite to send. Friends on your network can join at once. For friends "
                "anywhere else, forward UDP port %u to this computer, or meet on a hosted server.",
                port != 0 ? port : DEFAULT_PORT);
    row.y += 10;
    lay_out_note(ui, &row, theme_text_dim, note);
}

const Screen host_screen = {"host", 0, lay_out};
