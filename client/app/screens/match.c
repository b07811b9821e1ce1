/* The screen for playing or watching a match: its banners, countdown and footer. The backdrop draws
 * the table, and dispatch.c passes events to the game's controls. */
#include "client/app/screens/match.h"

#include "client/app/draw/countdown.h"
#include "client/app/screens/layout.h"
#include "client/app/screens/session_panel.h"
#include "client/app/state/actions.h"

typedef struct MatchScreen {
    bool has_played; /* the player has seen the control hints */
    bool has_invited;
    bool has_warned_of_tcp;
} MatchScreen;

void match_leave(App *app)
{
    screen_return_to(app, SCREEN_MATCH);
    screen_close(app);
}

static void close_match(App *app, void *state)
{
    (void)state;
    app_leave_game(app);
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    MatchScreen *match = state;
    const Scoreboard *scoreboard = &app->backdrop.frame.view.scoreboard;
    const ClientStatus *status = game_status(app->game);
    if (!app->backdrop.shows_game || status->phase != NET_PHASE_RUNNING) {
        return;
    }
    match->has_played |= scoreboard->phase == PHASE_PLAY && status->seat != NO_SEAT &&
                         scoreboard->seats[status->seat].occupant == OCCUPANT_PERSON;
    bool is_host =
        app->game->def.kind == GAME_HOSTED || (status->room.opened && status->room.is_private &&
                                               app->screens.top->below->id == SCREEN_ROOMS);
    if (is_host && !match->has_invited) {
        match->has_invited = true;
        screen_open(app, SCREEN_INVITE);
    } else if (scoreboard->phase == PHASE_RESULT) {
        screen_open(app, SCREEN_RESULT);
    }
    const char *transport = app->game->players[0].session.connection->route.transport->ops->name;
    if (!match->has_warned_of_tcp && strcmp(transport, "websocket") == 0) {
        match->has_warned_of_tcp = true;
        toast_show_info(&app->toast,
                        "UDP is blocked, so you play over a WebSocket, which is second best.");
    }
}

static bool has_bots(const Scoreboard *scoreboard)
{
    bool any = false;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        any |= scoreboard->seats[seat].occupant == OCCUPANT_BOT;
    }
    return any;
}

static void describe_room(const ClientStatus *status, const Scoreboard *scoreboard, char *out,
                          size_t size)
{
    const Roster *roster = &status->roster;
    text_format(out, size, "%s %s", status->room.is_private ? "Private room" : "Room",
                status->room.room);
    if (roster->state == ROOM_LAST_MATCH) {
        text_append(out, size, " · the server will stop after this match");
    } else if (roster->queue_place > 0) {
        text_append(out, size, " · you are number %u in the queue", roster->queue_place);
    } else if (status->seat == NO_SEAT) {
        text_append(out, size, " · you are watching");
    } else if (has_bots(scoreboard)) {
        text_append(out, size, " · bots play until people join");
    } else if (roster->spectators > 0) {
        text_append(out, size, " · %u watching", roster->spectators);
    }
    text_append(out, size, " · %s", status->server_name);
}

static void lay_out_status_text(Ui *ui, Color color, const char *text)
{
    PhysVec page = ui->canvas->page;
    if (ui->canvas->shape == PAGE_WIDE) {
        ui_text(ui, page.x - 44, ui_hint_y(ui), (TextStyle){15, color, ALIGN_RIGHT, 480}, text);
    } else if (ui->canvas->shape == PAGE_TALL) {
        ui_text(ui, page.x / 2, page.y - 17, (TextStyle){14, color, ALIGN_CENTER, page.x - 16},
                text);
    } else {
        TextStyle style = {13, color, .width = 164};
        ui_paragraph(ui, 12, page.y - measure_paragraph_height(ui->text_renderer, style, text),
                     style, text);
    }
}

static void lay_out_status(App *app)
{
    const ClientStatus *status = game_status(app->game);
    const Scoreboard *scoreboard = &app->backdrop.frame.view.scoreboard;
    bool is_running = status->phase == NET_PHASE_RUNNING;
    char text[256];
    Color color = theme_warning;
    if (is_running && scoreboard->pause_ticks > 0) {
        text_copy(text, sizeof text, "The server was held up. Play goes on from where it stopped");
    } else if (is_running && status->seat != NO_SEAT && status->roster.state == ROOM_OPEN &&
               scoreboard->seats[status->seat].occupant == OCCUPANT_STAND_IN) {
        text_copy(text, sizeof text,
                  "Your moves are not reaching the server, so a bot plays for you");
    } else {
        describe_room(status, scoreboard, text, sizeof text);
        color = theme_text_dim;
    }
    lay_out_status_text(&app->ui, color, text);
}

