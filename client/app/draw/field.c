#include "client/app/draw/field.h"

#include "client/app/draw/awards.h"
#include "client/app/draw/effects.h"
#include "client/app/draw/inserts.h"
#include "client/app/draw/parts.h"
#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"
#include "client/app/draw/tracks.h"
#include "game/mode.h"

#include <math.h>

static void draw_dashes(const Scene *scene, PhysVec from, PhysVec to)
{
    enum { DASHES = 19 };
    PhysVec start = camera_to_window(&scene->camera, from);
    PhysVec pitch =
        phys_scale(phys_sub(camera_to_window(&scene->camera, to), start), 1.0f / DASHES);
    for (int i = 0; i < DASHES; i++) {
        canvas_fill(scene->canvas,
                    shape_capsule(phys_add_scaled(start, pitch, (float)i + 0.28f),
                                  phys_add_scaled(start, pitch, (float)i + 0.72f),
                                  1.5f * scene->camera.scale),
                    color_faded(theme_line, 0.5f));
    }
}

static void draw_grid(const Scene *scene, Color color)
{
    Box box = scene->camera.box;
    float width = fmaxf(floorf(scene->canvas->unit), 1);
    int columns = (int)clampf(roundf(box.w / scene->canvas->unit / 100) * 2, 2, 64);
    int rows = (int)clampf(roundf(box.h / scene->canvas->unit / 100) * 2, 2, 64);
    for (int i = 1; i < columns; i++) {
        float x = roundf(box.x + box.w * (float)i / (float)columns - width / 2);
        canvas_rect(scene->canvas, (Box){x, box.y, width, box.h}, color);
    }
    for (int i = 1; i < rows; i++) {
        float y = roundf(box.y + box.h * (float)i / (float)rows - width / 2);
        canvas_rect(scene->canvas, (Box){box.x, y, box.w, width}, color);
    }
}

void field_draw_floor(const Scene *scene)
{
    const TableSpec *spec = &scene->table->spec;
    Color tint = effects_tint(scene);
    float brightness = (float)tint.a / 255;
    tint.a = 255;
    canvas_rect(scene->canvas, scene->camera.box,
                color_mixed(theme_field, tint, 0.1f * brightness));
    draw_grid(scene,
              color_mixed(color_mixed(theme_field, theme_line, 0.07f), tint, 0.3f * brightness));
    if (spec->mode->is_sideways) {
        draw_dashes(scene, phys_vec(spec->size.x / 2, 0), phys_vec(spec->size.x / 2, spec->size.y));
    } else if (spec->mode->max_seats == 2) {
        draw_dashes(scene, phys_vec(0, spec->size.y / 2), phys_vec(spec->size.x, spec->size.y / 2));
    }
}

/* A rival's ball in a race. */
static void draw_ghost(const Scene *scene, const BallView *ball)
{
    Shape disc = shape_disc(camera_to_window(&scene->camera, ball->position),
                            scene->table->spec.ball_radius * scene->camera.scale *
                                scale_at_height(ball->height));
    canvas_fill(scene->canvas, disc, color_faded(theme_seat(ball->owner), 0.16f));
    canvas_outline(scene->canvas, disc, disc.radius / 5,
                   color_faded(theme_seat(ball->owner), 0.55f));
}

static void draw_ball(const Scene *scene, uint32_t index)
{
    const BallView *ball = &scene->view->balls[index];
    const Trail *trail = &scene->trails->trails[index];
    float radius =
        scene->table->spec.ball_radius * scene->camera.scale * scale_at_height(ball->height);
    Color color = theme_seat(ball->owner);
    Shape disc = shape_disc(camera_to_window(&scene->camera, ball->position), radius);
    PhysVec path[TRAIL_POINTS];
    uint32_t count = (uint32_t)min_int(trail->count, scene->reduces_motion ? 4 : TRAIL_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        path[i] = camera_to_window(&scene->camera, trail->points[i]);
    }
    if (ball->height > 0) {
        Shape shadow =
            shape_disc(shadow_of(scene, disc.points[0], 1.6f * ball->height), 0.6f * radius);
        canvas_glow(scene->canvas, shadow, radius, (Color){0, 0, 0, 255});
        canvas_fill(scene->canvas, shadow, (Color){0, 0, 0, 200});
    }
    canvas_streak(scene->canvas, path, count, 1.6f * radius, color_faded(color, 0.85f));
    canvas_glow(scene->canvas, disc, 3 * radius, color_faded(color, 0.55f));

    /* With many players, colour alone does not show whose a ball is, so it carries their icon. */
    bool has_icon = scene->table->spec.mode->least_players > 2 && ball->owner != NO_SEAT;
    bool is_hollow = (scene->view->scoreboard.hollow_balls >> index & 1) != 0;
    canvas_fill(scene->canvas, disc, is_hollow ? theme_field : has_icon ? color : theme_text);
    if (is_hollow) {
        canvas_outline(scene->canvas, disc, radius / 5, color);
    }
    if (has_icon) {
        seat_icon_draw(scene->canvas, ball->owner, disc.points[0], 0.55f * radius,
                       is_hollow ? color : theme_background);
    }
}

static void draw_balls(const Scene *scene, bool are_raised)
{
    for (uint32_t i = 0; i < MAX_BALLS; i++) {
        const BallView *ball = &scene->view->balls[i];
        if (ball->id == 0 || (ball->height > 0) != are_raised) {
            continue;
        }
        if (scene_hides_seat(scene, table_ball_seat(scene->table, i))) {
            draw_ghost(scene, ball);
        } else {
            draw_ball(scene, i);
        }
    }
}

void field_draw(const Scene *scene)
{
    inserts_draw(scene);
    parts_draw(scene);
    effects_draw(scene);
    awards_draw_banner(scene);
    draw_balls(scene, false);
    tracks_draw(scene);
    draw_balls(scene, true);
    awards_draw_points(scene);
}
