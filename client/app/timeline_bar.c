#include "client/app/timeline_bar.h"

#include "client/app/camera.h"
#include "client/app/theme.h"

static const char keys[] = "Space pause · ← → 5 s · comma, period one tick · ↑ ↓ speed · Page Up, "
                           "Page Down goals · Esc quit";

TimelineBar timeline_bar_in(PhysVec window_size)
{
    float unit = camera_unit(window_size);
    float width = 700 * unit;
    return (TimelineBar){
        .left = {(window_size.x - width) / 2, window_size.y - 52 * unit},
        .width = width,
        .reach = 20 * unit,
        .table_space = {window_size.x, window_size.y - 56 * unit},
    };
}

static PhysVec place_of(const TimelineBar *bar, const Replay *replay, double position)
{
    return phys_add(
        bar->left,
        phys_vec(bar->width * (float)(position / (double)max_int(replay->tick_count - 1, 1)), 0));
}

static void draw_marks(Canvas *canvas, const TimelineBar *bar, const Replay *replay, float unit)
{
    for (const Mark *mark = replay->marks; mark < replay->marks + replay->mark_count; mark++) {
        /* Neighbouring seats differ by side as well as by colour. */
        float side = mark->seat % 2 == 0 ? -unit : unit;
        PhysVec at = place_of(bar, replay, mark->position);
        canvas_capsule(canvas, phys_vec(at.x, at.y + 6 * side), phys_vec(at.x, at.y + 13 * side),
                       1.5f * unit, theme_seat(mark->seat));
    }
    for (uint32_t i = 0; i < replay->damage_count && i < MAX_NAMED_DAMAGE; i++) {
        canvas_ring(canvas, place_of(bar, replay, replay->damage[i].position), 6 * unit, 2 * unit,
                    theme_alarm);
    }
}

void timeline_bar_draw(Canvas *canvas, Type *type, const Playback *playback, const char *faults)
{
    const Replay *replay = playback->replay;
    TimelineBar bar = timeline_bar_in(canvas->size);
    float unit = camera_unit(canvas->size);
    PhysVec right = phys_add(bar.left, phys_vec(bar.width, 0));
    PhysVec now = place_of(&bar, replay, playback->position);
    canvas_capsule(canvas, bar.left, right, 2 * unit, color_faded(theme_line, 0.5f));
    canvas_capsule(canvas, bar.left, now, 2 * unit, theme_quiet);
    draw_marks(canvas, &bar, replay, unit);
    canvas_capsule(canvas, now, now, 6 * unit, theme_text);

    char text[sizeof(Error)];
    text_format(text, sizeof text, "%s / %s", play_time_text((uint32_t)playback->position + 1).text,
                play_time_text(replay->tick_count).text);
    type_line(type, phys_add(bar.left, phys_vec(-18 * unit, 0)),
              (Style){16 * unit, theme_text, ALIGN_RIGHT, 108 * unit}, text);
    text_format(text, sizeof text, "%g×%s", playback->speed,
                playback->is_paused ? " · paused" : "");
    type_line(type, phys_add(right, phys_vec(18 * unit, 0)),
              (Style){16 * unit, theme_text, ALIGN_LEFT, 108 * unit}, text);

    Style note = {14 * unit, theme_quiet, ALIGN_CENTER, 920 * unit};
    type_line(type, phys_vec(canvas->size.x / 2, bar.left.y + 32 * unit), note, keys);
    note.color = theme_alarm;
    text_copy(text, sizeof text, faults);
    text[0] = (char)SDL_toupper((unsigned char)text[0]);
    type_line(type, phys_vec(canvas->size.x / 2, bar.left.y - 30 * unit), note, text);
}
