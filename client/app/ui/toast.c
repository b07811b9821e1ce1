#include "client/app/ui/toast.h"

#include "base/clock.h"
#include "base/scalar.h"

/* A longer message stays for longer, so that there is time to read it. */
static void show(Toast *toast, Color color, const char *text)
{
    text_clean(toast->message.text, sizeof toast->message.text, text, sizeof toast->message.text);
    toast->color = color;
    toast->until_us = clock_now_us() + 2 * SECOND_US + (int64_t)strlen(text) * 45 * MS_US;
}

void toast_show_info(Toast *toast, const char *text)
{
    show(toast, theme_accent, text);
}

void toast_show_error(Toast *toast, const Error *error)
{
    show(toast, theme_warning, ui_sentence(error->text).text);
}

void toast_draw(const Toast *toast, Ui *ui)
{
    float opacity = clampf((float)(toast->until_us - clock_now_us()) / (300 * MS_US), 0, 1);
    if (opacity == 0) {
        return;
    }
    const char *text = toast->message.text;
    PhysVec layout = ui->canvas->layout_size;
    TextStyle style = {17, color_faded(theme_text, opacity), ALIGN_CENTER,
                       SDL_min(layout.x - 60, 760)};
    float height = measure_paragraph_height(ui->text_renderer, style, text) + 22;
    float width =
        44 + (height > 3 * style.size ? style.width
                                      : measure_text_width(ui->text_renderer, style, text));
    /* A compact layout has the player's own end at its very bottom. */
    float top = canvas_is_compact(ui->canvas) ? TOP_BAR_HEIGHT : layout.y - 4 - height;
    Box box = {(layout.x - width) / 2, top, width, height};
    Shape panel = shape_box(canvas_box(ui->canvas, box), 12 * ui->canvas->unit);
    canvas_fill(ui->canvas, panel,
                color_faded(color_mixed(theme_background, toast->color, 0.16f), opacity));
    canvas_outline(ui->canvas, panel, 1.5f * ui->canvas->unit, color_faded(toast->color, opacity));
    ui_paragraph(ui, layout.x / 2, box.y + 23, style, text);
}
