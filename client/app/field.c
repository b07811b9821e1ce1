#include "client/app/field.h"

#include "client/app/theme.h"
#include "game/paddle.h"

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
    for (int i = 0; i < MAX_BALLS; i++) {
        follow_ball(&afterglow->trails[i], &view->balls[i], view->tick);
    }
    afterglow->goal_light = clampf(afterglow->goal_light - seconds / 0.7f, 0, 1);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        uint32_t score = view->standing.seats[seat].score;
        if (score == afterglow->scores[seat] + 1) {
            afterglow->goal_light = 1;
            afterglow->last_scorer = seat;
        }
        afterglow->scores[seat] = score;
    }
}

void field_draw_floor(Canvas *canvas, const Camera *camera, const Afterglow *afterglow)
{
    enum { DASHES = 19 };
    canvas_rect(canvas, camera->corner, camera->size, theme_field);
    if (afterglow->goal_light > 0) {
        float light = afterglow->goal_light * afterglow->goal_light;
        canvas_rect(canvas, camera->corner, camera->size,
                    color_faded(theme_seat(afterglow->last_scorer), 0.16f * light));
    }
    float pitch = camera->size.y / DASHES;
    for (int i = 0; i < DASHES; i++) {
        PhysVec top =
            phys_add(camera->corner, phys_vec(camera->size.x / 2, pitch * ((float)i + 0.28f)));
        canvas_capsule(canvas, top, phys_add(top, phys_vec(0, pitch * 0.44f)), 1.5f * camera->scale,
                       color_faded(theme_line, 0.5f));
    }
}

/* Walls and goals may reach past the table's edge, where nothing is drawn. */
static PhysVec within_table(const Camera *camera, const Table *table, PhysVec point)
{
    PhysVec size = table->spec.size;
    return camera_to_window(camera,
                            phys_vec(clampf(point.x, 0, size.x), clampf(point.y, 0, size.y)));
}

static void draw_scenery(Canvas *canvas, const Camera *camera, const Table *table)
{
    for (uint32_t i = 0; i < table->spec.element_count; i++) {
        const Element *element = &table->spec.elements[i];
        PhysVec a = within_table(camera, table, element->a);
        PhysVec b = within_table(camera, table, element->b);
        if (element->kind == ELEMENT_WALL) {
            float radius = clampf(element->radius, 1.5f, MAX_TABLE_PIXELS) * camera->scale;
            canvas_glow(canvas, a, b, radius, 10 * camera->scale, color_faded(theme_line, 0.25f));
            canvas_capsule(canvas, a, b, radius, theme_line);
        } else if (element->kind == ELEMENT_GOAL) {
            canvas_capsule(canvas, a, b, camera->scale,
                           color_faded(theme_seat(element->seat), 0.35f));
        }
    }
}

static void draw_paddle(Canvas *canvas, const Camera *camera, const Element *paddle, PhysVec center)
{
    PhysVec half = phys_scale(paddle_direction(paddle), paddle->length / 2 - paddle->radius);
    PhysVec a = camera_to_window(camera, phys_sub(center, half));
    PhysVec b = camera_to_window(camera, phys_add(center, half));
    float radius = paddle->radius * camera->scale;
    canvas_glow(canvas, a, b, radius - 1, 22 * camera->scale,
                color_faded(theme_seat(paddle->seat), 0.35f));
    canvas_capsule(canvas, a, b, radius, theme_seat(paddle->seat));
}

static void draw_ball(Canvas *canvas, const Camera *camera, float radius, const BallView *ball,
                      const Trail *trail)
{
    Color color = theme_seat(ball->owner);
    PhysVec at = camera_to_window(camera, ball->position);
    PhysVec path[TRAIL_POINTS];
    for (uint32_t i = 0; i < trail->count; i++) {
        path[i] = camera_to_window(camera, trail->points[i]);
    }
    canvas_streak(canvas, path, trail->count, 1.5f * radius, color_faded(color, 0.8f));
    canvas_glow(canvas, at, at, radius - 1, 2.5f * radius, color_faded(color, 0.5f));
    canvas_capsule(canvas, at, at, radius, theme_text);
}

void field_draw(Canvas *canvas, const Camera *camera, const Table *table, const View *view,
                const Afterglow *afterglow)
{
    draw_scenery(canvas, camera, table);
    for (uint32_t i = 0; i < table->mover_count; i++) {
        draw_paddle(canvas, camera, mover_element(table, i), view->movers[i].position);
    }
    for (int i = 0; i < MAX_BALLS; i++) {
        if (view->balls[i].id != 0) {
            draw_ball(canvas, camera, table->spec.ball_radius * camera->scale, &view->balls[i],
                      &afterglow->trails[i]);
        }
    }
}
