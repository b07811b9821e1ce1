#include "client/app/link_badge.h"

#include "client/app/theme.h"

enum { BARS = 3 };

/* In units. */
static const float bar_pitch = 5;
static const float text_gap = 20;

static int bars_for(const LinkQuality *link)
{
    if (link->rtt_ms >= 250 || link->loss_percent >= 15 || link->late_percent >= 5) {
        return 1;
    }
    return link->rtt_ms >= 130 || link->loss_percent >= 3 ? 2 : BARS;
}

static void describe(const LinkQuality *link, char *out, size_t size)
{
    text_format(out, size, "%u ms", link->rtt_ms);
    if (link->loss_percent >= 2) {
        text_append(out, size, " · %u%% loss", link->loss_percent);
    }
}

void link_badge_draw(const Hud *hud, uint32_t seat, PhysVec at, Align align)
{
    const LinkReport *report = &hud->status->links;
    Occupant occupant = hud->standing->seats[seat].occupant;
    bool is_away = occupant == OCCUPANT_STAND_IN;
    if (hud->is_offline ||
        !(is_away || (occupant == OCCUPANT_PERSON && seat < report->seats_count))) {
        return;
    }
    char text[48] = "away · a bot plays";
    int bars = is_away ? 0 : bars_for(&report->seats[seat]);
    if (!is_away) {
        describe(&report->seats[seat], text, sizeof text);
    }
    Color color = bars > 1 ? theme_quiet : theme_alarm;
    float unit = hud->camera->unit;
    float left = align == ALIGN_LEFT ? at.x : at.x - (BARS * bar_pitch - 2) * unit;
    for (int bar = 0; bar < BARS; bar++) {
        PhysVec size = {3 * unit, (4 + 3.5f * (float)bar) * unit};
        canvas_rect(hud->canvas,
                    phys_vec(left + (float)bar * bar_pitch * unit, at.y + 5 * unit - size.y), size,
                    color_faded(color, bar < bars ? 1 : 0.25f));
    }
    at.x += (align == ALIGN_LEFT ? text_gap : -text_gap) * unit;
    type_line(hud->type, at, hud_style(hud, 13, color, align), text);
}
