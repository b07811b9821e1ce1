/* The screen that lists the servers on the LAN. Queries are sent only while it is open. */
#include "client/app/desktop/discovery.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"

typedef struct LanScreen {
    Discovery discovery;
    Error error;
    uint32_t first;
} LanScreen;

static void open_lan(App *app, void *state)
{
    (void)app;
    LanScreen *lan = state;
    discovery_open(&lan->discovery, &lan->error);
}

static void close_lan(App *app, void *state)
{
    (void)app;
    discovery_close(&((LanScreen *)state)->discovery);
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)app;
    (void)elapsed_us;
    discovery_update(&((LanScreen *)state)->discovery, clock_now_us());
}

static void lay_out_server(App *app, Box box, const FoundServer *server)
{
    const NetServerInfo *info = &server->info;
    bool is_compatible =
        info->protocol == NET_PROTOCOL_VERSION && info->game_id == app->catalog.simulation_id;
    char detail[128];
    char aside[32];
    text_format(detail, sizeof detail, "%s%s", net_address_text(server->address).text,
                info->has_password ? " · needs a password" : "");
    if (!is_compatible) {
        text_append(detail, sizeof detail, " · another version, %s", info->version);
    }
    text_format(aside, sizeof aside, "%u %s", info->members,
                info->members == 1 ? "player" : "players");
    if (ui_entry(&app->ui, box, info->name, detail, aside)) {
        Invite invite = {0};
        invite_set_address(&invite, server->address);
        app_join(app, &invite);
    }
}

static void lay_out(App *app, void *state)
{
    LanScreen *lan = state;
    const Discovery *discovery = &lan->discovery;
    Ui *ui = &app->ui;
    lay_out_page(ui, "On your network");
    Box row = wide_column(ui);
    if (discovery->transport == NULL) {
        lay_out_note(ui, &row, theme_warning, ui_sentence(lan->error.text).text);
    } else if (discovery->found_count == 0) {
        lay_out_note(ui, &row, theme_text, "Looking for games…");
        lay_out_note(
            ui, &row, theme_text_dim,
            "One appears here when someone on your network chooses Host a game. If it does "
            "not, a firewall may be in the way; try their invite.");
    }
    row.h = ENTRY_HEIGHT;
    uint32_t end =
        ui_list(ui, (List){row, discovery->found_count, rows_that_fit(ui, row, 0), 1}, &lan->first);
    for (uint32_t i = lan->first; i < end; i++) {
        lay_out_server(app, ui_next_row(&row), &discovery->found[i]);
    }
}

const Screen lan_screen = {"lan", sizeof(LanScreen), lay_out, open_lan, close_lan, update};
