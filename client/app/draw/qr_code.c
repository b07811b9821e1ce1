#include "client/app/draw/qr_code.h"

#include <math.h>

enum { QUIET_MODULES = 3 };

/* Modules are whole pixels, since a camera reads blurred ones badly. */
void qr_code_draw(Canvas *canvas, const QrCode *code, Box square)
{
    float module = fmaxf(floorf(square.w / (float)(code->side + 2 * QUIET_MODULES)), 1);
    PhysVec corner =
        phys_add_scaled(box_center(square), phys_vec(1, 1), -module * (float)code->side / 2);
    corner = phys_vec(roundf(corner.x), roundf(corner.y));
    canvas_fill(canvas, shape_box(square, module), (Color){255, 255, 255, 255});
    for (int y = 0; y < code->side; y++) {
        for (int x = 0; x < code->side; x++) {
            if (code->is_dark[y * code->side + x]) {
                canvas_rect(canvas,
                            (Box){corner.x + module * (float)x, corner.y + module * (float)y,
                                  module, module},
                            (Color){0, 0, 0, 255});
            }
        }
    }
}
