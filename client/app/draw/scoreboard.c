#include "client/app/draw/scoreboard.h"

#include "client/app/draw/effects.h"
#include "client/app/draw/field.h"
#include "client/app/draw/link_badge.h"
#include "client/app/draw/mission_panel.h"
#include "client/app/draw/score_cards.h"
#include "client/app/draw/score_parts.h"
#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"

#include <math.h>

/* The gap between the table and the columns beside it, in layout units. */
static const float column_gap = 18;

static void draw_end(const Hud *hud, uint32_t seat)
{
    const Scene *scene = hud->scene;
    bool on_left = (seat == 0) != scene->camera.is_mirrored;
    Align align = on_left ? ALIGN_LEFT : ALIGN_RIGHT;
    float side = on_left ? 0 : 1;
    float inward = on_left ? 1 : -1;
    Color color = theme_seat(seat);
    draw_score(hud, seat, hud_place(hud, on_left ? 0.38f : 0.62f, 0.13f, 0, 0),
               (TextStyle){92, color_faded(color, 0.75f), ALIGN_CENTER});

    seat_icon_draw(scene->canvas, seat, hud_place(hud, side, 0, 10 * inward, -44),
                   10 * scene->canvas->unit, color);
    float max_width = fmaxf(scene->camera.box.w / scene->canvas->unit / 2 - 135, 60);
    float width = draw_text(scene->text_renderer, hud_place(hud, side, 0, 30 * inward, -44),
                            (TextStyle){26, color, align, max_width}, hud_name(hud, seat));
    draw_text(scene->text_renderer, hud_place(hud, side, 0, (width + 42) * inward, -41),
              (TextStyle){15, theme_text_dim, align}, describe_seat(hud, seat).text);
    link_badge_draw(hud, seat, hud_place(hud, side, 0, 0, -18), align, 0);
}

/* The style for a line in the left or the right column. The columns are as wide as the window
 * allows. */
static TextStyle cell_style(const Hud *hud, bool on_left, float size, Color color)
{
    float max_width = hud->scene->camera.box.x / hud->scene->canvas->unit - column_gap - 8;
    return (TextStyle){size, color, on_left ? ALIGN_RIGHT : ALIGN_LEFT,
                       clampf(max_width, 125, 300)};
}

static void draw_cell(const Hud *hud, bool on_left, float down, float size, Color color,
                      const char *text)
{
    draw_text(hud->scene->text_renderer,
              hud_place(hud, on_left ? 0 : 1, 0, on_left ? -column_gap : column_gap, down),
              cell_style(hud, on_left, size, color), text);
}

/* Draws a player's name and score in the left column. Returns `down` for the next player. */
static float draw_player(const Hud *hud, uint32_t seat, float down)
{
    const Scene *scene = hud->scene;
    bool is_waiting = is_seat_waiting(hud, seat);
    Color color = color_faded(theme_seat(seat), is_waiting ? 0.6f : 1);
    TextStyle name = cell_style(hud, true, 17, color);
    name.width -= 22;
    seat_icon_draw(scene->canvas, seat, hud_place(hud, 0, 0, -column_gap - 7, down),
                   7 * scene->canvas->unit, color);
    draw_text(scene->text_renderer, hud_place(hud, 0, 0, -column_gap - 22, down), name,
              hud_name(hud, seat));
    float size = scene->table->spec.seat_count > 4 ? 28 : 40;
    down += 10 + size / 2;
    float width = draw_score(hud, seat, hud_place(hud, 0, 0, -column_gap, down),
                             cell_style(hud, true, size, is_waiting ? theme_text_dim : theme_text));
    HudText words = describe_seat(hud, seat);
    /* Pinball scores are too wide for text beside them, so it goes below. With fewer seats there is
     * room. */
    if (!scene->table->spec.mode->has_rules) {
        draw_text(scene->text_renderer,
                  hud_place(hud, 0, 0, -column_gap - 10 - width, down + size / 7),
                  (TextStyle){14, words.is_warning ? theme_warning : theme_text_dim, ALIGN_RIGHT},
                  words.text);
    } else {
        draw_cell(hud, true, down + 30, 14, theme_text_dim, words.text);
        down += 20;
    }
    link_badge_draw(hud, seat, hud_place(hud, 0, 0, -column_gap, down + 9 + size / 2), ALIGN_RIGHT,
                    0);
    return down + 1.85f * size;
}

static void draw_progress(const Hud *hud)
{
    HudText words = describe_time_left(hud);
    if (words.text[0] != '\0') {
        draw_cell(hud, false, 32, strchr(words.text, ':') != NULL ? 34 : 22,
                  words.is_warning ? theme_warning : theme_text, words.text);
    } else if (hud->scoreboard->high_score > 0) {
        text_format(words.text, sizeof words.text, "%u", hud->scoreboard->high_score);
        draw_cell(hud, false, 20, 15, theme_text_dim, "High score");
        draw_cell(hud, false, 44, 28, theme_text, words.text);
    }
    Color color;
    words = describe_notice(hud, &color);
    draw_cell(hud, false, 110, 26, color, words.text);
}

static void draw_control_hints(const Hud *hud, const ControlHints *hints, float down, Color color)
{
    for (const HintRow *row = hints->rows; row < hints->rows + hints->row_count; row++) {
        char alternatives[sizeof row->alternatives] = "";
        for (uint32_t i = 0; i < row->alternative_count && i < 2; i++) {
            text_append(alternatives, sizeof alternatives, "%s%s", i > 0 ? "  or  " : "",
                        row->alternatives[i]);
        }
        draw_cell(hud, false, down, 15, color, row->label);
        draw_cell(hud, false, down + 20, 14, theme_text_dim, alternatives);
        down += 50;
    }
}

static void draw_scores(const Hud *hud)
{
    const Scene *scene = hud->scene;
    if (canvas_is_compact(scene->canvas)) {
        score_cards_draw(hud);
        return;
    }
    if (scene->camera.is_sideways) {
        draw_end(hud, 0);
        draw_end(hud, 1);
        return;
    }
    float down = 20;
    uint32_t seats[MAX_SEATS];
    for (uint32_t i = 0, count = list_seats(hud, seats); i < count; i++) {
        down = draw_player(hud, seats[i], down);
    }
    draw_progress(hud);
    mission_panel_draw(hud, hud_place(hud, 1, 0, column_gap, 168),
                       cell_style(hud, false, 0, theme_text).width);
    float bottom = scene->camera.box.h / scene->canvas->unit;
    for (uint32_t i = 0; i < hud->hints_count; i++) {
        draw_control_hints(hud, &hud->hints[i],
                           i == 0 ? bottom + 14 - 50 * (float)hud->hints[i].row_count : 100,
                           hud->hints_count > 1 ? theme_seat(i) : theme_text);
    }
}

void scoreboard_draw_with_table(const Hud *hud)
{
    Scene shaken = *hud->scene;
    PhysVec shake = effects_shake(&shaken);
    shaken.camera.box.x += shake.x;
    shaken.camera.box.y += shake.y;
    field_draw_floor(&shaken);
    draw_scores(hud);
    field_draw(&shaken);
}
