/* The screen that shows the invite to the current room. It closes when someone joins. */
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"

typedef struct InviteScreen {
    Invite invite;
    uint32_t people; /* how many were seated when the screen opened */
} InviteScreen;

static uint32_t people_in(const App *app)
{
    const Roster *roster = &game_status(app->game)->roster;
    uint32_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        count += roster->names[seat][0] != '\0';
    }
    return count;
}

static void open_invite(App *app, void *state)
{
    *(InviteScreen *)state =
        (InviteScreen){game_invite(app->game), (uint32_t)max_int(people_in(app), 1)};
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)elapsed_us;
    if (people_in(app) > ((InviteScreen *)state)->people) {
        screen_return_to(app, SCREEN_MATCH);
    }
}

static void describe_reach(const App *app, const Invite *invite, char *out, size_t size)
{
    NetAddress address = {0};
    bool is_dotted = net_address_parse(invite->host, 0, &address);
    if (is_dotted && net_address_is_loopback(address)) {
        text_copy(out, size, "It works only on this computer. ");
    } else if (is_dotted && address_is_private(address)) {
        text_copy(out, size, "It works only on your network. ");
    } else {
        text_copy(out, size, "");
    }
    if (app->game->def.kind == GAME_HOSTED) {
        text_append(
            out, size,
            "For friends elsewhere, forward UDP port %u to this computer and put your public "
            "address in place of %s; or meet on a hosted server.",
            invite->port, invite->host);
    }
}

static void lay_out(App *app, void *state)
{
    const Invite *invite = &((InviteScreen *)state)->invite;
    Ui *ui = &app->ui;
    lay_out_page(ui, "Invite a friend");
    Box row = wide_column;
    lay_out_note(ui, &row, theme_text, "Send them this. They paste it under Join a game.");
    Box panel = ui_next_row(&(Box){row.x, row.y, row.w, 72});
    ui_panel(ui, panel);
    ui_text(ui, box_center(panel).x, box_center(panel).y,
            (TextStyle){21, theme_accent, ALIGN_CENTER, row.w - 40}, invite_text(invite).text);
    row.y += panel.h + 20;
    if (ui_button(ui, ui_next_row(&row), "Copy the invite")) {
        app_copy_invite(app);
    }
    if (ui_button(ui, ui_next_row(&row), people_in(app) > 1 ? "Play on" : "Play while you wait")) {
        screen_return_to(app, SCREEN_MATCH);
    }
    char reach[512];
    describe_reach(app, invite, reach, sizeof reach);
    row.y += 10;
    lay_out_note(ui, &row, theme_text_dim, reach);
}

const Screen invite_screen = {"invite", sizeof(InviteScreen), lay_out, open_invite,
                              .update = update};
