/* The first screen, over a match between autopilots. */
#include "client/app/screens/layout.h"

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
static void draw_logo(Ui *ui)
{
    Canvas *canvas = ui->canvas;
    float left = side_column.x;
    float width = ui_text(ui, left - 4, 100, (TextStyle){84, theme_text}, "Carom");
    ui_text(ui, left, 176, (TextStyle){18, theme_text_dim}, "Pong and pinball, at any ping");
    if (!ui->is_drawing) {
        return;
    }
    ui_rule(ui, left, 148, side_column.w);
    float x = left + width + 6;
    const PhysVec path[] = {canvas_point(canvas, x + 78, 76), canvas_point(canvas, x + 36, 142),
                            canvas_point(canvas, x - 8, 72)};
    Shape ball = shape_disc(path[0], 9 * canvas->unit);
    canvas_streak(canvas, path, COUNT_OF(path), 13 * canvas->unit, theme_seat(1));
    canvas_glow(canvas, ball, 28 * canvas->unit, color_faded(theme_seat(1), 0.6f));
    canvas_fill(canvas, ball, theme_text);
}

static void lay_out(App *app, void *state)
{
    static const struct {
        const char *label;
        ScreenId screen;
    } entries[] = {
        {"Play", SCREEN_PLAY},       {"Host a game", SCREEN_HOST},   {"Join a game", SCREEN_JOIN},
        {"Replays", SCREEN_REPLAYS}, {"High scores", SCREEN_SCORES}, {"Settings", SCREEN_SETTINGS},
    };
    (void)state;
    Ui *ui = &app->ui;
    draw_logo(ui);
    Box row = side_column;
    row.y = 226;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (ui_button(ui, ui_next_row(&row), entries[i].label)) {
            screen_open(app, entries[i].screen);
        }
    }
    /* Esc first only moves the focus to Quit, because players press it repeatedly to leave other
     * screens. */
    bool is_on_quit = *ui->focus == ui->widget_count;
    bool wants_out = ui_take(ui, UI_BACK);
    *ui->focus = wants_out ? ui->widget_count : *ui->focus;
    if (ui_button(ui, ui_next_row(&row), "Quit") || (wants_out && is_on_quit)) {
        app->wants_to_quit = true;
    }
    if (ui_take(ui, UI_PASTE)) {
        screen_open(app, SCREEN_JOIN);
    }
    ui_text(ui, row.x, 694, (TextStyle){14, color_faded(theme_text_dim, 0.7f)},
            "Version " CAROM_VERSION);
}

const Screen title_screen = {"title", sizeof(TitleScreen), lay_out, open_title, .update = update};
