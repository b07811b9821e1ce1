#include "client/app/draw/awards.h"

#include "client/app/draw/theme.h"

#include <math.h>

/* Text is sized for the table as it is shown, which in a preview is small. */
static float text_size(const Scene *scene, float ball_radii)
{
    return roundf(clampf(ball_radii * scene->table->spec.ball_radius * scene->camera.scale /
                             scene->canvas->unit,
                         5, 60));
}

void awards_draw_points(const Scene *scene)
{
    for (const Flash *each = scene->trails->points;
         each < scene->trails->points + MAX_RISING_POINTS; each++) {
        if (each->brightness == 0) {
            continue;
        }
        bool is_award = each->event.kind != EVENT_STRIKE;
        float rise = scene->reduces_motion ? 0.5f : 1 - each->brightness * each->brightness;
        PhysVec at = camera_to_window(&scene->camera, each->event.position);
        at.y -= ((is_award ? 26 : 12) + 22 * rise) * scene->camera.scale;
        char text[16];
        text_format(text, sizeof text, "%u", each->event.points);
        Color color =
            color_faded(is_award ? theme_gold : theme_text, fminf(2 * each->brightness, 0.9f));
        draw_text(scene->text_renderer, at,
                  (TextStyle){text_size(scene, is_award ? 2.6f : 1.9f), color, ALIGN_CENTER}, text);
    }
}

static void describe_award(const Rules *rules, const Event *event, char *out, size_t size)
{
    static const char *const words[EVENT_KIND_COUNT] = {[EVENT_FINALE] = "Finale",
                                                        [EVENT_JACKPOT] = "Jackpot",
                                                        [EVENT_SKILL_SHOT] = "Skill shot",
                                                        [EVENT_BONUS] = "Bonus"};
    if (event->kind == EVENT_MISSION) {
        text_clean(out, size, rules->missions[event->detail % MAX_MISSIONS].name, TITLE_SIZE);
        text_append(out, size, ": done");
    } else if (event->kind == EVENT_COMBO) {
        text_format(out, size, "Combo of %u", event->detail);
    } else {
        text_copy(out, size, words[event->kind]);
    }
}

void awards_draw_banner(const Scene *scene)
{
    const Flash *banner = &scene->trails->banner;
    if (banner->brightness == 0) {
        return;
    }
    char text[TITLE_SIZE + 16];
    describe_award(&scene->table->spec.rules, &banner->event, text, sizeof text);
    Box box = scene->camera.box;
    float opacity = fminf(4 * banner->brightness, 1);
    float size = text_size(scene, 4.4f);
    float height = size * scene->canvas->unit;
    PhysVec at = {box_center(box).x, box.y + 0.24f * box.h};
    canvas_rect(scene->canvas, (Box){box.x, at.y - height, box.w, 2 * height},
                color_faded(theme_background, 0.8f * opacity));
    TextStyle style = {size, color_faded(theme_gold, opacity), ALIGN_CENTER,
                       0.9f * box.w / scene->canvas->unit,
                       scene->reduces_motion ? 0 : 0.3f * powf(banner->brightness, 14)};
    draw_text(scene->text_renderer, at, style, text);
}
