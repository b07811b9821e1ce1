/* The screen that lists a server's public rooms, and offers a quick match or a private room. */
#include "client/app/screens/connector_panel.h"
#include "client/app/screens/layout.h"
#include "client/app/state/actions.h"
#include "game/mode.h"

#define REFRESH_US (4 * SECOND_US)

typedef struct RoomListing {
    PublicRoom rooms[MAX_LISTING];
    uint32_t count;
} RoomListing;

typedef struct RoomsScreen {
    Connector connector;
    RoomListing shown, incoming;
    bool has_listing;
    char server_name[NAME_SIZE];
    char motd[CHAT_SIZE];
    int64_t age_us; /* of the listing */
    uint32_t first;
    char code[ROOM_CODE_SIZE]; /* of a private room */
} RoomsScreen;

static void on_listed(void *context, const PublicRoom *room)
{
    RoomListing *incoming = &((RoomsScreen *)context)->incoming;
    if (incoming->count < MAX_LISTING) {
        incoming->rooms[incoming->count++] = *room;
    }
}

static void open_rooms(App *app, void *state)
{
    RoomsScreen *rooms = state;
    JoinOptions options = app_join_options(app, NULL);
    options.invite = app->destination;
    options.join.list_rooms = true;
    ConnectionDef def = {&app->catalog, &app->profile, .key = app->key,
                         .messages = {.context = rooms, .listed = on_listed}};
    connector_start(&rooms->connector, &def, &options);
}

static void close_rooms(App *app, void *state)
{
    (void)app;
    connector_close(&((RoomsScreen *)state)->connector);
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    (void)app;
    RoomsScreen *rooms = state;
    const ClientStatus *status = connector_status(&rooms->connector);
    bool was_over = status->phase == NET_PHASE_ENDED;
    connector_update(&rooms->connector, clock_now_us());
    status = connector_status(&rooms->connector);
    rooms->age_us += elapsed_us;
    if (status->phase == NET_PHASE_ENDED && !was_over) {
        rooms->has_listing = status->failure == NET_OK;
        rooms->shown = rooms->incoming;
        rooms->incoming.count = 0;
        rooms->age_us = 0;
        text_copy(rooms->server_name, sizeof rooms->server_name, status->server_name);
        text_copy(rooms->motd, sizeof rooms->motd, status->policy.motd);
    } else if (was_over && rooms->has_listing && rooms->age_us >= REFRESH_US) {
        connector_retry(&rooms->connector, false);
    }
}

/* Joins the room with this code, or a quick match if the code is empty. */
static void enter(App *app, RoomsScreen *rooms, const char *code, bool is_listed, bool only_watches)
{
    JoinOptions options = app_join_options(app, is_listed ? NULL : chosen_table(app));
    Join *join = &options.join;
    options.invite = rooms->connector.options.invite;
    options.password = rooms->connector.options.password;
    text_copy(join->room, sizeof join->room, code);
    join->join_only = is_listed;
    join->spectate = only_watches;
    /* This screen is not updated during the match, so restart the listing, to run when the player
     * returns. */
    connector_retry(&rooms->connector, false);
    rooms->incoming.count = 0;
    app_play(app, GAME_ONLINE, &options);
}

static void lay_out_room(App *app, RoomsScreen *rooms, Box box, const PublicRoom *room)
{
    Ui *ui = &app->ui;
    char text[MAX_SEATS * (NAME_SIZE + 2)] = "";
    for (pb_size_t i = 0; i < room->names_count; i++) {
        text_append(text, sizeof text, "%s%s", i > 0 ? ", " : "", room->names[i]);
    }
    float text_width = box.w - 226;
    ui_panel(ui, box);
    ui_text(ui, box.x + 14, box.y + 19, (TextStyle){18, theme_text, .width = text_width}, text);
    text_format(text, sizeof text, "%s · %u of %u seats", display_name(room->mode).text,
                room->names_count, room->seats);
    if (room->spectators > 0) {
        text_append(text, sizeof text, " · %u watching", room->spectators);
    }
    ui_text(ui, box.x + 14, box.y + 42, (TextStyle){14, theme_text_dim, .width = text_width}, text);
    Box button = {box.x + box.w - 204, box.y + 8, 94, box.h - 16};
    if (ui_button(ui, button, room->names_count < room->seats ? "Play" : "Queue")) {
        enter(app, rooms, room->code, true, false);
    }
    button.x += 102;
    if (ui_button(ui, button, "Watch")) {
        enter(app, rooms, room->code, true, true);
    }
}

/* Returns the row after its last. */
static Box lay_out_new_match(App *app, RoomsScreen *rooms)
{
    Ui *ui = &app->ui;
    Box row = side_column(ui);
    lay_out_mode_and_table(app, &row);
    if (rooms->shown.count == 0) {
        ui_prefer_next(ui);
    }
    if (ui_button(ui, ui_next_row(&row), "Quick match")) {
        enter(app, rooms, "", false, false);
    }
    if (canvas_is_compact(ui->canvas)) {
        row.y += 10;
    } else {
        row.y += 30;
        lay_out_note(ui, &row, theme_text_dim,
                     "For friends only, open a room and send its invite. Or agree on a code: the "
                     "first to enter it opens the room.");
    }
    TextField field = {"Room code", rooms->code, sizeof rooms->code, MAX_ROOM_CODE, "optional"};
    bool wants_room = ui_text_field(ui, ui_next_row(&row), &field);
    wants_room |=
        ui_button(ui, ui_next_row(&row),
                  rooms->code[0] != '\0' ? "Enter the private room" : "Open a private room");
    if (ui_button(ui, ui_next_row(&row), "Leaderboards")) {
        app_open_boards(app, &rooms->connector);
    }
    char code[ROOM_CODE_SIZE];
    if (wants_room && rooms->code[0] == '\0') {
        room_code_generate(code);
        enter(app, rooms, code, false, false);
    } else if (wants_room && room_code_parse(rooms->code, code, &ui->error)) {
        enter(app, rooms, code, false, false);
    }
    return row;
}

static void lay_out(App *app, void *state)
{
    RoomsScreen *rooms = state;
    Ui *ui = &app->ui;
    if (!rooms->has_listing) {
        lay_out_connector_panel(ui, &rooms->connector);
        return;
    }
    ui_dim_background(ui, 1);
    ui_page(ui, side_column(ui).x, rooms->server_name);
    Box row = lay_out_new_match(app, rooms);
    next_column(ui, &row);
    row = ui->canvas->shape == LAYOUT_WIDE ? (Box){454, 120, 466} : row;
    row.h = ENTRY_HEIGHT;
    if (rooms->motd[0] != '\0') {
        lay_out_status_note(ui, &row, theme_accent, rooms->motd);
    }
    lay_out_note(ui, &row, theme_text_dim,
                 rooms->shown.count > 0 ? "Public rooms"
                                        : "No public room is open. Start a quick match, and a bot "
                                          "plays you until someone comes.");
    uint32_t end =
        ui_list(ui, (List){row, rooms->shown.count, rows_that_fit(ui, row, 0), 2}, &rooms->first);
    ui_prefer_next(ui);
    for (uint32_t i = rooms->first; i < end; i++) {
        lay_out_room(app, rooms, ui_next_row(&row), &rooms->shown.rooms[i]);
    }
}

const Screen rooms_screen = {"rooms",    sizeof(RoomsScreen), lay_out,
                             open_rooms, close_rooms,         update};
