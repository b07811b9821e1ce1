/* The screen of a room: who is here, the tally, the chat, the next match and a live preview of its
 * table. A private room shows it between matches, and any room's menu opens it. */
#include "client/app/draw/chat_pane.h"
#include "client/app/draw/seat_icon.h"
#include "client/app/screens/layout.h"
#include "client/app/screens/match_footer.h"
#include "client/app/screens/room_words.h"
#include "client/app/state/actions.h"

enum { MEMBER_HEIGHT = 44, BUTTON_HEIGHT = 46, GAP = ROW_PITCH - ROW_HEIGHT };

typedef struct LobbyLayout {
    Box members, game, preview, chat;
    Box actions; /* its first row; the words on what the room waits for go just above */
} LobbyLayout;

static LobbyLayout layout_for(const Ui *ui, uint32_t member_count)
{
    if (ui->canvas->shape == LAYOUT_WIDE) {
        return (LobbyLayout){{44, 124, 390, 324},
                             {470, 124, 446, ENTRY_HEIGHT},
                             {470, 196, 446, 300},
                             {470, 508, 446, 152},
                             {44, 498, 390, ROW_HEIGHT}};
    }
    if (ui->canvas->shape == LAYOUT_SHORT) {
        return (LobbyLayout){{16, 62, 320, 378},
                             {362, 62, 290, ENTRY_HEIGHT},
                             {362, 132, 290, 306},
                             {668, 62, 280, 170},
                             {668, 276, 280, ROW_HEIGHT}};
    }
    float actions = ui->canvas->layout_size.y - 14 - ROW_PITCH - 2 * (BUTTON_HEIGHT + GAP) + GAP;
    float list = (float)(MEMBER_HEIGHT + GAP) *
                 (float)clamp_int(member_count, 1, ui->canvas->layout_size.y < 860 ? 3 : 4);
    float chat = actions - 34 - 92;
    return (LobbyLayout){{16, chat - list, 408, list},
                         {16, 62, 408, ENTRY_HEIGHT},
                         {16, 130, 408, chat - list - 140},
                         {16, chat, 408, 92},
                         {16, actions, 408, ROW_HEIGHT}};
}

static void draw_member(Ui *ui, Box row, const Roster *roster, const RoomMember *member)
{
    float middle = box_center(row).y;
    Color color = member->seat != NO_SEAT ? theme_seat(member->seat) : theme_text_dim;
    if (ui->is_drawing && member->seat != NO_SEAT) {
        seat_icon_draw(ui->canvas, member->seat, canvas_point(ui->canvas, row.x + 22, middle),
                       8 * ui->canvas->unit, color);
    }
    char wins[24];
    text_format(wins, sizeof wins, "%u %s", member->wins, member->wins == 1 ? "win" : "wins");
    float right = row.x + row.w - 14;
    right -= 12 + ui_text(ui, right, middle, (TextStyle){18, theme_text, ALIGN_RIGHT},
                          member->wins > 0 ? wins : "");
    bool is_set = member->is_ready && !member->is_away && member->seat != NO_SEAT;
    TextStyle name = {17, member->seat != NO_SEAT ? color : theme_text,
                      .width = right - row.x - 42};
    ui_text(ui, row.x + 42, middle - 8, name, member->name);
    char state[sizeof(Phrase) + 8];
    text_format(state, sizeof state, "%s%s", member->id == roster->own.id ? "you · " : "",
                describe_member(roster, member).text);
    ui_text(ui, row.x + 42, middle + 11,
            (TextStyle){13, is_set ? theme_seat(2) : theme_text_dim, .width = name.width}, state);
}

static void lay_out_members(App *app, Box area, uint32_t *first)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const Roster *roster = &status->roster;
    Box row = {area.x, area.y, area.w, MEMBER_HEIGHT};
    uint32_t visible = (uint32_t)((area.h + GAP) / (MEMBER_HEIGHT + GAP));
    uint32_t end = ui_list(ui, (List){row, roster->members_count, visible, 1}, first);
    for (const RoomMember *each = roster->members + *first; each < roster->members + end; each++) {
        char label[WIDGET_LABEL_SIZE];
        text_format(label, sizeof label, "%s: %s, %u", each->name,
                    describe_member(roster, each).text, each->wins);
        Box box = ui_next_row(&row);
        bool is_chosen = ui_pressable(ui, box, label);
        draw_member(ui, box, roster, each);
        if (is_chosen && status_may_act_on(status, each)) {
            app->chosen_member = each->id;
            screen_open(app, SCREEN_MEMBER);
        }
    }
}

