#include "client/app/draw/camera.h"

#include "game/mode.h"

#include <math.h>

/* The outward normal of the seat's goal, or down for a seat with no goal. */
static PhysVec direction_of_goal(const Table *table, uint32_t seat)
{
    const Element *goal = table_find(&table->spec, ELEMENT_GOAL, seat);
    if (goal == NULL || goal->seat == NO_SEAT) {
        return phys_vec(0, 1);
    }
    PhysVec across = phys_perp(phys_normalize(phys_sub(goal->b, goal->a)));
    return phys_scale(
        across, phys_dot(across, phys_add_scaled(goal->a, table->spec.size, -0.5f)) < 0 ? -1 : 1);
}

static Camera fit(const Table *table, uint32_t seat, Box area, bool is_upright)
{
    bool is_turned = table->spec.mode->is_sideways && is_upright;
    bool is_sideways = table->spec.mode->is_sideways && !is_upright;
    PhysVec size = is_turned ? phys_vec(table->spec.size.y, table->spec.size.x) : table->spec.size;
    float scale = fminf(area.w / size.x, area.h / size.y);
    PhysVec corner = phys_add_scaled(box_center(area), size, -scale / 2);
    PhysVec own_end = direction_of_goal(table, is_turned && seat == NO_SEAT ? 0 : seat);
    return (Camera){
        .box = {corner.x, corner.y, size.x * scale, size.y * scale},
        .scale = scale,
        .table_size = table->spec.size,
        .down = is_sideways ? phys_vec(0, 1) : own_end,
        .is_sideways = is_sideways,
        .is_mirrored = is_sideways && own_end.x > 0,
    };
}

Camera camera_in(const Table *table, uint32_t seat, Box area)
{
    return fit(table, seat, area, false);
}

/* Margins around the table, in layout units. */
typedef struct Margins {
    float sides, top, bottom;
} Margins;

/* On a wide layout the names go above a sideways table, and beside an upright one. */
static Margins margins_for(const Table *table, LayoutShape shape, bool has_timeline)
{
    uint32_t card_rows = (table->spec.seat_count + CARDS_IN_A_ROW - 1) / CARDS_IN_A_ROW;
    float footer = has_timeline ? 108 : 52;
    if (shape == LAYOUT_TALL) {
        return (Margins){8,
                         TOP_BAR_HEIGHT + CARD_HEIGHT * (float)card_rows + 6 +
                             (table->spec.mode->has_rules ? MISSION_LINE_HEIGHT : 0),
                         has_timeline ? 96 : 34};
    }
    if (shape == LAYOUT_SHORT) {
        return has_timeline ? (Margins){176, TOP_BAR_HEIGHT, 56} : (Margins){176, 10, 10};
    }
    return table->spec.mode->is_sideways ? (Margins){32, 76, footer} : (Margins){176, 14, footer};
}

Camera camera_for_match(const Table *table, uint32_t seat, const Canvas *canvas, bool has_timeline)
{
    Margins margins = margins_for(table, canvas->shape, has_timeline);
    margins.bottom += canvas->graph_height;
    Box area = canvas_box(
        canvas, (Box){0, margins.top, 0, canvas->layout_size.y - margins.top - margins.bottom});
    area.x = margins.sides * canvas->unit;
    area.w = canvas->size.x - 2 * area.x;
    Camera camera = fit(table, seat, area, canvas->shape == LAYOUT_TALL);
    if (canvas->shape == LAYOUT_TALL) {
        camera.box.y -= (area.h - camera.box.h) / 3; /* most spare room is for the thumbs */
    }
    return camera;
}

/* The direction on the table that points to the window's right. */
static PhysVec right_of(const Camera *camera)
{
    return phys_scale(phys_perp(camera->down), camera->is_mirrored ? 1 : -1);
}

PhysVec camera_to_window(const Camera *camera, PhysVec on_table)
{
    PhysVec offset = phys_add_scaled(on_table, camera->table_size, -0.5f);
    PhysVec turned = {phys_dot(offset, right_of(camera)), phys_dot(offset, camera->down)};
    return phys_add_scaled(box_center(camera->box), turned, camera->scale);
}

PhysVec camera_to_table(const Camera *camera, PhysVec in_window)
{
    PhysVec offset = phys_scale(phys_sub(in_window, box_center(camera->box)), 1 / camera->scale);
    return phys_add_scaled(
        phys_add_scaled(phys_scale(camera->table_size, 0.5f), right_of(camera), offset.x),
        camera->down, offset.y);
}
