#include "client/app/camera.h"

#include <math.h>

/* Around the table, in units: for the names above it and the status line below. */
static const float top_margin = 76;
static const float bottom_margin = 52;
static const float side_margin = 32;

float camera_unit(PhysVec window_size)
{
    return fminf(window_size.x / 960, window_size.y / 720);
}

Camera camera_for(const Table *table, uint32_t seat, PhysVec window_size)
{
    PhysVec size = table->spec.size;
    float unit = camera_unit(window_size);
    PhysVec room = {window_size.x - 2 * side_margin * unit,
                    window_size.y - (top_margin + bottom_margin) * unit};
    float scale = fminf(room.x / size.x, room.y / size.y);
    const Element *paddle = table_find(&table->spec, ELEMENT_PADDLE, seat);
    return (Camera){
        .corner = {(window_size.x - size.x * scale) / 2,
                   top_margin * unit + (room.y - size.y * scale) / 2},
        .size = phys_scale(size, scale),
        .scale = scale,
        .unit = unit,
        .is_mirrored = paddle != NULL && paddle->a.x > size.x / 2,
    };
}

static PhysVec mirrored(const Camera *camera, PhysVec offset)
{
    return phys_vec(camera->is_mirrored ? camera->size.x - offset.x : offset.x, offset.y);
}

PhysVec camera_to_window(const Camera *camera, PhysVec on_table)
{
    return phys_add(camera->corner, mirrored(camera, phys_scale(on_table, camera->scale)));
}

PhysVec camera_to_table(const Camera *camera, PhysVec in_window)
{
    return phys_scale(mirrored(camera, phys_sub(in_window, camera->corner)), 1 / camera->scale);
}
