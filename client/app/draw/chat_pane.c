#include "client/app/draw/chat_pane.h"

#include "base/time_units.h"
#include "client/app/draw/theme.h"

#include <math.h>

static const float shown_seconds = 8;
static const float padding = 10;

Box chat_pane_foot(const Canvas *canvas)
{
    return canvas->shape == LAYOUT_TALL
               ? (Box){12, canvas->layout_size.y - 228, 416, 0}
               : (Box){250, canvas->layout_size.y - (canvas->shape == LAYOUT_SHORT ? 166 : 210),
                       460, 0};
}

/* The area that the chat lines may fill, from the bottom up. */
static Box area_of(const Scene *scene, bool is_open)
{
    const Canvas *canvas = scene->canvas;
    Box foot = chat_pane_foot(canvas);
    if (is_open || (canvas->shape == LAYOUT_WIDE && scene->camera.is_sideways)) {
        float bottom = is_open ? foot.y : canvas->layout_size.y - 106 - canvas->graph_height;
        float height = is_open ? fminf(480, bottom - TOP_BAR_HEIGHT) : 150;
        return (Box){foot.x, bottom - height, foot.w, height};
    }
    /* The player's end is at the bottom, so chat goes over the far half or in the right column. */
    Box table = scene->camera.box;
    if (canvas->shape == LAYOUT_TALL) {
        return (Box){foot.x + 8, (table.y + table.h * 0.42f) / canvas->unit - 110, foot.w - 16,
                     110};
    }
    float half_table = table.w / canvas->unit / 2;
    float column = canvas->size.x / canvas->unit / 2 - half_table - 16;
    return (Box){canvas->layout_size.x / 2 + half_table + 8,
                 canvas->shape == LAYOUT_SHORT ? 210 : 160, fminf(column, 340),
                 (canvas->shape == LAYOUT_SHORT ? 230 : 340) - canvas->graph_height};
}

/* Draws a line at the bottom of `area`, and shrinks the area. Returns false if the line does not
 * fit; the newest line is drawn even so. */
static bool draw_line(const Scene *scene, const Chat *chat, Box *area, Color panel, float opacity,
                      bool is_newest)
{
    Canvas *canvas = scene->canvas;
    bool is_narrow = area->w <= 340;
    bool is_notice = chat->name[0] == '\0';
    float inner = area->w - 2 * padding;
    TextStyle name = {is_narrow ? 14 : 16, color_faded(theme_seat(chat->seat), opacity),
                      .width = is_narrow ? inner : 160};
    float name_width = ceilf(measure_text_width(scene->text_renderer, name, chat->name));
    float indent = is_notice || is_narrow ? 0 : name_width + 9;
    float drop = is_narrow && !is_notice ? name.size * LINE_SPACING : 0;
    TextStyle words = {name.size, color_faded(is_notice ? theme_text_dim : theme_text, opacity),
                       .width = inner - indent};
    float height = drop + measure_paragraph_height(scene->text_renderer, words, chat->text) + 6;
    if (height > area->h && !is_newest) {
        return false;
    }
    bool is_one_line = height < 2 * words.size;
    float width =
        is_one_line ? indent + measure_text_width(scene->text_renderer, words, chat->text) : inner;
    Box box = {area->x, area->y + area->h - height, width + 2 * padding, height};
    float middle = box.y + 3 + name.size * LINE_SPACING / 2;
    canvas_fill(canvas, shape_box(canvas_box(canvas, box), 7 * canvas->unit),
                color_faded(panel, opacity));
    draw_text(scene->text_renderer, canvas_point(canvas, box.x + padding, middle), name,
              chat->name);
    draw_paragraph(scene->text_renderer,
                   canvas_point(canvas, box.x + padding + indent, middle + drop), words,
                   chat->text);
    area->h -= height + 3;
    return true;
}

static void draw_lines(const Scene *scene, const ChatLog *log, Box area, int64_t now_us, bool fades)
{
    Color panel = color_faded(theme_panel, fades ? 0.6f : 0.95f);
    const ChatLine *line = NULL;
    for (uint32_t age = 0; (line = chat_log_line(log, age)) != NULL; age++) {
        float seconds = fades ? (float)(now_us - line->received_us) / SECOND_US : 0;
        float opacity = clampf(shown_seconds - seconds, 0, 1);
        if (opacity == 0 || !draw_line(scene, &line->chat, &area, panel, opacity, age == 0)) {
            break;
        }
    }
}

void chat_pane_draw_in(const Scene *scene, const ChatLog *log, Box area)
{
    draw_lines(scene, log, area, 0, false);
}

void chat_pane_draw(const Scene *scene, const ChatLog *log, int64_t now_us, bool is_open)
{
    draw_lines(scene, log, area_of(scene, is_open), now_us, !is_open);
}