/* Takes a shortcut key, unless the player has bound that key to a control. */
static bool take_shortcut(App *app, SDL_Keycode symbol)
{
    return !bindings_have_key(&app->settings.bindings, app->ui.event.code) &&
           ui_take_key(&app->ui, symbol);
}

void lay_out_match_footer(App *app)
{
    Ui *ui = &app->ui;
    bool is_offline = game_is_offline(app->game);
    float x = ui_first_hint_x(ui, 44);
    if (ui_key_hint(ui, &x, (KeyHint){"Esc", "Start", is_offline ? "Pause" : "Menu"}) ||
        ui_take_key(ui, SDLK_ESCAPE) || ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START) ||
        (is_offline && take_shortcut(app, SDLK_p))) {
        screen_open(app, SCREEN_MENU);
    }
    if (is_offline) {
        return;
    }
    SDL_Keycode chat_key = bindings_chat_key(&app->settings.bindings);
    char chat_name[] = {(char)SDL_toupper(chat_key), '\0'};
    if (ui_key_hint(ui, &x, (KeyHint){chat_name, NULL, "Chat"}) || ui_take_key(ui, chat_key)) {
        screen_open(app, SCREEN_CHAT);
    }
    /* A short page has room for only two buttons beside the table. */
    const char *as_button = ui->canvas->shape == PAGE_SHORT ? "" : "Invite";
    if (ui_key_hint(ui, &x, (KeyHint){"F2", NULL, "Copy invite", as_button})) {
        if (ui->device == DEVICE_TOUCH || canvas_is_compact(ui->canvas)) {
            screen_open(app, SCREEN_INVITE);
        } else {
            app_copy_invite(app);
        }
    }
    lay_out_status(app);
}

static void lay_out_banner(Ui *ui, const char *headline, Color color, const char *detail)
{
    Box panel = centered_box(ui, 580, 170);
    float middle = box_center(panel).x;
    ui_panel(ui, panel);
    ui_add(ui, panel, headline, false);
    ui_text(ui, middle, panel.y + 56, (TextStyle){52, color, ALIGN_CENTER, panel.w - 40}, headline);
    ui_paragraph(ui, middle, panel.y + 116,
                 (TextStyle){18, theme_text_dim, ALIGN_CENTER, panel.w - 40}, detail);
}

static void lay_out_state(App *app, const MatchScreen *match)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    if (status->awaits_restart) {
        lay_out_banner(ui, "Server stopped", theme_warning,
                       "Wait here: the match goes on if it is back in 10 minutes");
    } else if (status->phase == NET_PHASE_RESUMING) {
        lay_out_banner(ui, "Reconnecting", theme_warning,
                       status->seat != NO_SEAT
                           ? "Wait here: a bot keeps your seat and score for a minute"
                           : "Wait here: the server cannot be reached just now");
    } else if (status->roster.state == ROOM_RESTORED) {
        lay_out_banner(ui, "Paused", theme_text, "The match goes on when a player is back");
    } else if (status->roster.state == ROOM_DRAINED) {
        lay_out_banner(ui, "Paused", theme_text, "The server is about to stop");
    } else if (ui->is_drawing) {
        countdown_draw(&app->backdrop.hud, !match->has_played);
    }
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    ServerSession *session = &app->game->players[0].session;
    if (!app->backdrop.shows_game || server_session_has_failed(session)) {
        /* A local server answers too quickly for the connecting panel to be read, so that is
         * skipped. */
        if (app->game->def.kind == GAME_ONLINE || server_session_has_failed(session)) {
            lay_out_session_panel(ui, session);
        }
        return;
    }
    lay_out_state(app, state);
    lay_out_match_footer(app);
    ui_take(ui, UI_BACK);
}

const Screen match_screen = {"match", sizeof(MatchScreen), lay_out, .close = close_match,
                             .update = update};
