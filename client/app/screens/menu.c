/* The menu over a match. It pauses an offline match. */
#include "client/app/screens/layout.h"
#include "client/app/screens/match.h"
#include "client/app/screens/room_words.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"
#include "client/profile/table_files.h"

static void lay_out_heading(App *app, float y)
{
    Ui *ui = &app->ui;
    float middle = ui->canvas->layout_size.x / 2;
    if (game_is_offline(app->game)) {
        ui_text(ui, middle, y - 56, (TextStyle){40, theme_text, ALIGN_CENTER}, "Paused");
        return;
    }
    const ClientStatus *status = game_status(app->game);
    bool is_cut_off = status->phase == NET_PHASE_RESUMING;
    bool is_playing = !status_is_between_matches(status) && status->roster.pause_seconds == 0;
    ui_text(ui, middle, y - 66, (TextStyle){36, theme_text, ALIGN_CENTER}, "Menu");
    ui_text(ui, middle, y - 26,
            (TextStyle){16, is_cut_off ? theme_warning : theme_text_dim, ALIGN_CENTER},
            is_cut_off   ? "Reconnecting to the server"
            : is_playing ? "The match goes on meanwhile"
                         : "");
}

static void lay_out_pause(App *app, Box box)
{
    const Roster *roster = &game_status(app->game)->roster;
    bool is_asked = name_pausing(roster, true).text[0] != '\0';
    const char *label = roster->own.wants_pause ? "Go on with the match"
                        : is_asked              ? "Agree to the pause"
                                                : "Ask for a pause";
    if (ui_button(&app->ui, box, label) &&
        game_command(app->game, COMMAND(pause, !roster->own.wants_pause))) {
        screen_close(app);
    }
}

static void lay_out_online_rows(App *app, Box *row, float top)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    if (status->roster.phase == ROOM_MATCH && status->seat != NO_SEAT) {
        lay_out_pause(app, ui_next_row(row));
    }
    if (!screen_is_open(app, SCREEN_LOBBY) && ui_button(ui, ui_next_row(row), "Who is here")) {
        screen_return_to(app, SCREEN_MATCH);
        screen_open(app, SCREEN_LOBBY);
    }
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
    if (ui->canvas->shape == LAYOUT_SHORT) {
        *row = (Box){row->x + row->w + 20, top, row->w, row->h};
    }
    if (ui_button(ui, ui_next_row(row), "Leaderboards")) {
        app_open_boards(app, &app->game->players[0].connector);
    }
    ui_switch(ui, ui_next_row(row), ui->device == DEVICE_TOUCH ? "Net graph" : "Net graph (F3)",
              &app->shows_net_graph);
}

/* A server's own table can be kept too, to play offline or to host. */
static void lay_out_keeping(App *app, Box box)
{
    Ui *ui = &app->ui;
    const Table *table = game_status(app->game)->table;
    bool is_new = app->game->def.kind == GAME_ONLINE && table != NULL &&
                  table_files_lack(&app->catalog, table);
    if (ui_button(ui, is_new ? part_of_row(box, 0, 2) : box,
                  platform.is_page || is_new ? "Keep the replay" : "Keep the replay (F5)")) {
        app_save_replay(app);
    }
    if (is_new && ui_button(ui, part_of_row(box, 1, 2), "Keep the table") &&
        table_files_keep(&app->profile, &app->catalog, table, &ui->error)) {
        toast_show_info(&app->toast, "The table is now among your own, under Play.");
    }
}

/* A match that is left is lost. */
static const char *leave_label(const App *app)
{
    const ClientStatus *status = game_status(app->game);
    bool has_rival = status->roster.member_count - status->roster.spectators > 1;
    if (app->game->def.kind == GAME_HOSTED) {
        return "End the game for everyone";
    }
    return !game_is_offline(app->game) && status->roster.phase == ROOM_MATCH &&
                   status->seat != NO_SEAT && has_rival
               ? "Leave, and forfeit"
               : "Leave";
}

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    bool is_offline = game_is_offline(app->game);
    bool has_two_columns = !is_offline && ui->canvas->shape == LAYOUT_SHORT;
    float height = is_offline ? ROW_HEIGHT : 44;
    float rows = is_offline ? 4 : has_two_columns ? 6 : 11;
    Box row = centered_box(ui, 360, (height + ROW_PITCH - ROW_HEIGHT) * rows - 90);
    row = (Box){row.x - (has_two_columns ? 190 : 0), row.y, row.w, height};
    float top = row.y;
    ui_dim_background(ui, screen_is_open(app, SCREEN_LOBBY) ? 1 : 0.8f);
    lay_out_heading(app, top);
    bool is_waiting =
        screen_is_open(app, SCREEN_LOBBY) || game_status(app->game)->roster.own.wants_pause;
    if (ui_button(ui, ui_next_row(&row), is_waiting ? "Back" : "Play on") ||
        ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START) || (is_offline && ui_take_key(ui, SDLK_p))) {
        screen_close(app);
    }
    if (!is_offline) {
        lay_out_online_rows(app, &row, top);
    }
    lay_out_keeping(app, ui_next_row(&row));
    if (ui_button(ui, ui_next_row(&row), "Settings")) {
        screen_open(app, SCREEN_SETTINGS);
    }
    if (ui_button(ui, ui_next_row(&row), leave_label(app))) {
        match_leave(app);
    }
}

const Screen menu_screen = {"menu", 0, lay_out};
