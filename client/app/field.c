#include "client/app/field.h"

#include "client/app/parts.h"
#include "client/app/theme.h"
#include "game/mode.h"

static void follow_ball(Trail *trail, const BallView *ball, Tick tick)
{
    if (trail->ball_id != ball->id) {
        *trail = (Trail){.ball_id = ball->id};
    }
    if (trail->count == 0 || trail->tick != tick) {
        memmove(trail->points + 1, trail->points, sizeof trail->points - sizeof *trail->points);
        trail->count += trail->count < TRAIL_POINTS;
        trail->tick = tick;
    }
    trail->points[0] = ball->position;
}

void afterglow_update(Afterglow *afterglow, const View *view, float seconds)
{
    afterglow->goal_light = clampf(afterglow->goal_light - seconds / 0.7f, 0, 1);
    for (int i = 0; i < MAX_BALLS; i++) {
        Trail *trail = &afterglow->trails[i];
        if (trail->ball_id != 0 && trail->ball_id != view->balls[i].id) {
            afterglow->goal_place = trail->points[0];
        }
        follow_ball(trail, &view->balls[i], view->tick);
    }
    /* Where players take turns, points come all the time and are no goals. */
    for (uint32_t seat = 0; seat < MAX_SEATS && view->standing.turn == NO_SEAT; seat++) {
        const SeatView *before = &afterglow->standing.seats[seat];
        if (view->standing.seats[seat].score > before->score &&
            before->occupant == view->standing.seats[seat].occupant) {
            afterglow->goal_light = 1;
            afterglow->last_scorer = seat;
        }
    }
    afterglow->standing = view->standing;
}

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

void field_draw_floor(const Scene *scene)
{
    const TableSpec *spec = &scene->table->spec;
    const Afterglow *afterglow = scene->afterglow;
    canvas_rect(scene->canvas, scene->camera->corner, scene->camera->size, theme_field);
    if (spec->mode->is_sideways) {
        draw_dashes(scene, phys_vec(spec->size.x / 2, 0), phys_vec(spec->size.x / 2, spec->size.y));
    } else if (spec->mode->least_players == 2) {
        draw_dashes(scene, phys_vec(0, spec->size.y / 2), phys_vec(spec->size.x, spec->size.y / 2));
    }
    if (afterglow->goal_light > 0) {
        PhysVec at = camera_to_window(scene->camera, afterglow->goal_place);
        Color color = color_faded(theme_seat(afterglow->last_scorer), afterglow->goal_light);
        float reach = (30 + 130 * (1 - afterglow->goal_light)) * scene->camera->unit;
        canvas_glow(scene->canvas, at, at, 0, 1.5f * reach, color_faded(color, 0.6f));
        canvas_ring(scene->canvas, at, reach, 3 * scene->camera->unit, color);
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
