#include "client/app/draw/tracks.h"

#include "client/app/draw/parts.h"
#include "client/app/draw/theme.h"
#include "game/track.h"

PhysVec shadow_of(const Scene *scene, PhysVec at, float height)
{
    return phys_add_scaled(at, phys_vec(0.7f, 1.2f),
                           height * scene->table->spec.ball_radius * scene->camera.scale);
}

/* A cut across a track, in the window. */
typedef struct CrossSection {
    PhysVec middle, left, right;
    float height;
} CrossSection;

/* At the start of a piece, or with `piece_count` at the end of the last. A ramp starts as wide as
 * its mouth, and narrows as it climbs. */
static CrossSection cross_section(const Scene *scene, const Element *entrance, uint32_t index)
{
    const Element *pieces = &scene->table->spec.elements[entrance->first_piece];
    bool is_end = index == entrance->piece_count;
    const Element *before = &pieces[index - (index > 0)];
    const Element *after = &pieces[index - is_end];
    float along = is_end ? entrance->run : after->run;
    float flare =
        entrance->kind == ELEMENT_RAMP ? 1 - clampf(along / track_climb(entrance), 0, 1) : 0;
    PhysVec middle = is_end ? after->b : after->a;
    PhysVec across = phys_scale(
        phys_perp(phys_normalize(phys_add(element_direction(before), element_direction(after)))),
        scene->table->spec.ball_radius * (0.95f + 1.2f * flare));
    const Camera *camera = &scene->camera;
    return (CrossSection){
        camera_to_window(camera, middle), camera_to_window(camera, phys_sub(middle, across)),
        camera_to_window(camera, phys_add(middle, across)), track_height(entrance, along)};
}

static void draw_shadow(const Scene *scene, const Element *entrance)
{
    float spread = 2.2f * scene->table->spec.ball_radius * scene->camera.scale;
    CrossSection from = cross_section(scene, entrance, 0);
    for (uint32_t i = 1; i <= entrance->piece_count; i++) {
        CrossSection to = cross_section(scene, entrance, i);
        canvas_beam(scene->canvas, shadow_of(scene, from.middle, from.height),
                    shadow_of(scene, to.middle, to.height), spread, (Color){0, 0, 0, 190});
        from = to;
    }
}

/* Two rails with ties. A light runs along with each ball that is on them. */
static void draw_rails(const Scene *scene, const Element *entrance)
{
    float scale = scene->camera.scale;
    float radius = scene->table->spec.ball_radius * scale;
    CrossSection from = cross_section(scene, entrance, 0);
    for (uint32_t i = 1; i <= entrance->piece_count; i++) {
        CrossSection to = cross_section(scene, entrance, i);
        float light = 0;
        for (uint32_t ball = 0; ball < scene->table->spec.mode->max_balls; ball++) {
            const BallView *view = &scene->view->balls[ball];
            float distance =
                phys_length(phys_sub(camera_to_window(&scene->camera, view->position), to.middle));
            bool is_on =
                view->height > 0 && !scene_hides_seat(scene, table_ball_seat(scene->table, ball));
            light = is_on ? clampf(1 - distance / (9 * radius), light, 1) : light;
        }
        Color color = color_mixed(part_color(scene, entrance), theme_text, 0.8f * light);
        canvas_beam(scene->canvas, from.middle, to.middle,
                    1.1f * phys_length(phys_sub(to.left, to.middle)) + radius * light,
                    color_faded(color, 0.22f + 0.4f * light));
        if (i % 2 == 0) {
            canvas_fill(scene->canvas, shape_capsule(to.left, to.right, 0.5f * scale),
                        color_faded(color, 0.45f));
        }
        canvas_fill(scene->canvas, shape_capsule(from.left, to.left, 0.8f * scale), color);
        canvas_fill(scene->canvas, shape_capsule(from.right, to.right, 0.8f * scale), color);
        from = to;
    }
}

void tracks_draw(const Scene *scene)
{
    const Table *table = scene->table;
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        const Element *entrance = &table->spec.elements[table->lamps[i]];
        if (entrance->piece_count > 0 && !scene_hides_seat(scene, entrance->seat)) {
            draw_shadow(scene, entrance);
            draw_rails(scene, entrance);
        }
    }
}
