/* The first screen, over a match between autopilots. */
#include "client/app/screens/layout.h"
#include "client/app/state/platform.h"

#define SHOW_US (20 * SECOND_US)

typedef struct TitleScreen {
    int64_t shown_us; /* how long the current attract table has been shown */
} TitleScreen;

/* The attract matches start with the catalog's last table, which is the liveliest. */
static void open_title(App *app, void *state)
{
    (void)state;
    attract_show(&app->backdrop.attract, app->catalog.tables[app->catalog.count - 1]);
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    TitleScreen *title = state;
    title->shown_us += elapsed_us;
    if (title->shown_us < SHOW_US) {
        return;
    }
    Attract *attract = &app->backdrop.attract;
    attract_show(attract, next_table(&app->catalog, attract->world->table, 1, NULL));
    title->shown_us = 0;
}

/* Draws the game's name, and a ball that caroms off a line beneath it. */
static void draw_logo(Ui *ui, Box box)
{
    Canvas *canvas = ui->canvas;
    float line = box.y + 104;
    float width = ui_text(ui, box.x - 4, line - 48, (TextStyle){84, theme_text}, "Carom");
    ui_text(ui, box.x, line + 28, (TextStyle){18, theme_text_dim}, "Pong and pinball, at any ping");
    if (!ui->is_drawing) {
        return;
    }
    ui_rule(ui, box.x, line, box.w);
    float x = box.x + width + 6;
    const PhysVec path[] = {canvas_point(canvas, x + 78, line - 72),
                            canvas_point(canvas, x + 36, line - 6),
                            canvas_point(canvas, x - 8, line - 76)};
    Shape ball = shape_disc(path[0], 9 * canvas->unit);
    canvas_streak(canvas, path, COUNT_OF(path), 13 * canvas->unit, theme_seat(1));
    canvas_glow(canvas, ball, 28 * canvas->unit, color_faded(theme_seat(1), 0.6f));
    canvas_fill(canvas, ball, theme_text);
}

static void lay_out_entries(App *app, Box *row, const TitleEntry *entries, size_t count)
{
    for (const TitleEntry *entry = entries; entry < entries + count; entry++) {
        if (entry->label != NULL && ui_button(&app->ui, ui_next_row(row), entry->label)) {
            screen_open(app, entry->screen);
        }
    }
}

/* Esc first only moves the focus to Quit, because players press it repeatedly to leave other
 * screens. */
static void lay_out_quit(App *app, Box box)
{
    Ui *ui = &app->ui;
    bool is_on_quit = *ui->focus == ui->widget_count;
    bool wants_out = ui_take(ui, UI_BACK);
    *ui->focus = wants_out ? ui->widget_count : *ui->focus;
    if (ui_button(ui, box, "Quit") || (wants_out && is_on_quit)) {
        app->wants_to_quit = true;
    }
}

static void lay_out(App *app, void *state)
{
    static const TitleEntry others[] = {
        {"Replays", SCREEN_REPLAYS}, {"High scores", SCREEN_SCORES}, {"Settings", SCREEN_SETTINGS}};
    (void)state;
    Ui *ui = &app->ui;
    bool is_short = ui->canvas->shape == LAYOUT_SHORT;
    Box row = side_column(ui);
    Box logo = row;
    next_column(ui, &logo);
    logo.y = canvas_is_compact(ui->canvas) ? 8 : 44;
    draw_logo(ui, logo);
    row.y = is_short ? (platform.is_page ? 80 : 20) : logo.y + 182;
    lay_out_entries(app, &row, platform.ways_to_play, COUNT_OF(platform.ways_to_play));
    lay_out_entries(app, &row, others, COUNT_OF(others));
    if (platform.is_page) {
        ui_take(ui, UI_BACK);
    } else {
        lay_out_quit(app, ui_next_row(&row));
    }
    if (platform.screens[SCREEN_JOIN] != NULL && ui_take(ui, UI_PASTE)) {
        screen_open(app, SCREEN_JOIN);
    }
    app->backdrop.attract_top = is_short ? logo.y + 166 : row.y + 16;
    if (!canvas_is_compact(ui->canvas)) {
        ui_text(ui, row.x, ui_hint_y(ui), (TextStyle){14, color_faded(theme_text_dim, 0.7f)},
                "Version " CAROM_VERSION);
    }
}

const Screen title_screen = {"title", sizeof(TitleScreen), lay_out, open_title, .update = update};
