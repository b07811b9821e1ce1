#include "client/app/draw/link_badge.h"

#include "client/app/draw/theme.h"
#include "client/app/status/net_history.h"

enum { BARS = 3 };

/* In layout units. */
static const float bar_pitch = 5;
static const float text_gap = 20;

static void describe(const NetQuality *link, char *out, size_t size)
{
    text_format(out, size, "%u ms", link->rtt_ms);
    if (link->loss_percent >= 2) {
        text_append(out, size, " · %u%% loss", link->loss_percent);
    }
}

void link_badge_draw(const Hud *hud, uint32_t seat, PhysVec at, Align align, float max_width)
{
    const NetQuality *links = hud->links;
    Occupant occupant = hud->scoreboard->seats[seat].occupant;
    bool is_away = occupant == OCCUPANT_STAND_IN;
    if (links == NULL || !(is_away || (occupant == OCCUPANT_PERSON && links[seat].rtt_ms > 0))) {
        return;
    }
    char text[48] = "away · a bot plays";
    int bars = is_away ? 0 : BARS - (int)link_grade(&links[seat]);
    if (!is_away) {
        describe(&links[seat], text, sizeof text);
    }
    Color color = bars > 1 ? theme_text_dim : theme_warning;
    float unit = hud->scene->canvas->unit;
    float left = align == ALIGN_LEFT ? at.x : at.x - (BARS * bar_pitch - 2) * unit;
    for (int bar = 0; bar < BARS; bar++) {
        PhysVec foot = {left + ((float)bar * bar_pitch + 1.5f) * unit, at.y + 4 * unit};
        PhysVec head = {foot.x, foot.y - (1 + 3.5f * (float)bar) * unit};
        canvas_fill(hud->scene->canvas, shape_capsule(foot, head, 1.6f * unit),
                    color_faded(color, bar < bars ? 1 : 0.25f));
    }
    at.x += (align == ALIGN_LEFT ? text_gap : -text_gap) * unit;
    draw_text(hud->scene->text_renderer, at,
              (TextStyle){13, color, align, max_width > 0 ? max_width - text_gap : 0}, text);
}
