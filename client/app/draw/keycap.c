#include "client/app/draw/keycap.h"

#include "client/app/draw/theme.h"

#include <math.h>

float keycap_width(TextRenderer *text_renderer, float size, const char *name)
{
    return fmaxf(measure_text_width(text_renderer, (TextStyle){size}, name) + size, 1.75f * size);
}

float keycap_draw(Canvas *canvas, TextRenderer *text_renderer, PhysVec left, TextStyle style,
                  const char *name)
{
    float width = keycap_width(text_renderer, style.size, name);
    float height = roundf(1.75f * style.size * canvas->unit);
    Box box = {roundf(left.x), roundf(left.y - height / 2), roundf(width * canvas->unit), height};
    canvas_fill(canvas, shape_box(box, height / 4), theme_panel);
    canvas_outline(canvas, shape_box(box, height / 4), canvas->unit,
                   color_faded(style.color, 0.45f));
    draw_text(text_renderer, box_center(box), (TextStyle){style.size, style.color, ALIGN_CENTER},
              name);
    return width;
}
