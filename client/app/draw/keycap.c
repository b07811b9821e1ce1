#include "client/app/draw/keycap.h"

#include "client/app/draw/theme.h"

#include <math.h>

float keycap_width(Type *type, float size, const char *name)
{
    return fmaxf(type_width(type, (Style){size}, name) + size, 1.75f * size);
}

float keycap_draw(Canvas *canvas, Type *type, PhysVec left, Style style, const char *name)
{
    float width = keycap_width(type, style.size, name);
    float height = roundf(1.75f * style.size * canvas->unit);
    Box box = {roundf(left.x), roundf(left.y - height / 2), roundf(width * canvas->unit), height};
    canvas_fill(canvas, shape_box(box, height / 4), theme_panel);
    canvas_outline(canvas, shape_box(box, height / 4), canvas->unit,
                   color_faded(style.color, 0.45f));
    type_line(type, box_center(box), (Style){style.size, style.color, ALIGN_CENTER}, name);
    return width;
}
