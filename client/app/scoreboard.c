#include "client/app/scoreboard.h"

#include "client/app/link_badge.h"
#include "client/app/theme.h"
#include "game/mode.h"

/* Of each side's column, in units. */
static const float column_width = 150;
static const float column_gap = 16;

static void describe_seat(const Hud *hud, uint32_t seat, char *out, size_t size)
{
    const SeatView *view = &hud->standing->seats[seat];
    text_copy(out, size, seat == hud->status->seat ? "you" : "");
    if (view->balls_left > 0 && hud->standing->phase != PHASE_RESULT) {
        text_append(out, size, "%s%u %s", out[0] ? " · " : "", view->balls_left,
                    view->balls_left == 1 ? "ball" : "balls");
    } else if (view->wins > 0 && hud->standing->turn == NO_SEAT) {
        text_append(out, size, "%s%u %s", out[0] ? " · " : "", view->wins,
                    view->wins == 1 ? "win" : "wins");
    }
    if (view->multiplier > 1) {
        text_append(out, size, "%s×%u", out[0] ? " · " : "", view->multiplier);
    }
}

static void draw_end(const Hud *hud, uint32_t seat)
{
    bool on_left = (seat == 0) != hud->camera->is_mirrored;
    Align align = on_left ? ALIGN_LEFT : ALIGN_RIGHT;
    char text[48];
    text_format(text, sizeof text, "%u", hud->standing->seats[seat].score);
    type_line(hud->type, hud_place(hud, on_left ? 0.38f : 0.62f, 0.13f, 0, 0),
              hud_style(hud, 92, color_faded(theme_seat(seat), 0.75f), ALIGN_CENTER), text);

    Style name = hud_style(hud, 26, theme_seat(seat), align);
    name.max_width = hud->camera->size.x * 0.34f;
    float width =
        type_line(hud->type, hud_place(hud, on_left ? 0 : 1, 0, 0, -42), name, hud_name(hud, seat));
    float past_name = width / hud->camera->unit + 12;
    describe_seat(hud, seat, text, sizeof text);
    type_line(hud->type, hud_place(hud, on_left ? 0 : 1, 0, on_left ? past_name : -past_name, -39),
              hud_style(hud, 16, theme_quiet, align), text);
    link_badge_draw(hud, seat, hud_place(hud, on_left ? 0 : 1, 0, 0, -16), align);
}

/* A line of the left or the right column, `down` units from the top. Returns its width. */
static float draw_cell(const Hud *hud, bool on_left, float down, float size, Color color,
                       const char *text)
{
    Style style = hud_style(hud, size, color, on_left ? ALIGN_RIGHT : ALIGN_LEFT);
    style.max_width = column_width * hud->camera->unit;
    PhysVec at = hud_place(hud, on_left ? 0 : 1, 0, on_left ? -column_gap : column_gap, down);
    return type_line(hud->type, at, style, text) / hud->camera->unit;
}

static void draw_players(const Hud *hud)
{
    float down = 20;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (hud->standing->seats[seat].occupant == OCCUPANT_NOBODY) {
            continue;
        }
        bool is_waiting = hud->standing->turn != NO_SEAT && hud->standing->turn != seat;
        char text[NAME_SIZE + 8];
        text_format(text, sizeof text, "%s  %s", hud_name(hud, seat),
                    hud->status->table->spec.mode->least_players > 2 ? theme_mark(seat) : "");
        draw_cell(hud, true, down, 17, color_faded(theme_seat(seat), is_waiting ? 0.55f : 1),
                  text_trim(text, " "));
        text_format(text, sizeof text, "%u", hud->standing->seats[seat].score);
        float width =
            draw_cell(hud, true, down + 24, 28, is_waiting ? theme_quiet : theme_text, text);
        describe_seat(hud, seat, text, sizeof text);
        /* Pinball's scores leave no space beside them, but it has fewer seats. */
        if (hud->standing->turn == NO_SEAT) {
            type_line(hud->type, hud_place(hud, 0, 0, -column_gap - 10 - width, down + 28),
                      hud_style(hud, 13, theme_quiet, ALIGN_RIGHT), text);
        } else {
            draw_cell(hud, true, down + 46, 13, theme_quiet, text);
            down += 18;
        }
        link_badge_draw(hud, seat, hud_place(hud, 0, 0, -column_gap, down + 47), ALIGN_RIGHT);
        down += 76;
    }
}

static void draw_progress(const Hud *hud)
{
    const Standing *standing = hud->standing;
    char text[32];
    if (standing->time_limit_ticks > 0 && standing->phase != PHASE_RESULT) {
        int64_t left = (int64_t)standing->time_limit_ticks -
                       (standing->phase == PHASE_PLAY ? standing->phase_ticks : 0);
        int seconds = (int)((left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
        text_format(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
        draw_cell(hud, false, 32, 34, left > 600 ? theme_text : theme_alarm,
                  left > 0 ? text : "Sudden death");
    } else if (standing->high_score > 0) {
        text_format(text, sizeof text, "%u", standing->high_score);
        draw_cell(hud, false, 20, 15, theme_quiet, "High score");
        draw_cell(hud, false, 44, 28, theme_text, text);
    }
}

static void draw_notice(const Hud *hud)
{
    static const char *const words[] = {
        [NOTICE_NONE] = "",
        [NOTICE_LAUNCH] = "Launch",
        [NOTICE_BALL_SAVE] = "Ball save",
        [NOTICE_MULTIBALL] = "Multiball",
        [NOTICE_DANGER] = "Danger",
        [NOTICE_TILT] = "Tilt",
        [NOTICE_SHIELD] = "Shielded",
    };
    uint32_t seat = hud->standing->turn != NO_SEAT ? hud->standing->turn : hud->status->seat;
    if (seat != NO_SEAT && hud->standing->phase == PHASE_PLAY) {
        Notice notice = hud->standing->seats[seat].notice;
        bool is_alarm = notice == NOTICE_DANGER || notice == NOTICE_TILT;
        draw_cell(hud, false, 110, 26, is_alarm ? theme_alarm : theme_seat(seat), words[notice]);
    }
}

static void draw_keys(const Hud *hud)
{
    static const char *const paddle[][2] = {{"Move", "mouse, ← → or A D"}};
    static const char *const machine[][2] = {
        {"Flippers", "← →, A D or Shift"}, {"Plunger", "hold Space or ↓"}, {"Nudge", "↑ or W"}};
    bool has_paddle =
        table_find(&hud->status->table->spec, ELEMENT_PADDLE, hud->status->seat) != NULL;
    int count = has_paddle ? 1 : hud->standing->turn != NO_SEAT ? 3 : 2;
    for (int i = 0; i < count; i++) {
        const char *const *row = has_paddle ? paddle[i] : machine[i];
        float down = hud->camera->size.y / hud->camera->unit - 50 * (float)(count - i) + 14;
        draw_cell(hud, false, down, 15, theme_text, row[0]);
        draw_cell(hud, false, down + 20, 14, theme_quiet, row[1]);
    }
}

void scoreboard_draw(const Hud *hud)
{
    if (hud->status->table->spec.mode->is_sideways) {
        draw_end(hud, 0);
        draw_end(hud, 1);
        return;
    }
    draw_players(hud);
    draw_progress(hud);
    draw_notice(hud);
    if (hud->status->seat != NO_SEAT) {
        draw_keys(hud);
    }
}
