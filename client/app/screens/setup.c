/* The screen on which a room's host chooses the next match, locks the room, or starts without those
 * who are not ready. */
#include "client/app/screens/layout.h"
#include "client/app/screens/room_words.h"
#include "game/mode_list.h"

/* What the host has chosen is shown this long, while the server's roster catches up. */
#define DRAFT_US (1500 * MS_US)

typedef struct SetupScreen {
    Setup draft;
    int64_t draft_left_us;
} SetupScreen;

static void update(App *app, void *state, int64_t elapsed_us)
{
    SetupScreen *screen = state;
    screen->draft_left_us -= elapsed_us;
    if (!status_is_host(game_status(app->game))) {
        screen_close(app);
    }
}

static uint32_t index_of(const ClientStatus *status, const char *name)
{
    uint32_t index = 0;
    while (index + 1 < status->table_count && strcmp(status->tables[index].name, name) != 0) {
        index++;
    }
    return index;
}

static bool opens_its_mode(const ClientStatus *status, uint32_t index)
{
    bool is_first = true;
    for (uint32_t i = 0; i < index; i++) {
        is_first &= strcmp(status->tables[i].mode, status->tables[index].mode) != 0;
    }
    return is_first;
}

/* The next table of the same mode, or the first of the next mode; `from` if there is none. */
static uint32_t step_table(const ClientStatus *status, uint32_t from, int direction,
                           bool keeps_mode)
{
    /* The modes are in the order of their first tables. */
    uint32_t index = keeps_mode ? from : 0;
    while (strcmp(status->tables[index].mode, status->tables[from].mode) != 0) {
        index++;
    }
    for (uint32_t tried = 1; direction != 0 && tried < status->table_count; tried++) {
        index = (index + status->table_count + (uint32_t)direction) % status->table_count;
        bool is_same_mode = strcmp(status->tables[index].mode, status->tables[from].mode) == 0;
        if (keeps_mode ? is_same_mode : !is_same_mode && opens_its_mode(status, index)) {
            return index;
        }
    }
    return from;
}

static const TableName *lay_out_table(App *app, Box *row, const ClientStatus *status, Setup *setup)
{
    Ui *ui = &app->ui;
    uint32_t index = index_of(status, setup->table);
    bool is_open = status_is_between_matches(status);
    int mode_step =
        ui_choice(ui, ui_next_row(row), "Mode", display_name(setup->mode).text, is_open);
    int table_step = ui_choice(ui, ui_next_row(row), "Table", display_name(setup->table).text,
                               is_open && step_table(status, index, 1, true) != index);
    const TableName *table =
        &status->tables[step_table(status, index, mode_step + table_step, mode_step == 0)];
    const Table *featured = mode_step != 0 ? featured_table(&app->catalog, table->mode) : NULL;
    table = featured != NULL ? &status->tables[index_of(status, featured->spec.name)] : table;
    if (mode_step + table_step != 0) {
        text_copy(setup->mode, sizeof setup->mode, table->mode);
        text_copy(setup->table, sizeof setup->table, table->name);
    }
    /* Five bots or a limit of 21 were meant for the other mode. */
    setup->bot_count = mode_step != 0 ? 0 : setup->bot_count;
    setup->score_limit = mode_step != 0 ? 0 : setup->score_limit;
    return table;
}

static void lay_out_bot_rows(Ui *ui, Box *row, const ClientStatus *status, const TableName *table,
                             Setup *setup)
{
    uint32_t least = setup_bots(status, &(Setup){0}, table);
    uint32_t most = setup_bots(status, &(Setup){.bot_count = MAX_SEATS - 1}, table);
    uint32_t bots = setup_bots(status, setup, table);
    bool is_open = status_is_between_matches(status);
    char text[16];
    text_format(text, sizeof text, "%u", bots);
    int step =
        ui_choice(ui, ui_next_row(row), "Bots", bots > 0 ? text : "None", is_open && most > least);
    if (step != 0) {
        uint32_t choices = most - least + 1;
        bots = least + (bots - least + choices + (uint32_t)step) % choices;
        setup->bot_count = bots > least ? bots : 0; /* the least make way for people who come */
    }
    step = ui_choice(ui, ui_next_row(row), "Bot level",
                     display_name(bot_level_name(setup->bot_level)).text, is_open && bots > 0);
    setup->bot_level = (setup->bot_level + step + 4) % 3 - 1;
}

static void lay_out_limit(Ui *ui, Box box, bool is_open, Setup *setup)
{
    static const uint32_t limits[] = {0, 1, 2, 3, 5, 7, 11, 15, 21, 50};
    const Mode *mode = mode_find(setup->mode);
    bool has_limit = mode != NULL && !mode->has_rules;
    char text[16];
    text_format(text, sizeof text, "%u", setup->score_limit);
    int step = ui_choice(ui, box, "Score limit",
                         !has_limit                ? "None"
                         : setup->score_limit != 0 ? text
                                                   : "Standard",
                         is_open && has_limit);
    size_t index = 0;
    while (index + 1 < COUNT_OF(limits) && limits[index] < setup->score_limit) {
        index++;
    }
    if (step != 0) {
        setup->score_limit = limits[(index + COUNT_OF(limits) + (size_t)step) % COUNT_OF(limits)];
    }
}

static bool is_same_setup(const Setup *a, const Setup *b)
{
    return strcmp(a->table, b->table) == 0 && a->bot_count == b->bot_count &&
           a->bot_level == b->bot_level && a->score_limit == b->score_limit;
}

static void lay_out_choices(App *app, SetupScreen *screen, Box *row)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    const Setup shown = screen->draft_left_us > 0 ? screen->draft : status->roster.setup;
    Setup setup = shown;
    const TableName *table = lay_out_table(app, row, status, &setup);
    lay_out_bot_rows(ui, row, status, table, &setup);
    lay_out_limit(ui, ui_next_row(row), status_is_between_matches(status), &setup);
    if (!is_same_setup(&setup, &shown) && game_command(app->game, COMMAND(setup, setup))) {
        *screen = (SetupScreen){setup, DRAFT_US};
    }
}

static void lay_out(App *app, void *state)
{
    Ui *ui = &app->ui;
    const ClientStatus *status = game_status(app->game);
    ui_page(ui, side_column(ui).x, "The next match");
    Box row = side_column(ui);
    lay_out_choices(app, state, &row);
    if (ui_button(ui, ui_next_row(&row), "Done")) {
        screen_close(app);
    }
    next_column(ui, &row);
    bool is_locked = status->roster.is_locked;
    ui_switch(ui, ui_next_row(&row), "Lock out newcomers", &is_locked);
    if (is_locked != status->roster.is_locked) {
        game_command(app->game, COMMAND(lock, is_locked));
    }
    if (ui_button(ui, ui_next_row(&row), "Start with those who are ready") &&
        game_command(app->game, COMMAND(start, true))) {
        screen_close(app);
    }
    Box preview = ui->canvas->shape == LAYOUT_WIDE
                      ? (Box){450, 124, 470, 470}
                      : (Box){row.x, row.y, row.w, ui->canvas->layout_size.y - row.y - 12};
    if (ui->is_drawing && app->backdrop.shows_game) {
        backdrop_draw_preview(&app->backdrop, canvas_box(ui->canvas, preview));
    }
}

const Screen setup_screen = {"setup", sizeof(SetupScreen), lay_out, .update = update,
                             .covers_game = true};
