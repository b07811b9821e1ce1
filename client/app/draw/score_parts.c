#include "client/app/draw/score_parts.h"

#include "client/app/draw/theme.h"

#include <math.h>

uint32_t list_seats(const Hud *hud, uint32_t seats[MAX_SEATS])
{
    const SeatView *views = hud->scoreboard->seats;
    bool is_ranked = hud->scene->table->spec.seat_count > 2 && hud->scoreboard->turn == NO_SEAT;
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (hud_shows_seat(hud, seat)) {
            uint32_t place = count++;
            for (; is_ranked && place > 0 && views[seat].score > views[seats[place - 1]].score;
                 place--) {
                seats[place] = seats[place - 1];
            }
            seats[place] = seat;
        }
    }
    return count;
}

static bool has_bounty(const Scoreboard *scoreboard, uint32_t seat)
{
    bool leads = scoreboard->bounty > 1 && scoreboard->phase == PHASE_PLAY;
    for (uint32_t other = 0; other < MAX_SEATS; other++) {
        leads &= other == seat || scoreboard->seats[other].occupant == OCCUPANT_NOBODY ||
                 scoreboard->seats[other].score < scoreboard->seats[seat].score;
    }
    return leads;
}

HudText describe_seat(const Hud *hud, uint32_t seat)
{
    const SeatView *view = &hud->scoreboard->seats[seat];
    HudText words = {0};
    char *out = words.text;
    size_t size = sizeof words.text;
    if (hud->roster->left_seats >> seat & 1 && view->occupant == OCCUPANT_NOBODY) {
        return (HudText){"left"};
    }
    text_copy(out, size, seat == hud->seat ? "you" : "");
    if (view->balls_left > 0 && hud->scoreboard->phase != PHASE_RESULT) {
        text_append(out, size, "%s%u %s", out[0] ? " · " : "", view->balls_left,
                    view->balls_left == 1 ? "ball" : "balls");
    } else if (has_bounty(hud->scoreboard, seat)) {
        text_append(out, size, "%sworth %u", out[0] ? " · " : "", hud->scoreboard->bounty);
        words.is_warning = true;
    } else if (view->wins > 0 && hud->scoreboard->turn == NO_SEAT) {
        text_append(out, size, "%s%u %s", out[0] ? " · " : "", view->wins,
                    view->wins == 1 ? "win" : "wins");
    }
    if (view->multiplier > 1) {
        text_append(out, size, "%s×%u", out[0] ? " · " : "", view->multiplier);
    }
    return words;
}

HudText describe_time_left(const Hud *hud)
{
    const Scoreboard *scoreboard = hud->scoreboard;
    if (scoreboard->time_limit_ticks == 0 || scoreboard->phase == PHASE_RESULT) {
        return (HudText){0};
    }
    int64_t left = (int64_t)scoreboard->time_limit_ticks -
                   (scoreboard->phase == PHASE_PLAY ? scoreboard->phase_ticks : 0);
    int seconds = (int)((left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    HudText words = {"Sudden death", seconds <= 10};
    if (left > 0) {
        text_format(words.text, sizeof words.text, "%d:%02d", seconds / 60, seconds % 60);
    }
    return words;
}

HudText describe_notice(const Hud *hud, Color *color)
{
    static const HudText words[NOTICE_COUNT] = {
        [NOTICE_NONE] = {""},
        [NOTICE_LAUNCH] = {"Launch"},
        [NOTICE_BALL_SAVE] = {"Ball save"},
        [NOTICE_MULTIBALL] = {"Multiball"},
        [NOTICE_DANGER] = {"Danger", true},
        [NOTICE_TILT] = {"Tilt", true},
        [NOTICE_SHIELD] = {"Shielded"},
        [NOTICE_BONUS] = {""},
        [NOTICE_EXTRA_BALL] = {"Extra ball"},
    };
    uint32_t seat = hud->scoreboard->turn != NO_SEAT ? hud->scoreboard->turn : hud->seat;
    bool has_one = seat != NO_SEAT && hud->scoreboard->phase == PHASE_PLAY;
    const HudText *notice = &words[has_one ? hud->scoreboard->seats[seat].notice : NOTICE_NONE];
    *color = notice->is_warning ? theme_warning : theme_seat(seat);
    bool is_waiting = has_one && hud->scoreboard->turn != NO_SEAT && seat != hud->seat &&
                      (notice == &words[NOTICE_LAUNCH] || notice == &words[NOTICE_NONE]);
    if (!is_waiting) {
        return *notice;
    }
    HudText turn = {0};
    bool is_whole = text_clean(turn.text, 36, hud_name(hud, seat), 10) == TEXT_OK;
    text_append(turn.text, sizeof turn.text, "%s’s turn", is_whole ? "" : "…");
    return turn;
}

bool is_seat_waiting(const Hud *hud, uint32_t seat)
{
    return hud->scoreboard->turn != NO_SEAT && hud->scoreboard->turn != seat;
}

float draw_score(const Hud *hud, uint32_t seat, PhysVec at, TextStyle style)
{
    float brightness = trails_flash_brightness(hud->scene->trails, EVENT_SCORE, seat);
    style.extra_scale = hud->scene->reduces_motion ? 0 : 0.6f * powf(brightness, 3);
    style.color = color_mixed(style.color, theme_text, brightness);
    char text[16];
    text_format(text, sizeof text, "%u", hud->scoreboard->seats[seat].score);
    return draw_text(hud->scene->text_renderer, at, style, text);
}
