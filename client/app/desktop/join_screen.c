/* The screen for joining a game: by an invite, from the recent servers, or on the LAN. */
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "client/profile/recent.h"

typedef struct JoinScreen {
    char typed[INVITE_SIZE];
    Recent recent;
    uint32_t first_recent;
    bool is_fresh; /* false if `recent` must be reloaded */
} JoinScreen;

/* Pastes into the invite field, dropping any message around an invite. Returns whether anything was
 * pasted. */
static bool paste(JoinScreen *join, bool only_invites)
{
    char text[2048];
    clipboard_read(text, sizeof text);
    Invite invite;
    bool has_invite = invite_is_in(text);
    bool takes = has_invite || (!only_invites && text[0] != '\0');
    if (takes) {
        bool is_whole = has_invite && invite_parse(text, &invite, &(Error){0});
        text_copy(join->typed, sizeof join->typed, is_whole ? invite_text(&invite).text : text);
    }
    return takes;
}

static void open_join(App *app, void *state)
{
    (void)app;
    paste(state, true);
}

static void go(App *app, JoinScreen *join, const Invite *invite)
{
    join->is_fresh = false;
    app_join(app, invite);
}

static void join_typed(App *app, JoinScreen *join)
{
    Invite invite;
    Error error = {"paste an invite first, or type a server's address"};
    if (join->typed[0] != '\0' && invite_parse(join->typed, &invite, &error)) {
        go(app, join, &invite);
    } else {
        toast_show_error(&app->toast, &error);
    }
}

static void lay_out_invite(App *app, JoinScreen *join, Box *row)
{
    Ui *ui = &app->ui;
    TextField field = {"Invite", join->typed, sizeof join->typed, INVITE_SIZE - 1,
                       "a link, or a server's address"};
    /* A paste goes to the invite field wherever the focus is, unless the name field has taken it
     * already. */
    bool wants_paste = ui_take(ui, UI_PASTE);
    if (ui->device != DEVICE_PAD || join->typed[0] == '\0') {
        ui_prefer_next(ui);
    }
    uint32_t field_index = ui->widget_count;
    bool wants_join = ui_text_field(ui, ui_next_row(row), &field);
    ui_prefer_next(ui);
    wants_join |= ui_button(ui, part_of_row(*row, 0, 3), "Join");
    wants_paste |= ui_button(ui, part_of_row(*row, 1, 3), "Paste");
    if (ui_button(ui, part_of_row(*row, 2, 3), "Look on the LAN")) {
        join->is_fresh = false;
        screen_open(app, SCREEN_LAN);
    }
    ui_next_row(row);
    if (wants_paste && paste(join, false)) {
        ui->caret = strlen(join->typed);
        *ui->focus = field_index + (ui->device == DEVICE_PAD);
    } else if (wants_paste) {
        toast_show_error(&app->toast, &(Error){"the clipboard has no text"});
    } else if (wants_join) {
        join_typed(app, join);
    }
}

static void lay_out_recent(App *app, JoinScreen *join, Box row)
{
    Ui *ui = &app->ui;
    Error error;
    if (!join->is_fresh && screen_is_on_top(app, SCREEN_JOIN)) {
        join->is_fresh = true;
        if (!recent_load(&app->profile, &join->recent, &error)) {
            toast_show_error(&app->toast, &error);
        }
    }
    row.y += 14;
    lay_out_note(ui, &row, theme_text_dim,
                 join->recent.count > 0 ? "Recent servers"
                                        : "Servers that you have been on will be listed here.");
    row.h = ENTRY_HEIGHT;
    uint32_t end = ui_list(ui, (List){row, join->recent.count, rows_that_fit(ui, row, 0), 1},
                           &join->first_recent);
    for (uint32_t i = join->first_recent; i < end; i++) {
        const RecentServer *server = &join->recent.servers[i];
        char address[INVITE_SIZE];
        text_format(address, sizeof address, "%s:%u", server->invite.host, server->invite.port);
        if (ui_entry(ui, ui_next_row(&row), server->name[0] != '\0' ? server->name : address,
                     address, "")) {
            go(app, join, &server->invite);
        }
    }
}

static void lay_out(App *app, void *state)
{
    lay_out_page(&app->ui, "Join a game");
    Box row = wide_column(&app->ui);
    lay_out_name(app, ui_next_row(&row));
    lay_out_invite(app, state, &row);
    lay_out_recent(app, state, row);
}

const Screen join_screen = {"join", sizeof(JoinScreen), lay_out, open_join};
