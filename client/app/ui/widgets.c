#include "client/app/ui/widgets.h"

#include "base/scalar.h"

#include <math.h>

static const float label_size = 20;

Box ui_next_row(Box *row)
{
    Box box = *row;
    row->y += row->h + (ROW_PITCH - ROW_HEIGHT);
    return box;
}

void ui_draw_frame(Ui *ui, Box box, bool has_focus)
{
    Canvas *canvas = ui->canvas;
    Shape shape = shape_box(canvas_box(canvas, box), 11 * canvas->unit);
    if (ui->is_drawing && has_focus) {
        canvas_glow(canvas, shape, 16 * canvas->unit, color_faded(theme_accent, 0.32f));
        canvas_fill(canvas, shape, color_mixed(theme_panel, theme_accent, 0.14f));
        canvas_outline(canvas, shape, 2 * canvas->unit, theme_accent);
    } else if (ui->is_drawing) {
        canvas_fill(canvas, shape, theme_panel);
    }
}

static bool is_pressed(Ui *ui, Box box, bool has_focus)
{
    bool was = has_focus && (ui_take(ui, UI_ACCEPT) || ui_take_click(ui, box));
    ui->sound = was ? SOUND_ACCEPT : ui->sound;
    return was;
}

bool ui_pressable(Ui *ui, Box box, const char *label)
{
    bool has_focus = ui_add(ui, box, label, true);
    ui_draw_frame(ui, box, has_focus);
    return is_pressed(ui, box, has_focus);
}

bool ui_button(Ui *ui, Box box, const char *label)
{
    bool was_pressed = ui_pressable(ui, box, label);
    PhysVec middle = box_center(box);
    ui_text(ui, middle.x, middle.y,
            (TextStyle){box.h < ROW_HEIGHT ? 17 : label_size, theme_text, ALIGN_CENTER,
                        box.w - SDL_min(16, box.w / 8)},
            label);
    return was_pressed;
}

bool ui_entry(Ui *ui, Box box, const char *label, const char *detail, const char *aside)
{
    bool was_pressed = ui_pressable(ui, box, label);
    float middle = box_center(box).y;
    float max_width = box.w - 3 * ROW_PADDING -
                      ui_text(ui, box.x + box.w - ROW_PADDING, middle,
                              (TextStyle){16, theme_text_dim, ALIGN_RIGHT, box.w / 3}, aside);
    ui_text(ui, box.x + ROW_PADDING, middle - 11, (TextStyle){19, theme_text, .width = max_width},
            label);
    ui_text(ui, box.x + ROW_PADDING, middle + 13,
            (TextStyle){14, theme_text_dim, .width = max_width}, detail);
    return was_pressed;
}

/* Adds a row with its label on the left. Returns whether it has the focus. */
static bool add_labelled(Ui *ui, Box box, const char *label, const char *value, bool is_enabled)
{
    char name[WIDGET_LABEL_SIZE];
    text_format(name, sizeof name, "%s: %s", label, value);
    bool has_focus = ui_add(ui, box, name, is_enabled);
    ui_draw_frame(ui, box, has_focus);
    Color color = has_focus ? theme_text : color_faded(theme_text_dim, is_enabled ? 1 : 0.5f);
    ui_text(ui, box.x + ROW_PADDING, box_center(box).y,
            (TextStyle){18, color, .width = box.w - 130}, label);
    return has_focus;
}

static void draw_chevron(Ui *ui, float x, float y, float direction, Color color)
{
    for (int side = -1; side <= 1 && ui->is_drawing; side += 2) {
        canvas_fill(ui->canvas,
                    shape_capsule(canvas_point(ui->canvas, x + 3 * direction, y),
                                  canvas_point(ui->canvas, x - 3 * direction, y + 6 * (float)side),
                                  1.4f * ui->canvas->unit),
                    color);
    }
}

int ui_choice(Ui *ui, Box box, const char *label, const char *value, bool is_enabled)
{
    bool has_focus = add_labelled(ui, box, label, value, is_enabled);
    float right = box.x + box.w - 22;
    float left = right - 210;
    float middle = box_center(box).y;
    ui_text(ui, (left + right) / 2, middle,
            (TextStyle){label_size, is_enabled ? theme_text : theme_text_dim, ALIGN_CENTER, 180},
            value);
    if (is_enabled) {
        draw_chevron(ui, left, middle, -1, has_focus ? theme_accent : theme_text_dim);
        draw_chevron(ui, right, middle, 1, has_focus ? theme_accent : theme_text_dim);
    }
    if (!has_focus) {
        return 0;
    }
    int direction = ui_take(ui, UI_LEFT) || ui_take_click(ui, (Box){left - 30, box.y, 70, box.h})
                        ? -1
                        : ui_take(ui, UI_RIGHT) || is_pressed(ui, box, true);
    ui->sound = direction != 0 ? SOUND_MOVE : ui->sound;
    return direction;
}

