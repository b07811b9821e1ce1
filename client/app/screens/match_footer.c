#include "client/app/screens/match_footer.h"

#include "client/app/screens/layout.h"
#include "client/app/screens/room_words.h"
#include "client/app/state/actions.h"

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
    text_format(out, size, "%s %s",
                roster->is_reserved       ? "Reserved room"
                : status->room.is_private ? "Private room"
                                          : "Room",
                status->room.room);
    if (roster->state == ROOM_LAST_MATCH) {
        text_append(out, size, " · the server will stop after this match");
    } else if (roster->queue_place > 0) {
        text_append(out, size, " · you are number %u in the queue", roster->queue_place);
    } else if (status->seat == NO_SEAT) {
        text_append(out, size, " · you are watching");
    } else if (roster->phase == ROOM_RESULT) {
        text_append(out, size, " · between matches");
    } else if (roster->is_rated) {
        text_append(out, size, " · rated");
    } else if (has_bots(scoreboard) && !status->room.is_private) {
        text_append(out, size, " · bots play until people join");
    } else if (roster->spectators > 0) {
        text_append(out, size, " · %u watching", roster->spectators);
    }
    text_append(out, size, " · %s", status->server_name);
}

static void lay_out_status_text(Ui *ui, Color color, const char *text)
{
    PhysVec page = ui->canvas->layout_size;
    if (ui->canvas->shape == LAYOUT_WIDE) {
        ui_text(ui, page.x - 44, ui_hint_y(ui), (TextStyle){15, color, ALIGN_RIGHT, 480}, text);
    } else if (ui->canvas->shape == LAYOUT_TALL) {
        ui_text(ui, page.x / 2, page.y - 17, (TextStyle){14, color, ALIGN_CENTER, page.x - 16},
                text);
    } else {
        TextStyle style = {13, color, .width = 164};
        ui_paragraph(ui, 12, page.y - measure_paragraph_height(ui->text_renderer, style, text),
                     style, text);
    }
}

static bool is_asked_to_pause(const ClientStatus *status)
{
    const Roster *roster = &status->roster;
    return status->seat != NO_SEAT && roster->pause_seconds == 0 && !roster->own.wants_pause &&
           name_pausing(roster, true).text[0] != '\0';
}

static void lay_out_status(App *app)
{
    const ClientStatus *status = game_status(app->game);
    const Scoreboard *scoreboard = &app->backdrop.frame.view.scoreboard;
    bool is_running = status->phase == NET_PHASE_RUNNING;
    char text[320];
    Color color = theme_warning;
    if (is_running && scoreboard->phase == PHASE_PLAY && scoreboard->pause_ticks > 0) {
        text_copy(text, sizeof text, "Play goes on from where it stopped");
    } else if (is_asked_to_pause(status)) {
        text_format(text, sizeof text, "%s would like a pause",
                    name_pausing(&status->roster, true).text);
    } else if (status->roster.own.wants_pause && status->roster.pause_seconds == 0) {
        text_format(text, sizeof text, "Waiting for %s to agree to a pause",
                    name_pausing(&status->roster, false).text);
    } else if (status->roster.has_own && status->roster.phase == ROOM_LOBBY) {
        text_format(text, sizeof text, "Warm-up · %s", describe_wait(status).text);
        color = theme_accent;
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

static bool take_pad_shortcut(App *app, int input)
{
    return !bindings_have_pad_input(&app->settings.bindings, input) && ui_take_pad(&app->ui, input);
}

bool take_chat_shortcut(App *app)
{
    return ui_take_key(&app->ui, bindings_chat_key(&app->settings.bindings)) ||
           take_pad_shortcut(app, SDL_CONTROLLER_BUTTON_BACK);
}

static void lay_out_menu_hint(App *app, float *x)
{
    Ui *ui = &app->ui;
    Game *game = app->game;
    bool is_offline = game_is_offline(game);
    const char *label = is_offline ? "Pause" : game->is_warming_up ? "Lobby" : "Menu";
    if (!ui_key_hint(ui, x, (KeyHint){"Esc", "Start", label}) && !ui_take_key(ui, SDLK_ESCAPE) &&
        !ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START) &&
        !(is_offline && take_shortcut(app, SDLK_p))) {
        return;
    }
    screen_open(app, game->is_warming_up ? SCREEN_LOBBY : SCREEN_MENU);
    game->is_warming_up = false;
}

/* Offers what the player is most likely to want just now. Returns whether there is such a thing. */
static bool lay_out_offer(App *app, float *x)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const RoomMember *own = &status->roster.own;
    bool is_asked = is_asked_to_pause(status);
    bool may_sit = status_may_sit(status);
    bool is_wanted = (is_asked && ui_key_hint(ui, x, (KeyHint){"P", "Y", "Agree"})) ||
                     (may_sit && ui_key_hint(ui, x, (KeyHint){"P", "Y", "Play"})) ||
                     ((is_asked || may_sit) && take_pad_shortcut(app, SDL_CONTROLLER_BUTTON_Y)) ||
                     take_shortcut(app, SDLK_p);
    if (is_wanted) {
        game_command(app->game, may_sit ? COMMAND(sit, true) : COMMAND(pause, !own->wants_pause));
    }
    return is_asked || may_sit;
}

void lay_out_match_footer(App *app)
{
    Ui *ui = &app->ui;
    float x = ui_first_hint_x(ui, 44);
    lay_out_menu_hint(app, &x);
    if (game_is_offline(app->game)) {
        return;
    }
    /* A short layout has room for only two buttons beside the table. */
    bool is_short = ui->canvas->shape == LAYOUT_SHORT;
    bool has_offer = lay_out_offer(app, &x);
    char chat_key[] = {(char)SDL_toupper(bindings_chat_key(&app->settings.bindings)), '\0'};
    if ((!game_status(app->game)->policy.is_chat_off &&
         ui_key_hint(ui, &x,
                     (KeyHint){chat_key, "Back", "Chat", is_short && has_offer ? "" : NULL})) ||
        take_chat_shortcut(app)) {
        screen_open(app, SCREEN_CHAT);
    }
    if (!has_offer &&
        ui_key_hint(ui, &x, (KeyHint){"F2", NULL, "Copy invite", is_short ? "" : "Invite"})) {
        if (ui->device == DEVICE_TOUCH || canvas_is_compact(ui->canvas)) {
            screen_open(app, SCREEN_INVITE);
        } else {
            app_copy_invite(app);
        }
    }
    lay_out_status(app);
}
