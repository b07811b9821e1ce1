/* The screen for watching a replay: the timeline and its keys. The backdrop draws the table. */
#include "client/app/draw/countdown.h"
#include "client/app/draw/timeline_bar.h"
#include "client/app/screens/layout.h"
#include "game/mode.h"

enum { SKIP_TICKS = 5 * TICKS_PER_SECOND };

typedef struct ViewerScreen {
    bool is_dragging;
    Error faults; /* what is wrong with the file, or empty */
} ViewerScreen;

static void open_viewer(App *app, void *state)
{
    Error *faults = &((ViewerScreen *)state)->faults;
    replay_describe_faults(app->playback.replay, faults->text, sizeof faults->text);
}

static void close_viewer(App *app, void *state)
{
    (void)state;
    replay_free(app->playback.replay);
    app->playback = (Playback){0};
}

static void update(App *app, void *state, int64_t elapsed_us)
{
    if (!((ViewerScreen *)state)->is_dragging) {
        playback_advance(&app->playback, (double)elapsed_us / SECOND_US);
    }
}

static void handle_pointer(App *app, ViewerScreen *viewer)
{
    Ui *ui = &app->ui;
    Playback *playback = &app->playback;
    const UserEvent *event = &ui->event;
    Box bar = canvas_box(ui->canvas, timeline_bar_box(ui->canvas));
    double fraction = (double)((event->at.x - bar.x) / bar.w);
    bool is_finger = event->device == DEVICE_TOUCH;
    bool grabs = box_contains(bar, event->at) &&
                 (is_finger ? event->change == CHANGE_PRESS : event->command == UI_CLICK);
    if (viewer->is_dragging && event->change == CHANGE_RELEASE &&
        (is_finger || event->device == DEVICE_MOUSE)) {
        viewer->is_dragging = false;
    } else if (grabs || (viewer->is_dragging && (is_finger || event->command == UI_DRAG))) {
        viewer->is_dragging = true;
        playback_seek(playback, fraction * (playback->replay->tick_count - 1));
    } else if (ui_take(ui, UI_CLICK)) {
        playback_toggle_pause(playback);
    }
}

/* Matches a press or a repeat of a key: by its symbol, or else by its place on QWERTY. */
static bool is_key(const UserEvent *event, SDL_Keycode symbol, SDL_Scancode place)
{
    bool has_other_sign = event->symbol == SDLK_COMMA || event->symbol == SDLK_PERIOD;
    return event->device == DEVICE_KEYBOARD && event->change != CHANGE_RELEASE &&
           (event->symbol == symbol || (event->code == (int)place && !has_other_sign));
}

/* The take_ functions lay out a pair of key hints. Each returns -1 for back, 1 for forward, or
 * 0. */
static int take_step(Ui *ui, float *x)
{
    bool back = ui_key_hint(ui, x, (KeyHint){",", "X", ""}) ||
                is_key(&ui->event, SDLK_COMMA, SDL_SCANCODE_COMMA) ||
                ui_take_pad(ui, SDL_CONTROLLER_BUTTON_X);
    bool on = ui_key_hint(ui, x, (KeyHint){".", "Y", "Step", ""}) ||
              is_key(&ui->event, SDLK_PERIOD, SDL_SCANCODE_PERIOD) ||
              ui_take_pad(ui, SDL_CONTROLLER_BUTTON_Y);
    return on - back;
}

static int take_goal(Ui *ui, float *x)
{
    bool back = ui_key_hint(ui, x, (KeyHint){"PgUp", "LB", ""}) || ui_take_key(ui, SDLK_PAGEUP) ||
                ui_take_pad(ui, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    bool on = ui_key_hint(ui, x, (KeyHint){"PgDn", "RB", "Goal"}) ||
              ui_take_key(ui, SDLK_PAGEDOWN) ||
              ui_take_pad(ui, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    return on - back;
}

static int take_direction(Ui *ui, float *x, UiCommand less, UiCommand more, const char *label,
                          const char *const buttons[2])
{
    static const char *const arrows[] = {"↑", "↓", "←", "→"};
    const char *first = arrows[less - UI_UP];
    const char *second = arrows[more - UI_UP];
    bool back = ui_key_hint(ui, x, (KeyHint){first, first, "", buttons[0]}) || ui_take(ui, less);
    return (ui_key_hint(ui, x, (KeyHint){second, second, label, buttons[1]}) || ui_take(ui, more)) -
           back;
}

static void handle_keys(Ui *ui, Playback *playback)
{
    float x = ui_first_hint_x(ui, 92);
    ui_back_hint(ui, &x, "Back");
    if (ui_key_hint(ui, &x,
                    (KeyHint){"Space", "A", "Pause", playback->is_paused ? "Play" : NULL}) ||
        ui_take(ui, UI_ACCEPT)) {
        playback_toggle_pause(playback);
    }
    int skip = take_direction(ui, &x, UI_LEFT, UI_RIGHT, "5 s", (const char *[]){"", ""});
    int speed =
        take_direction(ui, &x, UI_DOWN, UI_UP, "Speed", (const char *[]){"Slower", "Faster"});
    int step = take_step(ui, &x);
    int goal = take_goal(ui, &x);
    if (skip != 0) {
        playback_seek(playback, playback->position + skip * SKIP_TICKS);
    } else if (speed != 0) {
        playback_change_speed(playback, speed > 0);
    } else if (step != 0) {
        playback_step(playback, step > 0);
    } else if (goal != 0) {
        playback_skip_to_mark(playback, goal > 0);
    } else if (ui_take(ui, UI_HOME)) {
        playback_seek(playback, 0);
    } else if (ui_take(ui, UI_END)) {
        playback_seek(playback, playback->replay->tick_count);
    }
}

static void lay_out_outcome(Ui *ui, const Hud *hud)
{
    uint32_t winner = hud->scoreboard->winner;
    char headline[NAME_SIZE + 16] = "Game over";
    if (winner != NO_SEAT && hud->scene->table->spec.mode->least_players > 1) {
        describe_winner(hud_name(hud, winner), headline, sizeof headline);
    }
    Box panel = centered_box(ui, 520, 110);
    ui_panel(ui, panel);
    ui_text(ui, box_center(panel).x, box_center(panel).y,
            (TextStyle){42, theme_seat(winner), ALIGN_CENTER, panel.w - 40}, headline);
}

static void lay_out(App *app, void *state)
{
    ViewerScreen *viewer = state;
    Ui *ui = &app->ui;
    handle_keys(ui, &app->playback);
    handle_pointer(app, viewer);
    if (!ui->is_drawing) {
        return;
    }
    const Hud *hud = &app->backdrop.hud;
    if (hud->scoreboard->phase == PHASE_RESULT) {
        lay_out_outcome(ui, hud);
    }
    countdown_draw(hud, false);
    timeline_bar_draw(ui->canvas, ui->text_renderer, &app->playback);
    ui_text(ui, ui->canvas->layout_size.x / 2, timeline_bar_box(ui->canvas).y - 10,
            (TextStyle){14, theme_warning, ALIGN_CENTER, ui->canvas->layout_size.x - 40},
            ui_sentence(viewer->faults.text).text);
}

const Screen viewer_screen = {"viewer",    sizeof(ViewerScreen), lay_out,
                              open_viewer, close_viewer,         update};
