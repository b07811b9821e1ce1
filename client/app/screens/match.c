/* The screen for playing or watching a match: its banners and countdown, and which screen opens
 * over it when. The backdrop draws the table, and dispatch.c passes events to the game's controls.
 */
#include "client/app/screens/match.h"

#include "client/app/draw/countdown.h"
#include "client/app/screens/connector_panel.h"
#include "client/app/screens/layout.h"
#include "client/app/screens/match_footer.h"
#include "client/app/screens/room_words.h"
#include "client/app/state/actions.h"

typedef struct MatchScreen {
    const Mode *played_mode; /* the last whose control hints the player has seen */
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

void match_follow_room(App *app)
{
    Game *game = app->game;
    const ClientStatus *status = game_status(game);
    RoomPhase phase = status->roster.phase;
    bool has_started =
        status->roster.has_own && phase != game->shown_phase &&
        (phase == ROOM_COUNTDOWN || (phase == ROOM_MATCH && game->shown_phase != ROOM_COUNTDOWN));
    game->shown_phase = status->roster.has_own ? phase : game->shown_phase;
    if (has_started) {
        game->results_shown = status->result_count;
        game->is_warming_up = false;
    }
    game->awaits_screens |= has_started;
    /* Someone who is typing may finish the line first. */
    if (!game->awaits_screens || screen_is_open(app, SCREEN_CHAT)) {
        return;
    }
    game->awaits_screens = false;
    bool is_needed = status->seat != NO_SEAT && screen_is_open(app, SCREEN_BOARDS);
    if (is_needed || screen_is_open(app, SCREEN_RESULT) || screen_is_on_top(app, SCREEN_LOBBY) ||
        (status->seat != NO_SEAT && screen_is_open(app, SCREEN_LOBBY))) {
        screen_return_to(app, SCREEN_MATCH);
    }
}

static void open_next_screen(App *app, MatchScreen *match)
{
    Game *game = app->game;
    const ClientStatus *status = game_status(game);
    bool has_result = game->results_shown != status->result_count;
    game->results_shown = status->result_count;
    if (has_result && status->result.outcome != OUTCOME_ABANDONED) {
        screen_open(app, SCREEN_RESULT);
    } else if (status->room.is_private && status->roster.has_own && !game->is_warming_up &&
               (status->roster.phase == ROOM_LOBBY ||
                (status->roster.phase == ROOM_RESULT && !game->def.autoplay))) {
        screen_open(app, SCREEN_LOBBY);
        bool has_opened = game->def.kind == GAME_HOSTED ||
                          (status->room.opened && screen_is_open(app, SCREEN_ROOMS));
        if (has_opened && !match->has_invited) {
            match->has_invited = true;
            screen_open(app, SCREEN_INVITE);
        }
    }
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
    if (status->roster.phase == ROOM_MATCH && status->seat != NO_SEAT &&
        scoreboard->phase == PHASE_PLAY &&
        scoreboard->seats[status->seat].occupant == OCCUPANT_PERSON) {
        match->played_mode = status->table->spec.mode;
    }
    open_next_screen(app, match);
    const char *transport = client_transport(game_client(app->game))->ops->name;
    if (!match->has_warned_of_tcp && strcmp(transport, "websocket") == 0) {
        match->has_warned_of_tcp = true;
        toast_show_info(&app->toast,
                        "WebRTC did not connect, so you play by WebSocket, which is second best.");
    }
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

static void lay_out_pause(App *app)
{
    Ui *ui = &app->ui;
    const Roster *roster = &game_status(app->game)->roster;
    Phrase others = name_pausing(roster, true);
    char detail[sizeof others + 32] = "The players have agreed on it";
    if (roster->own.seat != NO_SEAT && !roster->own.wants_pause) {
        text_format(detail, sizeof detail, "Waiting for %s to go on", others.text);
    } else if (roster->own.seat != NO_SEAT) {
        text_format(detail, sizeof detail, "It lasts until %s on, or %u minutes at most",
                    others.text[0] != '\0' ? "all of you go" : "you go",
                    (roster->pause_seconds + 59) / 60);
    }
    lay_out_banner(ui, "Paused", theme_text, detail);
    Box button = centered_box(ui, 300, ROW_HEIGHT);
    button.y += 124;
    if (roster->own.seat != NO_SEAT &&
        ui_button(ui, button, roster->own.wants_pause ? "Go on" : "Stay paused")) {
        game_command(app->game, COMMAND(pause, !roster->own.wants_pause));
    }
}

static void lay_out_state(App *app, const MatchScreen *match)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    if (status->is_finding) {
        lay_out_banner(ui, "Finding a room", theme_warning, describe_finding(status).text);
    } else if (status->awaits_restart) {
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
    } else if (status->roster.pause_seconds > 0) {
        lay_out_pause(app);
    } else if (ui->is_drawing) {
        countdown_draw(&app->backdrop.hud, match->played_mode != status->table->spec.mode);
    }
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    Connector *connector = &app->game->players[0].connector;
    if (!app->backdrop.shows_game || connector_has_failed(connector)) {
        /* A local server answers too quickly for the connecting panel to be read, so that is
         * skipped. */
        if (app->game->def.kind == GAME_ONLINE || connector_has_failed(connector)) {
            lay_out_connector_panel(ui, connector);
        }
        return;
    }
    lay_out_state(app, state);
    lay_out_match_footer(app);
    ui_take(ui, UI_BACK);
}

const Screen match_screen = {"match", sizeof(MatchScreen), lay_out, .close = close_match,
                             .update = update};
