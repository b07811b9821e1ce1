#include "client/app/draw/chat_pane.h"

#include "client/app/draw/theme.h"
#include "game/scalar.h"

#include <math.h>

static const float shown_seconds = 8;

void chat_pane_draw(Canvas *canvas, Type *type, const ChatLog *log, int64_t now_us, bool is_open)
{
    const Box foot = chat_pane_foot;
    float room = is_open ? 480 : 130;
    float used = 0;
    const ChatLine *line = NULL;
    for (uint32_t age = 0; (line = chat_log_line(log, age)) != NULL; age++) {
        float seconds = is_open ? 0 : (float)(now_us - line->heard_us) / SECOND_US;
        float opacity = clampf(shown_seconds - seconds, 0, 1);
        Style name = {16, color_faded(theme_seat(line->chat.seat), opacity), .width = 160};
        bool is_news = line->chat.name[0] == '\0';
        float indent = is_news ? 0 : ceilf(type_width(type, name, line->chat.name)) + 9;
        Style words = {16, color_faded(is_news ? theme_quiet : theme_text, opacity),
                       .width = foot.w - 20 - indent};
        float height = type_height(type, words, line->chat.text) + 6;
        if (opacity == 0 || (used > 0 && used + height > room)) {
            break;
        }
        used += height + 3;
        float width = height > 2 * words.size
                          ? foot.w
                          : indent + type_width(type, words, line->chat.text) + 20;
        Box plate = {foot.x, foot.y - used, width, height};
        canvas_fill(canvas, shape_box(canvas_box(canvas, plate), 7 * canvas->unit),
                    color_faded(theme_panel, opacity * (is_open ? 0.95f : 0.6f)));
        type_line(type, canvas_point(canvas, foot.x + 10, plate.y + 14), name, line->chat.name);
        type_paragraph(type, canvas_point(canvas, foot.x + 10 + indent, plate.y + 14), words,
                       line->chat.text);
    }
}
