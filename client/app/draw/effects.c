#include "client/app/draw/effects.h"

#include "client/app/draw/parts.h"
#include "client/app/draw/theme.h"

#include <math.h>

/* A burst of sparks. Lengths are in layout units. */
typedef struct Burst {
    int sparks;
    float reach;
    PhysVec heading;
    float fan; /* in radians, to either side of the heading */
} Burst;

/* Goals are frequent with more than two players, so their effects are weaker. */
static float intensity_of(const Scene *scene)
{
    return scene->table->spec.seat_count > 2 ? 0.5f : 1;
}

PhysVec effects_shake(const Scene *scene)
{
    float brightness =
        scene->reduces_motion ? 0 : trails_flash_brightness(scene->trails, EVENT_SCORE, NO_SEAT);
    float reach = 9 * intensity_of(scene) * scene->canvas->unit * powf(brightness, 5);
    return phys_vec(reach * sinf(70 * brightness), reach * 0.6f * cosf(53 * brightness));
}

Color effects_tint(const Scene *scene)
{
    Color tint = {0};
    for (uint32_t seat = 0; seat < MAX_SEATS && !scene->reduces_motion; seat++) {
        float brightness = trails_flash_brightness(scene->trails, EVENT_SCORE, seat);
        Color color = color_faded(theme_seat(seat), brightness * brightness * intensity_of(scene));
        tint = color.a > tint.a ? color : tint;
    }
    float gold = fmaxf(trails_flash_brightness(scene->trails, EVENT_JACKPOT, NO_SEAT),
                       trails_flash_brightness(scene->trails, EVENT_MISSION, NO_SEAT));
    gold = fmaxf(scene->reduces_motion ? 0 : gold * gold, scene_is_in_finale(scene) ? 0.3f : 0);
    return gold > 0 ? color_faded(theme_gold, gold) : tint;
}

/* A spark's path is computed from the cue's id and the flash's age, so no sparks are stored. */
static void draw_sparks(const Scene *scene, const Flash *flash, PhysVec at, Color color,
                        Burst burst)
{
    float unit = scene->canvas->unit;
    float brightness = flash->brightness;
    uint32_t random = flash->cue_id * 977;
    for (int i = 0; i < burst.sparks && !scene->reduces_motion; i++) {
        PhysVec turn = phys_direction(random_between(&random, -burst.fan, burst.fan));
        PhysVec direction =
            phys_add_scaled(phys_scale(burst.heading, turn.x), phys_perp(burst.heading), turn.y);
        float reach = burst.reach * unit * random_between(&random, 0.3f, 1);
        float head = reach * (1 - brightness * brightness * brightness);
        float tail = fmaxf(head - (0.35f * reach * brightness * brightness + 5 * unit), 0);
        const PhysVec path[] = {phys_add_scaled(at, direction, head),
                                phys_add_scaled(at, direction, tail)};
        canvas_streak(
            scene->canvas, path, 2, (1.5f + burst.reach / 130) * unit,
            color_faded(color_mixed(color, theme_text, brightness - 0.4f), 2 * brightness));
    }
}

static void draw_wave(const Scene *scene, const Flash *flash, PhysVec at, Color color, float reach)
{
    float unit = scene->canvas->unit;
    float brightness = flash->brightness;
    float radius = reach * unit * (scene->reduces_motion ? 0.25f : 1.1f - brightness * brightness);
    if (!scene->reduces_motion) {
        canvas_glow(scene->canvas, shape_disc(at, 0), 1.2f * radius,
                    color_faded(color, 0.6f * brightness * brightness));
    }
    canvas_outline(scene->canvas, shape_disc(at, radius), fminf(3 * brightness * unit, radius),
                   color_faded(color, brightness));
}

static void draw_flash(const Scene *scene, const Flash *flash)
{
    const Event *event = &flash->event;
    PhysVec at = camera_to_window(&scene->camera, event->position);
    PhysVec inward = phys_normalize(phys_sub(box_center(scene->camera.box), at));
    float force = clampf(event->impulse / 900, 0.25f, 1);
    float intensity = intensity_of(scene);
    Color color = theme_seat(event->seat);
    if (event->kind == EVENT_SCORE) {
        draw_wave(scene, flash, at, color, 220 * intensity);
        draw_sparks(scene, flash, at, color,
                    (Burst){(int)(56 * intensity), 400 * intensity, inward, 1.5f});
    } else if (event->kind == EVENT_DRAIN) {
        draw_wave(scene, flash, at, theme_warning, 70);
    } else if (event->kind == EVENT_BALL_TOUCH) {
        draw_wave(scene, flash, at, color, 34 * force);
        draw_sparks(scene, flash, at, color, (Burst){(int)(12 * force), 80 * force, inward, 1.4f});
    } else if (event->kind == EVENT_STRIKE && event->element < scene->table->spec.element_count) {
        draw_sparks(scene, flash, at,
                    part_color(scene, &scene->table->spec.elements[event->element]),
                    (Burst){10, 30 + 30 * force, {1, 0}, 3.14f});
    } else if (event->kind == EVENT_BOUNCE) {
        draw_sparks(scene, flash, at, theme_line, (Burst){(int)(6 * force), 44 * force, inward, 2});
    } else if (event->kind == EVENT_SERVE || event->kind == EVENT_KICK ||
               event->kind == EVENT_LIFT) {
        draw_wave(scene, flash, at, color, 30);
    } else if (event->kind == EVENT_PROGRESS || event->kind == EVENT_COMBO) {
        draw_wave(scene, flash, at, theme_gold, 46);
    } else if (event->kind == EVENT_JACKPOT || event->kind == EVENT_SKILL_SHOT) {
        draw_sparks(scene, flash, at, theme_gold, (Burst){40, 170, {1, 0}, 3.14f});
    } else if (event->kind == EVENT_MISSION || event->kind == EVENT_FINALE) {
        draw_wave(scene, flash, at, theme_gold, event->kind == EVENT_FINALE ? 320 : 170);
    }
}

void effects_draw(const Scene *scene)
{
    for (int i = 0; i < MAX_FLASHES; i++) {
        if (scene->trails->flashes[i].brightness > 0) {
            draw_flash(scene, &scene->trails->flashes[i]);
        }
    }
}
