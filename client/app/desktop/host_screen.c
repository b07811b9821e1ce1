/* The screen for hosting a game that friends can join. */
#include "client/app/desktop/hosted_server.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "game/mode.h"

static void start_hosting(App *app)
{
    JoinOptions options = app_join_options(app, chosen_table(app));
    app_free_leaving_game(app, true); /* it may have the port */
    Error error;
    Host *host =
        hosted_server_start(&app->catalog, &app->profile, &app->settings, &options, &error);
    if (host == NULL || !app_start_hosted_game(app, host, &options, &error)) {
        toast_show_error(&app->toast, &error);
    }
}

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    ui_page(ui, side_column(ui).x, "Host a game");
    Box row = side_column(ui);
    lay_out_name(app, ui_next_row(&row));
    lay_out_mode_and_table(app, &row);
    lay_out_bots(app, ui_next_row(&row), chosen_table(app)->spec.mode->least_players > 1);
    row.y += 16;
    ui_prefer_next(ui);
    if (ui_button(ui, ui_next_row(&row), "Start hosting")) {
        start_hosting(app);
    }
    lay_out_last_note(app, row,
                      app->settings.maps_port
                          ? "You get a link to send. Carom asks your router to let your friends "
                            "in, and tells you who can reach it."
                          : "You get a link to send. The setting map-port is off, so friends "
                            "outside your network need the port forwarded.");
}

const Screen host_screen = {"host", 0, lay_out};
