#include "client/app/draw/countdown.h"

#include "client/app/draw/keycap.h"
#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"
#include "game/match.h"

#include <math.h>

static const float row_height = 38;

static uint32_t ticks_left(const Scoreboard *scoreboard)
{
    if (scoreboard->pause_ticks > 0 || scoreboard->phase != PHASE_COUNTDOWN) {
        return scoreboard->pause_ticks;
    }
    return COUNTDOWN_TICKS - (uint32_t)min_int(scoreboard->phase_ticks, COUNTDOWN_TICKS - 1);
}

uint32_t countdown_seconds(const Scoreboard *scoreboard)
{
    return (ticks_left(scoreboard) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void draw_number(const Hud *hud, float y_units, float size, float opacity)
{
    char number[16];
    text_format(number, sizeof number, "%u", countdown_seconds(hud->scoreboard));
    float freshness =
        (float)((ticks_left(hud->scoreboard) - 1) % TICKS_PER_SECOND) / TICKS_PER_SECOND;
    TextStyle style = {size, color_faded(theme_text, opacity), ALIGN_CENTER,
                       .extra_scale = hud->scene->reduces_motion ? 0 : 0.3f * powf(freshness, 10)};
    draw_text(hud->scene->text_renderer, hud_place(hud, 0.5f, 0.5f, 0, y_units), style, number);
}

static float width_of(const Hud *hud, const ControlHints *hints)
{
    float widest = 0;
    for (const HintRow *row = hints->rows; row < hints->rows + hints->row_count; row++) {
        float width = 84;
        for (uint32_t i = 0; i < row->alternative_count; i++) {
            width += 8 + keycap_width(hud->scene->text_renderer, 16, row->alternatives[i]);
        }
        widest = fmaxf(widest, width);
    }
    return widest;
}

static void draw_rows(const Hud *hud, const ControlHints *hints, float left, float top)
{
    const Scene *scene = hud->scene;
    for (const HintRow *row = hints->rows; row < hints->rows + hints->row_count; row++) {
        draw_text(scene->text_renderer, hud_place(hud, 0.5f, 0.5f, left, top),
                  (TextStyle){17, theme_text_dim}, row->label);
        float x = left + 92;
        for (uint32_t i = 0; i < row->alternative_count; i++) {
            x += 8 + keycap_draw(scene->canvas, scene->text_renderer,
                                 hud_place(hud, 0.5f, 0.5f, x, top), (TextStyle){16, theme_text},
                                 row->alternatives[i]);
        }
        top += row_height;
    }
}

static void draw_heading(const Hud *hud, uint32_t player, float middle, float top)
{
    static const char *const headings[2][3] = {
        {"You are at the bottom", "At the bottom", "At the top"},
        {"You are on the left", "On the left", "On the right"}};
    const Scene *scene = hud->scene;
    uint32_t seat = hud->hints_count > 1 ? player : hud->seat;
    const char *text = scene->table->spec.mode->has_rules
                           ? "Hold the plunger, then let go"
                           : headings[scene->camera.is_sideways][player + hud->hints_count - 1];
    float width = draw_text(scene->text_renderer, hud_place(hud, 0.5f, 0.5f, middle + 13, top),
                            (TextStyle){20, theme_seat(seat), ALIGN_CENTER}, text);
    seat_icon_draw(scene->canvas, seat, hud_place(hud, 0.5f, 0.5f, middle - width / 2 - 5, top),
                   8 * scene->canvas->unit, theme_seat(seat));
}

void countdown_draw(const Hud *hud, bool shows_controls)
{
    if (countdown_seconds(hud->scoreboard) == 0) {
        return;
    }
    /* After an interruption only the number is drawn, so that the players can see the balls. */
    if (!shows_controls || hud->hints_count == 0 || hud->scoreboard->pause_ticks > 0) {
        draw_number(hud, 0, 140, 0.7f);
        return;
    }
    Canvas *canvas = hud->scene->canvas;
    float column = hud->hints_count > 1 ? 220 : 320;
    for (uint32_t i = 0; i < hud->hints_count; i++) {
        column = fmaxf(column, width_of(hud, &hud->hints[i]));
    }
    column += 56;
    /* Two players' hints are side by side if there is room, and otherwise one under the other. */
    float block = 42 + row_height * (float)hud->hints[0].row_count;
    PhysVec step = column * (float)hud->hints_count <= canvas->layout_size.x ? phys_vec(column, 0)
                                                                             : phys_vec(0, block);
    float width = column + step.x * (float)(hud->hints_count - 1);
    float height = 122 + block + step.y * (float)(hud->hints_count - 1);
    PhysVec corner = hud_place(hud, 0.5f, 0.5f, -width / 2, -height / 2);
    Shape panel = shape_box((Box){corner.x, corner.y, width * canvas->unit, height * canvas->unit},
                            18 * canvas->unit);
    canvas_fill(canvas, panel, color_faded(theme_background, 0.92f));
    canvas_outline(canvas, panel, canvas->unit, color_faded(theme_line, 0.4f));
    draw_number(hud, 60 - height / 2, 72, 1);
    for (uint32_t i = 0; i < hud->hints_count; i++) {
        float middle = step.x * (float)i + (column - width) / 2;
        float top = step.y * (float)i + 122 - height / 2;
        draw_heading(hud, i, middle, top);
        draw_rows(hud, &hud->hints[i], middle - width_of(hud, &hud->hints[i]) / 2, top + 42);
    }
}
