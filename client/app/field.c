#include "client/app/field.h"

#include "client/app/parts.h"
#include "client/app/theme.h"
#include "game/mode.h"

static void draw_dashes(const Scene *scene, PhysVec from, PhysVec to)
{
    enum { DASHES = 19 };
    PhysVec start = camera_to_window(scene->camera, from);
    PhysVec pitch = phys_scale(phys_sub(camera_to_window(scene->camera, to), start), 1.0f / DASHES);
    for (int i = 0; i < DASHES; i++) {
        canvas_capsule(scene->canvas, phys_add_scaled(start, pitch, (float)i + 0.28f),
                       phys_add_scaled(start, pitch, (float)i + 0.72f), 1.5f * scene->camera->scale,
                       color_faded(theme_line, 0.5f));
    }
}

static void draw_flash(const Scene *scene, const Flash *flash)
{
    float size = (flash->event.kind == EVENT_SCORE ? 1 : 0.25f) * scene->camera->unit;
    PhysVec at = camera_to_window(scene->camera, flash->event.position);
    Color color = color_faded(theme_seat(flash->event.seat), flash->light);
    float reach = (30 + 130 * (1 - flash->light)) * size;
    canvas_glow(scene->canvas, at, at, 0, 1.5f * reach, color_faded(color, 0.6f));
    canvas_ring(scene->canvas, at, reach, 2.5f * scene->camera->unit, color);
}

void field_draw_floor(const Scene *scene)
{
    const TableSpec *spec = &scene->table->spec;
    canvas_rect(scene->canvas, scene->camera->corner, scene->camera->size, theme_field);
    if (spec->mode->is_sideways) {
        draw_dashes(scene, phys_vec(spec->size.x / 2, 0), phys_vec(spec->size.x / 2, spec->size.y));
    } else if (spec->mode->least_players == 2) {
        draw_dashes(scene, phys_vec(0, spec->size.y / 2), phys_vec(spec->size.x, spec->size.y / 2));
    }
    for (int i = 0; i < MAX_FLASHES; i++) {
        if (scene->afterglow->flashes[i].light > 0) {
            draw_flash(scene, &scene->afterglow->flashes[i]);
        }
    }
}

static void draw_ball(const Scene *scene, uint32_t index)
{
    const BallView *ball = &scene->view->balls[index];
    const Trail *trail = &scene->afterglow->trails[index];
    float radius = scene->table->spec.ball_radius * scene->camera->scale;
    Color color = theme_seat(ball->owner);
    PhysVec at = camera_to_window(scene->camera, ball->position);
    PhysVec path[TRAIL_POINTS];
    for (uint32_t i = 0; i < trail->count; i++) {
        path[i] = camera_to_window(scene->camera, trail->points[i]);
    }
    canvas_streak(scene->canvas, path, trail->count, 1.5f * radius, color_faded(color, 0.8f));
    canvas_glow(scene->canvas, at, at, radius - 1, 2.5f * radius, color_faded(color, 0.5f));

    /* Among many players, colour alone does not say whose it is. */
    bool is_marked = scene->table->spec.mode->least_players > 2 && ball->owner != NO_SEAT;
    bool is_hollow = (scene->view->standing.hollow_balls >> index & 1) != 0;
    canvas_capsule(scene->canvas, at, at, radius,
                   is_hollow   ? theme_field
                   : is_marked ? color
                               : theme_text);
    if (is_hollow) {
        canvas_ring(scene->canvas, at, radius, radius / 4, color);
    }
    if (is_marked) {
        type_line(scene->type, at,
                  (Style){1.6f * radius, is_hollow ? color : theme_night, ALIGN_CENTER, 0},
                  theme_mark(ball->owner));
    }
}

void field_draw(const Scene *scene)
{
    parts_draw(scene);
    for (uint32_t i = 0; i < MAX_BALLS; i++) {
        if (scene->view->balls[i].id != 0) {
            draw_ball(scene, i);
        }
    }
}
