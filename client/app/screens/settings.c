/* The settings screen. Each change takes effect at once. */
#include "client/app/screens/layout.h"
#include "client/app/state/platform.h"

/* Returns whether it has the focus. */
static bool lay_out_input_delay(Ui *ui, Box box, int *ticks)
{
    bool has_focus = *ui->focus == ui->widget_count;
    char value[16] = "None";
    if (*ticks > 0) {
        text_format(value, sizeof value, "%.0f ms", 1000.0 * *ticks / TICKS_PER_SECOND);
    }
    const int choices = MAX_INPUT_DELAY_TICKS + 1;
    *ticks = (*ticks + choices + ui_choice(ui, box, "Input delay", value, true)) % choices;
    return has_focus;
}

static void lay_out_where_kept(App *app, Box *row)
{
    char note[PATH_SIZE + 128];
    char path[PATH_SIZE];
    text_clean(path, sizeof path,
               platform.is_page ? "this browser, for this address." : app->settings_path.text, 200);
    text_format(note, sizeof note, "%sSettings are kept in %s",
                app->audio.device == 0 ? "There is no audio device, so the game is silent. " : "",
                path);
    lay_out_note(&app->ui, row, theme_text_dim, note);
}

static void lay_out(App *app, void *state)
{
    (void)state;
    Ui *ui = &app->ui;
    PlayerSettings *settings = &app->settings;
    lay_out_page(ui, "Settings");
    Box row = first_column(ui);
    row.h -= ui->canvas->shape == LAYOUT_WIDE ? 4 : 0;
    lay_out_name(app, ui_next_row(&row));
    ui_prefer_next(ui);
    if (ui_slider(ui, ui_next_row(&row), "Volume", &settings->volume_percent)) {
        ui->sound = SOUND_BALL_TOUCH;
    }
    if (platform.has_fullscreen == NULL || platform.has_fullscreen()) {
        ui_switch(ui, ui_next_row(&row), platform.is_page ? "Full screen" : "Full screen (F11)",
                  &settings->is_fullscreen);
    }
    if (!platform.is_page) {
        ui_switch(ui, ui_next_row(&row), "Vsync", &settings->has_vsync);
    }
    ui_switch(ui, ui_next_row(&row), "Less motion and flashing", &settings->reduces_motion);
    next_column(ui, &row);
    if (!platform.is_page) {
        ui_switch(ui, ui_next_row(&row), "Gamepad rumble", &settings->rumbles);
        ui_switch(ui, ui_next_row(&row), "Open the router's port when hosting",
                  &settings->maps_port);
    }
    bool is_on_delay = lay_out_input_delay(ui, ui_next_row(&row), &settings->input_delay_ticks);
    Box keys = ui_next_row(&row);
    bool share_a_row = ui->canvas->shape == LAYOUT_WIDE;
    if (ui_button(ui, share_a_row ? part_of_row(keys, 0, 2) : keys, "Keys and buttons")) {
        screen_open(app, SCREEN_CONTROLS);
    }
    if (ui_button(ui, share_a_row ? part_of_row(keys, 1, 2) : ui_next_row(&row), "Your identity")) {
        screen_open(app, SCREEN_IDENTITY);
    }
    if (is_on_delay) {
        lay_out_note(ui, &row, theme_text_dim,
                     "Online, your controls wait this long, and the ball's speed is steadier.");
    } else {
        lay_out_where_kept(app, &row);
    }
}

const Screen settings_screen = {"settings", 0, lay_out};