static void lay_out_game(App *app, Box box)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const RoomMember *host = roster_find(&status->roster, status->roster.host);
    if (!ui_entry(ui, box, describe_game(&status->roster.setup).text, describe_rules(status).text,
                  status_is_host(status) ? "Change" : "")) {
        return;
    }
    if (status_is_host(status)) {
        screen_open(app, SCREEN_SETUP);
    } else if (host != NULL) {
        fail(&ui->error, "the host, %s, chooses the game", host->name);
    } else if (status->roster.is_reserved) {
        fail(&ui->error, "the server's operator has chosen this room's game");
    } else {
        fail(&ui->error, "the players vote on the table after each match");
    }
}

static void show_warm_up(App *app)
{
    app->game->is_warming_up = true;
    screen_close(app);
}

static void lay_out_main_action(App *app, Box box)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const RoomMember *own = &status->roster.own;
    ui_prefer_next(ui);
    if (!status_is_between_matches(status) || (!status->room.is_private && own->wants_seat)) {
        if (ui_button(ui, box, "Back to the match")) {
            screen_close(app);
        }
    } else if (status->roster.may_only_watch) {
        if (ui_button(ui, box, "Watch")) {
            show_warm_up(app);
        }
    } else if (!own->wants_seat) {
        if (ui_button(ui, box, "Take a seat")) {
            game_command(app->game, COMMAND(sit, true));
        }
    } else if (ui_button(ui, box, own->is_ready ? "Not ready after all" : "Ready")) {
        game_command(app->game, COMMAND(ready, !own->is_ready));
    }
}

static const char *seat_action(const Roster *roster)
{
    if (!roster->own.wants_seat) {
        return "Join in";
    }
    return roster->own.seat != NO_SEAT && roster->phase == ROOM_MATCH ? "Give up" : "Sit out";
}

static void lay_out_actions(App *app, Box row)
{
    Ui *ui = &app->ui;
    Game *game = app->game;
    const ClientStatus *status = game_status(game);
    lay_out_main_action(app, ui_next_row(&row));
    row.h = BUTTON_HEIGHT;
    bool may_play = !status->roster.may_only_watch;
    bool may_warm_up = may_play && status->room.is_private && status_is_between_matches(status);
    Box pair = ui_next_row(&row);
    if (ui_button(ui, part_of_row(pair, 0, may_play ? 2 : 1),
                  !may_warm_up              ? "Leaderboards"
                  : status->seat != NO_SEAT ? "Warm up"
                                            : "Watch")) {
        if (may_warm_up) {
            show_warm_up(app);
        } else {
            app_open_boards(app, &game->players[0].connector);
        }
    }
    if (may_play && ui_button(ui, part_of_row(pair, 1, 2), seat_action(&status->roster))) {
        game_command(game, COMMAND(sit, !status->roster.own.wants_seat));
    }
    if (ui_button(ui, part_of_row(row, 0, 2), "Invite")) {
        screen_open(app, SCREEN_INVITE);
    }
    if (ui_button(ui, part_of_row(row, 1, 2), "Chat") || take_chat_shortcut(app)) {
        screen_open(app, SCREEN_CHAT);
    }
}

/* Between a private room's matches there is nothing behind the lobby to go back to. */
static void lay_out_heading(App *app)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    char heading[64];
    text_format(heading, sizeof heading, "Room %s%s", status->room.room,
                status->roster.is_locked     ? " · locked"
                : status->roster.is_reserved ? " · reserved"
                                             : "");
    float x = ui_first_hint_x(ui, 44);
    if (!status->room.is_private || !status_is_between_matches(status)) {
        ui_back_hint(ui, &x, "Back");
    } else if (ui_key_hint(ui, &x, (KeyHint){"Esc", "Start", "Menu"}) || ui_take(ui, UI_BACK) ||
               ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START)) {
        screen_open(app, SCREEN_MENU);
    }
    ui_heading(ui, 44, x, heading);
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    LobbyLayout layout = layout_for(ui, status->roster.members_count);
    lay_out_heading(app);
    lay_out_actions(app, layout.actions);
    lay_out_game(app, layout.game);
    Phrase wait = describe_wait(status);
    ui_add(ui, layout.actions, wait.text, false);
    ui_text(ui, box_center(layout.actions).x, layout.actions.y - 20,
            (TextStyle){16, status->phase == NET_PHASE_RUNNING ? theme_text_dim : theme_warning,
                        ALIGN_CENTER, layout.actions.w},
            wait.text);
    lay_out_members(app, layout.members, state);
    if (ui->is_drawing && app->backdrop.shows_game) {
        backdrop_draw_preview(&app->backdrop, canvas_box(ui->canvas, layout.preview));
        chat_pane_draw_in(&app->backdrop.scene, &app->game->chat, layout.chat);
    }
}

const Screen lobby_screen = {"lobby", sizeof(uint32_t), lay_out, .covers_game = true};
