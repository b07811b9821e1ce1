#include "client/app/draw/timeline_bar.h"

#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"

Box timeline_bar_box(const Canvas *canvas)
{
    return canvas->shape == LAYOUT_TALL    ? (Box){28, canvas->layout_size.y - 88, 384, 52}
           : canvas->shape == LAYOUT_SHORT ? (Box){130, 396, 700, 52}
                                           : (Box){130, 636, 700, 40};
}

static PhysVec place_of(const Canvas *canvas, const Replay *replay, double position)
{
    float fraction = (float)(position / (double)max_int(replay->tick_count - 1, 1));
    Box bar = timeline_bar_box(canvas);
    return canvas_point(canvas, bar.x + bar.w * fraction, box_center(bar).y);
}

static void draw_marks(Canvas *canvas, const Replay *replay)
{
    float unit = canvas->unit;
    for (uint32_t i = 0; i < replay->mark_count; i++) {
        const Mark *mark = &replay->marks[i];
        PhysVec at = place_of(canvas, replay, mark->position);
        at.y += (mark->seat % 2 == 0 ? -12 : 12) * unit;
        seat_icon_draw(canvas, mark->seat, at, 4.5f * unit, theme_seat(mark->seat));
    }
    for (uint32_t i = 0; i < replay->damage_count && i < MAX_NAMED_DAMAGE; i++) {
        canvas_outline(canvas,
                       shape_disc(place_of(canvas, replay, replay->damage[i].position), 6 * unit),
                       2 * unit, theme_warning);
    }
}

void timeline_bar_draw(Canvas *canvas, TextRenderer *text_renderer, const Playback *playback)
{
    const Replay *replay = playback->replay;
    float unit = canvas->unit;
    PhysVec left = place_of(canvas, replay, 0);
    PhysVec right = phys_add(left, phys_vec(timeline_bar_box(canvas).w * unit, 0));
    PhysVec now = place_of(canvas, replay, playback->position);
    canvas_fill(canvas, shape_capsule(left, right, 2 * unit), color_faded(theme_line, 0.4f));
    canvas_fill(canvas, shape_capsule(left, now, 2 * unit), theme_accent);
    draw_marks(canvas, replay);
    canvas_glow(canvas, shape_disc(now, 6 * unit), 12 * unit, color_faded(theme_accent, 0.5f));
    canvas_fill(canvas, shape_disc(now, 6 * unit), theme_text);

    /* The words go beside the bar, or on a tall layout under its ends. */
    bool is_below = canvas->shape == LAYOUT_TALL;
    PhysVec offset = phys_scale(is_below ? phys_vec(0, 38) : phys_vec(18, 0), unit);
    char text[64];
    text_format(text, sizeof text, "%s / %s", play_time_text((uint32_t)playback->position + 1).text,
                play_time_text(replay->tick_count).text);
    draw_text(text_renderer, phys_add(left, phys_vec(-offset.x, offset.y)),
              (TextStyle){16, theme_text, is_below ? ALIGN_LEFT : ALIGN_RIGHT, 108}, text);
    text_format(text, sizeof text, "%g×%s", playback->speed,
                playback->is_paused ? " · paused" : "");
    draw_text(text_renderer, phys_add(right, offset),
              (TextStyle){16, theme_text, is_below ? ALIGN_RIGHT : ALIGN_LEFT, 108}, text);
}
