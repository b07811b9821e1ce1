#include "client/app/draw/camera.h"

#include "game/mode.h"

#include <math.h>

/* Margins around the table, in page units. They leave room for the names: above a sideways table,
 * and beside an upright one. */
static const PhysVec sideways_margins = {32, 76};
static const PhysVec upright_margins = {176, 14};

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

Camera camera_in(const Table *table, uint32_t seat, Box area)
{
    PhysVec size = table->spec.size;
    bool is_sideways = table->spec.mode->is_sideways;
    float scale = fminf(area.w / size.x, area.h / size.y);
    PhysVec corner = phys_add_scaled(box_center(area), size, -scale / 2);
    PhysVec own_end = direction_of_goal(table, seat);
    return (Camera){
        .box = {corner.x, corner.y, size.x * scale, size.y * scale},
        .scale = scale,
        .table_size = size,
        .down = is_sideways ? phys_vec(0, 1) : own_end,
        .is_mirrored = is_sideways && own_end.x > 0,
    };
}

Camera camera_for_match(const Table *table, uint32_t seat, const Canvas *canvas, float footer)
{
    PhysVec margins = table->spec.mode->is_sideways ? sideways_margins : upright_margins;
    Box area = canvas_box(canvas, (Box){0, margins.y, 0, PAGE_HEIGHT - margins.y - footer});
    area.x = margins.x * canvas->unit;
    area.w = canvas->size.x - 2 * area.x;
    return camera_in(table, seat, area);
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
