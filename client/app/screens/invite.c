/* The screen that shows the invite to the current room, and who can use it. It closes when someone
 * joins. */
#include "client/app/draw/qr_code.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"

typedef struct InviteScreen {
    uint32_t people; /* how many were in the room when the screen opened */
    bool is_for_lan; /* some routers do not take their own network to their public address */
    InviteText text;
    QrCode code;
} InviteScreen;

static uint32_t people_in(const App *app)
{
    return game_status(app->game)->roster.member_count;
}

static bool has_link(const App *app)
{
    return game_status(app->game)->room.has_page;
}

/* The address changes when the router has answered. */
static void refresh(const App *app, InviteScreen *screen)
{
    Host *host = app->game->def.host;
    Invite invite = game_invite(app->game);
    if (screen->is_for_lan) {
        invite_set_address(&invite, host->reach(host).inside);
    }
    InviteText text = app_invite_text(app, &invite);
    if (strcmp(text.text, screen->text.text) != 0) {
        screen->text = text;
        qr_code_encode(&screen->code, text.text);
    }
}

static void open_invite(App *app, void *state)
{
    ((InviteScreen *)state)->people = (uint32_t)max_int(people_in(app), 1);
    refresh(app, state);
}

static void close_to_room(App *app)
{
    screen_return_to(app, screen_is_open(app, SCREEN_LOBBY) ? SCREEN_LOBBY : SCREEN_MATCH);
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    refresh(app, state);
    if (people_in(app) > ((InviteScreen *)state)->people) {
        close_to_room(app);
    }
}

/* Of someone else's server, only the address tells. */
static const char *describe_address(const char *host)
{
    NetAddress address = {0};
    net_address_parse(host, 0, &address);
    return net_address_is_loopback(address) || strcmp(host, "localhost") == 0
               ? "It works only on this computer."
           : address_is_private(address) ? "It works only on your network."
                                         : "";
}

static void lay_out_reach(App *app, const InviteScreen *screen, Box *row)
{
    Ui *ui = &app->ui;
    Host *host = app->game->def.host;
    if (host == NULL) {
        Invite invite = game_invite(app->game);
        lay_out_note(ui, row, theme_warning, describe_address(invite.host));
        return;
    }
    Reach reach = host->reach(host);
    bool is_well = reach_is_worldwide(&reach) || reach.kind == REACH_ASKING;
    lay_out_status_note(ui, row, is_well ? theme_text_dim : theme_warning,
                        screen->is_for_lan ? "This one works only on your network."
                                           : reach_describe(&reach).text);
    if (host->page_problem.text[0] != '\0') {
        Error problem;
        fail(&problem, "Browsers cannot join: %s.", host->page_problem.text);
        lay_out_status_note(ui, row, theme_warning, problem.text);
    }
}

static void lay_out_text(Ui *ui, Box *row, const char *text)
{
    TextStyle style = {16, theme_accent, .width = row->w - 2 * ROW_PADDING};
    Box panel = {row->x, row->y, row->w,
                 measure_paragraph_height(ui->text_renderer, style, text) + 20};
    ui_panel(ui, panel);
    ui_add(ui, panel, text, false);
    ui_paragraph(ui, panel.x + ROW_PADDING, panel.y + 21, style, text);
    row->y += panel.h + 10;
}

static void lay_out_choices(App *app, InviteScreen *screen, Box *row)
{
    Ui *ui = &app->ui;
    Host *host = app->game->def.host;
    if (ui_button(ui, ui_next_row(row), "Copy the invite") &&
        !(ui->device == DEVICE_TOUCH && platform.share_link != NULL &&
          platform.share_link(screen->text.text))) {
        app_copy_text(app, screen->text.text);
    }
    if (ui_button(ui, ui_next_row(row),
                  screen_is_open(app, SCREEN_LOBBY) ? "To the lobby" : "Play on")) {
        close_to_room(app);
    }
    if (host == NULL) {
        return;
    }
    bool is_listed = host->is_listed;
    ui_switch(ui, ui_next_row(row), "List the room on the LAN", &is_listed);
    host->is_listed = is_listed;
    if (host->reach(host).kind == REACH_MAPPED || screen->is_for_lan) {
        ui_switch(ui, ui_next_row(row), "Invite for the LAN only", &screen->is_for_lan);
    }
}

static void lay_out(App *app, void *state)
{
    InviteScreen *screen = state;
    Ui *ui = &app->ui;
    LayoutShape shape = ui->canvas->shape;
    lay_out_page(ui, "Invite a friend");
    Box row = first_column(ui);
    Box square = shape == LAYOUT_WIDE    ? (Box){590, row.y + 52, 240, 240}
                 : shape == LAYOUT_SHORT ? (Box){491, row.y, 200, 200}
                                         : (Box){120, row.y + 52, 200, 200};
    bool has_code = has_link(app) && screen->code.side > 0;
    lay_out_note(ui, &row, theme_text,
                 has_link(app) ? "Send them this link. It opens in any browser, and in Carom."
                               : "Send them this. They paste it under Join a game.");
    if (has_code && shape == LAYOUT_TALL) {
        square.y = row.y;
        row.y += square.h + 12;
    } else if (has_code && shape == LAYOUT_WIDE) {
        square.y = row.y;
        row.w -= square.w + 20;
    }
    if (has_code && ui->is_drawing) {
        qr_code_draw(ui->canvas, &screen->code, canvas_box(ui->canvas, square));
    }
    lay_out_text(ui, &row, screen->text.text);
    lay_out_choices(app, screen, &row);
    row.w = first_column(ui).w;
    next_column(ui, &row);
    row.y = has_code ? SDL_max(row.y, square.y + square.h + 6) : row.y;
    lay_out_reach(app, screen, &row);
}

const Screen invite_screen = {"invite",    sizeof(InviteScreen), lay_out,
                              open_invite, .update = update,     .covers_game = true};
