#include "client/app/draw/score_cards.h"

#include "client/app/draw/link_badge.h"
#include "client/app/draw/mission_panel.h"
#include "client/app/draw/score_parts.h"
#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"

#include <math.h>

static const float margin = 12;

static void draw_card(const Hud *hud, uint32_t seat, Box card)
{
    const Scene *scene = hud->scene;
    Canvas *canvas = scene->canvas;
    bool is_waiting = is_seat_waiting(hud, seat);
    Color color = color_faded(theme_seat(seat), is_waiting ? 0.6f : 1);
    seat_icon_draw(canvas, seat, canvas_point(canvas, card.x + 6, card.y + 10), 6 * canvas->unit,
                   color);
    draw_text(scene->text_renderer, canvas_point(canvas, card.x + 18, card.y + 10),
              (TextStyle){15, color, .width = card.w - 18}, hud_name(hud, seat));
    float width =
        draw_score(hud, seat, canvas_point(canvas, card.x, card.y + 32),
                   (TextStyle){26, is_waiting ? theme_text_dim : theme_text, .width = card.w});
    if (card.w - width > 40) {
        draw_text(scene->text_renderer, canvas_point(canvas, card.x + width + 8, card.y + 35),
                  (TextStyle){13, theme_text_dim, .width = card.w - width - 8},
                  describe_seat(hud, seat).text);
    }
    link_badge_draw(hud, seat, canvas_point(canvas, card.x, card.y + 54), ALIGN_LEFT, card.w);
}

/* The width of the space beside the table, less its margins. */
static float side_width(const Hud *hud)
{
    const Canvas *canvas = hud->scene->canvas;
    return fminf((canvas->layout_size.x - hud->scene->camera.box.w / canvas->unit) / 2 - 2 * margin,
                 220);
}

static Box place_of(const Hud *hud, uint32_t index, uint32_t count)
{
    const Canvas *canvas = hud->scene->canvas;
    if (canvas->shape == LAYOUT_TALL) {
        uint32_t columns = count > 2 ? CARDS_IN_A_ROW : 2;
        uint32_t row = index / columns;
        float pitch = (canvas->layout_size.x - margin) / (float)columns;
        return (Box){margin + pitch * (float)(index % columns),
                     TOP_BAR_HEIGHT + CARD_HEIGHT * (float)row, pitch - margin / 2, CARD_HEIGHT};
    }
    float half_table = hud->scene->camera.box.w / canvas->unit / 2;
    float width = side_width(hud);
    bool on_left = (index % 2 == 0) != hud->scene->camera.is_mirrored;
    uint32_t row = index / 2;
    return (Box){canvas->layout_size.x / 2 +
                     (on_left ? -half_table - margin - width : half_table + margin),
                 TOP_BAR_HEIGHT + 8 + (CARD_HEIGHT + 6) * (float)row, width, CARD_HEIGHT};
}

static void draw_progress(const Hud *hud)
{
    const Scene *scene = hud->scene;
    HudText words = describe_time_left(hud);
    TextStyle style = {26, words.is_warning ? theme_warning : theme_text, ALIGN_RIGHT, 150};
    if (words.text[0] == '\0' && hud->scoreboard->high_score > 0) {
        text_format(words.text, sizeof words.text, "High score %u", hud->scoreboard->high_score);
        style = (TextStyle){15, theme_text_dim, ALIGN_RIGHT, style.width};
    }
    draw_text(
        scene->text_renderer,
        canvas_point(scene->canvas, scene->canvas->layout_size.x - margin, TOP_BAR_HEIGHT / 2.0f),
        style, words.text);
}

void score_cards_draw(const Hud *hud)
{
    uint32_t seats[MAX_SEATS];
    uint32_t count = list_seats(hud, seats);
    for (uint32_t i = 0; i < count; i++) {
        draw_card(hud, seats[i], place_of(hud, i, count));
    }
    draw_progress(hud);
    if (hud->scene->canvas->shape == LAYOUT_TALL) {
        mission_line_draw(hud, hud_place(hud, 0.5f, 0, 0, -MISSION_LINE_HEIGHT));
    } else {
        mission_panel_draw(hud, hud_place(hud, 1, 0, margin, 226), side_width(hud));
    }
    Color color;
    HudText notice = describe_notice(hud, &color);
    draw_text(hud->scene->text_renderer, hud_place(hud, 0.5f, 0.64f, 0, 0),
              (TextStyle){24, color_faded(color, 0.8f), ALIGN_CENTER}, notice.text);
}
