/* The menu over a match. It pauses an offline match. */
#include "client/app/screens/layout.h"
#include "client/app/screens/match.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"

static void lay_out_heading(App *app, float y)
{
    Ui *ui = &app->ui;
    float middle = ui->canvas->page.x / 2;
    if (game_is_offline(app->game)) {
        ui_text(ui, middle, y - 56, (TextStyle){40, theme_text, ALIGN_CENTER}, "Paused");
        return;
    }
    bool is_cut_off = game_status(app->game)->phase == NET_PHASE_RESUMING;
    ui_text(ui, middle, y - 84, (TextStyle){40, theme_text, ALIGN_CENTER}, "Menu");
    ui_text(ui, middle, y - 40,
            (TextStyle){16, is_cut_off ? theme_warning : theme_text_dim, ALIGN_CENTER},
            is_cut_off ? "Reconnecting to the server" : "The match goes on meanwhile");
}

static void lay_out_online_rows(App *app, Box *row, float top)
{
    Ui *ui = &app->ui;
    if (ui_button(ui, ui_next_row(row), "Invite a friend")) {
        screen_open(app, SCREEN_INVITE);
    }
    if (ui_button(ui, ui_next_row(row), "Chat")) {
        screen_close(app);
        screen_open(app, SCREEN_CHAT);
    }
    if (ui_button(ui, ui_next_row(row), "Mute someone")) {
        screen_open(app, SCREEN_MUTE);
    }
    if (ui->canvas->shape == PAGE_SHORT) {
        *row = (Box){row->x + row->w + 20, top, row->w, row->h};
    }
    ui_switch(ui, ui_next_row(row), ui->device == DEVICE_TOUCH ? "Net graph" : "Net graph (F3)",
              &app->shows_net_graph);
}

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    bool is_offline = game_is_offline(app->game);
    bool is_host = app->game->def.kind == GAME_HOSTED;
    bool has_two_columns = !is_offline && ui->canvas->shape == PAGE_SHORT;
    Box row = centered_box(ui, 360, ROW_PITCH * (is_offline || has_two_columns ? 4 : 8) - 80);
    row = (Box){row.x - (has_two_columns ? 190 : 0), row.y, row.w, ROW_HEIGHT};
    float top = row.y;
    ui_dim_background(ui, 0.8f);
    lay_out_heading(app, top);
    if (ui_button(ui, ui_next_row(&row), "Play on") ||
        ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START) || (is_offline && ui_take_key(ui, SDLK_p))) {
        screen_close(app);
    }
    if (!is_offline) {
        lay_out_online_rows(app, &row, top);
    }
    if (ui_button(ui, ui_next_row(&row),
                  platform.is_page ? "Keep the replay" : "Keep the replay (F5)")) {
        app_save_replay(app);
    }
    if (ui_button(ui, ui_next_row(&row), "Settings")) {
        screen_open(app, SCREEN_SETTINGS);
    }
    if (ui_button(ui, ui_next_row(&row), is_host ? "End the game for everyone" : "Leave")) {
        match_leave(app);
    }
}

const Screen menu_screen = {"menu", 0, lay_out};
