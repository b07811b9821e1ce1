#include "client/app/draw/inserts.h"

#include "client/app/draw/parts.h"
#include "client/app/draw/theme.h"

#include <math.h>

static Shape triangle(PhysVec tip, PhysVec way, float length, float half_width)
{
    PhysVec base = phys_add_scaled(tip, way, -length);
    return (Shape){{tip, phys_add_scaled(base, phys_perp(way), half_width),
                    phys_add_scaled(base, phys_perp(way), -half_width)},
                   3,
                   0.1f * half_width};
}

/* A head, and dots behind it. One that shows no shot is always half lit. */
static void draw_arrow(const Scene *scene, const Element *arrow)
{
    const Feature *jackpot = &scene->table->spec.rules.jackpot;
    bool is_jackpot = scene_missions(scene)->jackpot > 0 && (arrow->shots & jackpot->shots) != 0;
    float light = arrow->shots != 0 ? shot_light(scene, arrow->shots) : 0.3f;
    float size = scene->table->spec.ball_radius * scene->camera.scale;
    PhysVec tip = camera_to_window(&scene->camera, arrow->b);
    PhysVec span = phys_sub(tip, camera_to_window(&scene->camera, arrow->a));
    PhysVec way = phys_normalize(span);
    Color color = is_jackpot ? theme_gold : part_color(scene, arrow);
    Color fill =
        color_mixed(color_mixed(theme_field, color, 0.2f + 0.8f * light), theme_text, 0.3f * light);
    if (light > 0.5f) {
        canvas_glow(scene->canvas, shape_disc(phys_add_scaled(tip, way, -1.8f * size), size),
                    3.2f * size, color_faded(color, 0.55f * light));
    }
    canvas_fill(scene->canvas, triangle(tip, way, 2.8f * size, 1.25f * size), fill);
    for (int dot = 0; dot < 8 && (4.1f + 1.5f * (float)dot) * size < phys_length(span); dot++) {
        canvas_fill(
            scene->canvas,
            shape_disc(phys_add_scaled(tip, way, -(4.1f + 1.5f * (float)dot) * size), 0.42f * size),
            fill);
    }
}

/* A mission's label is lit once that is done, and pulses while it is being played. */
static float label_light(const Scene *scene, const Element *label)
{
    const MissionView *view = scene_missions(scene);
    if (label->mission == 0) {
        return label->shots != 0 ? shot_light(scene, label->shots) : 0.55f;
    }
    return view->mission + 1 == label->mission
               ? light_pulse(scene)
               : 0.7f * (float)(view->done >> (label->mission - 1) & 1);
}

static void draw_label(const Scene *scene, const Element *label)
{
    char text[TITLE_SIZE];
    text_clean(text, sizeof text, scene->table->spec.labels[label->text], sizeof text);
    float light = label_light(scene, label);
    float size = roundf(label->radius * scene->camera.scale / scene->canvas->unit);
    if (size >= 5) {
        draw_text(scene->text_renderer, camera_to_window(&scene->camera, label->a),
                  (TextStyle){fminf(size, 200),
                              color_faded(part_color(scene, label), 0.4f + 0.6f * light),
                              ALIGN_CENTER},
                  text);
    }
}

void inserts_draw(const Scene *scene)
{
    const TableSpec *spec = &scene->table->spec;
    const Camera *camera = &scene->camera;
    for (const Element *each = spec->elements; each < spec->elements + spec->element_count;
         each++) {
        if (each->kind == ELEMENT_LINE) {
            canvas_fill(scene->canvas,
                        shape_capsule(camera_to_window(camera, each->a),
                                      camera_to_window(camera, each->b),
                                      fmaxf(each->radius, 0.7f) * camera->scale),
                        color_mixed(theme_field, part_color(scene, each), 0.75f));
        } else if (each->kind == ELEMENT_RING) {
            canvas_outline(
                scene->canvas,
                shape_disc(camera_to_window(camera, each->a), each->radius * camera->scale),
                fminf(1.4f, each->radius) * camera->scale,
                color_faded(part_color(scene, each), 0.75f));
        } else if (each->kind == ELEMENT_ARROW) {
            draw_arrow(scene, each);
        }
    }
    /* Each text ends a batch of shapes, so they come together. */
    for (const Element *each = spec->elements; each < spec->elements + spec->element_count;
         each++) {
        if (each->kind == ELEMENT_LABEL) {
            draw_label(scene, each);
        }
    }
}
