/* The menu over a match. It pauses an offline match. */
#include "client/app/screens/layout.h"
#include "client/app/screens/match.h"
#include "client/app/state/actions.h"

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    bool is_offline = game_is_offline(app->game);
    bool is_host = app->game->def.kind == GAME_HOSTED;
    float middle = PAGE_WIDTH / 2.0f;
    Box row = {300, is_offline ? 260 : 164, 360, ROW_HEIGHT};
    ui_dim_background(ui, 0.8f);
    ui_text(ui, middle, row.y - (is_offline ? 56 : 84), (TextStyle){40, theme_text, ALIGN_CENTER},
            is_offline ? "Paused" : "Menu");
    if (ui_button(ui, ui_next_row(&row), "Play on") ||
        ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START) || (is_offline && ui_take_key(ui, SDLK_p))) {
        screen_close(app);
    }
    if (!is_offline) {
        bool is_cut_off = game_status(app->game)->phase == NET_PHASE_RESUMING;
        ui_text(ui, middle, 124,
                (TextStyle){16, is_cut_off ? theme_warning : theme_text_dim, ALIGN_CENTER},
                is_cut_off ? "Reconnecting to the server" : "The match goes on meanwhile");
        if (ui_button(ui, ui_next_row(&row), "Invite a friend")) {
            screen_open(app, SCREEN_INVITE);
        }
        if (ui_button(ui, ui_next_row(&row), "Chat")) {
            screen_close(app);
            screen_open(app, SCREEN_CHAT);
        }
        if (ui_button(ui, ui_next_row(&row), "Mute someone")) {
            screen_open(app, SCREEN_MUTE);
        }
        ui_switch(ui, ui_next_row(&row), "Net graph (F3)", &app->shows_net_graph);
    }
    if (ui_button(ui, ui_next_row(&row), "Keep the replay (F5)")) {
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
