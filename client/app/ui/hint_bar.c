#include "client/app/ui/hint_bar.h"

#include "client/app/draw/keycap.h"
#include "client/app/ui/widgets.h"

#include <math.h>

float ui_hint_y(const Ui *ui)
{
    return canvas_is_compact(ui->canvas) ? TOP_BAR_HEIGHT / 2.0f : LAYOUT_HEIGHT - 26;
}

float ui_first_hint_x(const Ui *ui, float content_x)
{
    return canvas_is_compact(ui->canvas) ? 8 : content_x;
}

/* What can be pressed is as high as the bar, which is more than is drawn. */
static bool lay_out_button(Ui *ui, float *x, const char *label)
{
    TextStyle style = {16, theme_text, ALIGN_CENTER};
    float width = fmaxf(measure_text_width(ui->text_renderer, style, label) + 24, 68);
    float y = ui_hint_y(ui);
    Box target = {*x - 3, y - TOP_BAR_HEIGHT / 2.0f, width + 6, TOP_BAR_HEIGHT};
    ui_draw_frame(ui, (Box){*x, y - 20, width, 40}, false);
    ui_text(ui, *x + width / 2, y, style, label);
    *x += target.w;
    ui_add(ui, target, label, false);
    return ui_take_click(ui, target);
}

static bool lay_out_keycap(Ui *ui, float *x, const char *cap, const char *label)
{
    TextStyle style = {14, theme_text_dim};
    float y = ui_hint_y(ui);
    float width = keycap_width(ui->text_renderer, style.size, cap);
    if (ui->is_drawing) {
        keycap_draw(ui->canvas, ui->text_renderer, canvas_point(ui->canvas, *x, y), style, cap);
    }
    bool has_label = label[0] != '\0';
    width += has_label ? 8 + ui_text(ui, *x + width + 8, y, style, label) : 0;
    Box box = {*x - 2, y - 18, width + 4, 36};
    *x += width + (has_label ? 20 : 5);
    ui_add(ui, box, has_label ? label : cap, false);
    return ui_take_click(ui, box);
}

bool ui_key_hint(Ui *ui, float *x, KeyHint hint)
{
    const char *cap = ui->device == DEVICE_PAD ? hint.button : hint.key;
    const char *label = hint.as_button != NULL ? hint.as_button : hint.label;
    bool is_button = ui->device == DEVICE_TOUCH || canvas_is_compact(ui->canvas);
    if (is_button ? label[0] == '\0' : cap == NULL) {
        /* An empty widget keeps the focus index the same on every device. */
        ui_add(ui, (Box){0}, "", false);
        return false;
    }
    return is_button ? lay_out_button(ui, x, label) : lay_out_keycap(ui, x, cap, hint.label);
}

void ui_back_hint(Ui *ui, float *x, const char *label)
{
    if (ui_key_hint(ui, x, (KeyHint){"Esc", "B", label})) {
        ui_go_back(ui);
    }
}

void ui_heading(Ui *ui, float x, float next_hint_x, const char *heading)
{
    float width = ui->canvas->layout_size.x;
    if (canvas_is_compact(ui->canvas)) {
        ui_text(ui, next_hint_x + 10, ui_hint_y(ui),
                (TextStyle){28, theme_text, .width = width - next_hint_x - 20}, heading);
    } else {
        ui_text(ui, x, 60, (TextStyle){40, theme_text, .width = width - 2 * x}, heading);
        ui_rule(ui, x, 98, 64);
    }
}

float ui_page(Ui *ui, float x, const char *heading)
{
    float next_x = ui_first_hint_x(ui, x);
    ui_back_hint(ui, &next_x, "Back");
    ui_heading(ui, x, next_x, heading);
    return next_x;
}