void ui_switch(Ui *ui, Box box, const char *label, bool *is_on)
{
    bool has_focus = add_labelled(ui, box, label, *is_on ? "on" : "off", true);
    float right = box.x + box.w - 32;
    float middle = box_center(box).y;
    ui_text(ui, right - 48, middle, (TextStyle){16, theme_text_dim, ALIGN_RIGHT},
            *is_on ? "On" : "Off");
    if (ui->is_drawing) {
        Canvas *canvas = ui->canvas;
        PhysVec off = canvas_point(canvas, right - 22, middle);
        PhysVec on = canvas_point(canvas, right, middle);
        canvas_fill(canvas, shape_capsule(off, on, 13 * canvas->unit),
                    *is_on ? theme_accent : color_mixed(theme_panel, theme_line, 0.4f));
        canvas_fill(canvas, shape_disc(*is_on ? on : off, 9.5f * canvas->unit),
                    *is_on ? theme_background : theme_text);
    }
    if (has_focus && (ui_take(ui, UI_LEFT) || ui_take(ui, UI_RIGHT) || is_pressed(ui, box, true))) {
        *is_on = !*is_on;
        ui->sound = SOUND_MOVE;
    }
}

bool ui_slider(Ui *ui, Box box, const char *label, int *percent)
{
    enum { STEP = 5 };
    float length = fminf(box.w - 210, 240);
    char value[16];
    text_format(value, sizeof value, "%d%%", *percent);
    bool has_focus = add_labelled(ui, box, label, value, true);
    Canvas *canvas = ui->canvas;
    float left = box.x + box.w - 28 - length;
    float middle = box_center(box).y;
    PhysVec start = canvas_point(canvas, left, middle);
    ui_text(ui, left - 20, middle, (TextStyle){16, theme_text_dim, ALIGN_RIGHT}, value);
    if (ui->is_drawing) {
        PhysVec knob = canvas_point(canvas, left + length * (float)*percent / 100, middle);
        canvas_fill(
            canvas,
            shape_capsule(start, canvas_point(canvas, left + length, middle), 3 * canvas->unit),
            color_mixed(theme_panel, theme_line, 0.4f));
        canvas_fill(canvas, shape_capsule(start, knob, 3 * canvas->unit), theme_accent);
        canvas_fill(canvas, shape_disc(knob, 9.5f * canvas->unit), theme_text);
    }
    int before = *percent;
    /* A finger that drags elsewhere leaves the focus here, and must not move the knob. */
    bool is_level =
        ui->event.device != DEVICE_TOUCH || fabsf(ui->event.at.y - start.y) < box.h * canvas->unit;
    float fraction = (ui->event.at.x - start.x) / canvas->unit / length;
    if (has_focus && (ui_take_click(ui, (Box){left - 16, box.y, length + 44, box.h}) ||
                      (fraction > -0.2f && is_level && ui_take(ui, UI_DRAG)))) {
        *percent = STEP * (int)roundf(clampf(fraction, 0, 1) * 100 / STEP);
    } else if (has_focus) {
        *percent =
            (int)clamp_int(before + STEP * (ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT)), 0, 100);
    }
    return *percent != before;
}

uint32_t ui_list(Ui *ui, List list, uint32_t *first)
{
    int64_t last_first = max_int((int64_t)list.count - list.visible, 0);
    int64_t place = (int64_t)*ui->focus - ui->widget_count;
    bool is_within = list.widgets_a_row > 0 && place >= 0;
    int64_t row = is_within ? place / list.widgets_a_row : -1;
    int amount = ui->event.amount;
    int64_t step = ui_take(ui, UI_SCROLL) ? amount : 0;
    step += (row == list.visible - 1 || list.widgets_a_row == 0) && *first < last_first &&
            ui_take(ui, UI_DOWN);
    step -= (row == 0 || list.widgets_a_row == 0) && *first > 0 && ui_take(ui, UI_UP);
    *first = (uint32_t)clamp_int(*first + step, 0, last_first);

    if (last_first > 0 && ui->is_drawing) {
        Box row_box = list.first_row;
        float x = row_box.x + row_box.w + (ui->canvas->shape == LAYOUT_TALL ? 8 : 14);
        float height = (row_box.h + ROW_PITCH - ROW_HEIGHT) * (float)list.visible - 14;
        float top = row_box.y + 2 + height * (float)*first / (float)list.count;
        float bottom = top + height * (float)list.visible / (float)list.count;
        canvas_fill(ui->canvas,
                    shape_capsule(canvas_point(ui->canvas, x, top),
                                  canvas_point(ui->canvas, x, bottom), 2.5f * ui->canvas->unit),
                    theme_line);
    }
    return (uint32_t)min_int(*first + list.visible, list.count);
}

void ui_rule(Ui *ui, float x, float y, float length)
{
    Canvas *canvas = ui->canvas;
    Shape rule = shape_capsule(canvas_point(canvas, x + 2, y),
                               canvas_point(canvas, x + length - 2, y), 2 * canvas->unit);
    if (ui->is_drawing) {
        canvas_glow(canvas, rule, 14 * canvas->unit, color_faded(theme_accent, 0.4f));
        canvas_fill(canvas, rule, theme_accent);
    }
}
