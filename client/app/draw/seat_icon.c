#include "client/app/draw/seat_icon.h"

#include "game/input.h"

/* Each seat's icon is one or two shapes, within about 1 of the origin. */
static const Shape icons[MAX_SEATS][2] = {
    {{{{0, 0}}, 1, 0.85f}},
    {{{{0, -0.85f}, {0.88f, 0.62f}, {-0.88f, 0.62f}}, 3, 0.1f}},
    {{{{-0.65f, -0.65f}, {0.65f, -0.65f}, {0.65f, 0.65f}, {-0.65f, 0.65f}}, 4, 0.1f}},
    {{{{0, -0.95f}, {0.68f, 0}, {0, 0.95f}, {-0.68f, 0}}, 4, 0.1f}},
    {{{{-0.72f, 0}, {0.72f, 0}}, 2, 0.26f}, {{{0, -0.72f}, {0, 0.72f}}, 2, 0.26f}},
    {{{{0, 0.85f}, {-0.88f, -0.62f}, {0.88f, -0.62f}}, 3, 0.1f}},
    {{{{-0.58f, -0.58f}, {0.58f, 0.58f}}, 2, 0.26f},
     {{{0.58f, -0.58f}, {-0.58f, 0.58f}}, 2, 0.26f}},
    {{{{-0.6f, -0.45f}, {0.6f, -0.45f}}, 2, 0.26f}, {{{-0.6f, 0.45f}, {0.6f, 0.45f}}, 2, 0.26f}},
};

void seat_icon_draw(Canvas *canvas, uint32_t seat, PhysVec center, float radius, Color color)
{
    for (int part = 0; seat < MAX_SEATS && part < 2 && icons[seat][part].count > 0; part++) {
        Shape shape = icons[seat][part];
        for (uint32_t i = 0; i < shape.count; i++) {
            shape.points[i] = phys_add_scaled(center, shape.points[i], radius);
        }
        shape.radius *= radius;
        canvas_fill(canvas, shape, color);
    }
}
