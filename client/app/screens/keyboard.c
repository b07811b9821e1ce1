/* The on-screen keyboard, with which a gamepad or a finger edits a text field of the screen below.
 */
#include "client/app/screens/layout.h"

typedef struct KeyboardScreen {
    TextField field;
    bool is_shifted;
} KeyboardScreen;

static void open_keyboard(App *app, void *state)
{
    ((KeyboardScreen *)state)->field = app->ui.keyboard_field;
}

static void lay_out_letters(Ui *ui, const KeyboardScreen *keyboard, Box *row, size_t *caret)
{
    static const char *const layouts[2][4] = {
        {"1234567890-", "qwertyuiop/", "asdfghjkl:#", "zxcvbnm,.?!"},
        {"~@$%^&*()=_", "QWERTYUIOP+", "ASDFGHJKL;\"", "ZXCVBNM<>'\\"},
    };
    for (int line = 0; line < 4; line++) {
        Box key = ui_next_row(row);
        const char *letters = layouts[keyboard->is_shifted][line];
        float gap = ui->canvas->shape == LAYOUT_TALL ? 3 : 10;
        key.w = (key.w + gap) / (float)strlen(letters) - gap;
        for (; *letters != '\0'; letters++, key.x += key.w + gap) {
            const char text[] = {*letters, '\0'};
            if (ui_button(ui, key, text)) {
                text_field_insert(&keyboard->field, caret, text, &ui->error);
            }
        }
    }
}

static void lay_out(App *app, void *state)
{
    KeyboardScreen *keyboard = state;
    const TextField *field = &keyboard->field;
    Ui *ui = &app->ui;
    size_t caret = strlen(field->text);
    float x = lay_out_page(ui, field->label);
    Box row = wide_column(ui);
    ui_draw_frame(ui, row, false);
    text_field_draw(ui, ui_next_row(&row), field, &caret);
    row.y += ui->canvas->shape == LAYOUT_SHORT ? 4 : 20;
    lay_out_letters(ui, keyboard, &row, &caret);
    row.w = (row.w + 10) / 4 - 10;
    keyboard->is_shifted ^=
        ui_button(ui, row, "Shift") || ui_take_pad(ui, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    row.x += row.w + 10;
    if (ui_button(ui, row, "Space") || ui_take_pad(ui, SDL_CONTROLLER_BUTTON_Y)) {
        text_field_insert(field, &caret, " ", &ui->error);
    }
    row.x += row.w + 10;
    if (ui_button(ui, row, "Erase") || ui_take_pad(ui, SDL_CONTROLLER_BUTTON_X)) {
        text_field_erase(field, &caret);
    }
    row.x += row.w + 10;
    if (ui_button(ui, row, "Done") || ui_take_pad(ui, SDL_CONTROLLER_BUTTON_START)) {
        screen_close(app);
    }
    ui_key_hint(ui, &x, (KeyHint){NULL, "X", "Erase", ""});
    ui_key_hint(ui, &x, (KeyHint){NULL, "Y", "Space", ""});
    ui_key_hint(ui, &x, (KeyHint){NULL, "LB", "Shift", ""});
}

const Screen keyboard_screen = {"keyboard", sizeof(KeyboardScreen), lay_out, open_keyboard};
