#include "client/app/draw/parts.h"

#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"
#include "game/paddle.h"

#include <math.h>

/* A part of the table in its current state, in window coordinates. */
typedef struct Part {
    const Element *element;
    PhysVec a, b;
    float radius;
    Color color;
    bool is_lit;
    float flash; /* 1 when just hit, falling to 0 */
} Part;

Color part_color(const Scene *scene, const Element *element)
{
    uint32_t rgb = element->color;
    if (rgb != 0) {
        return (Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    }
    if (element->seat != NO_SEAT) {
        return theme_seat(element->seat);
    }
    return element_is(element, TRAIT_MOVES | TRAIT_LAMP) ? theme_seat(scene->view->scoreboard.turn)
                                                         : theme_line;
}

/* Twice a second, which is under the rate at which flashing can do harm. */
float light_pulse(const Scene *scene)
{
    float turn = (float)(scene->view->tick % 30) / 30;
    return scene->reduces_motion ? 1 : 0.78f + 0.22f * cosf(6.2831853f * turn);
}

float shot_light(const Scene *scene, uint32_t shots)
{
    return (shots & scene_missions(scene)->lit_shots) != 0 ? light_pulse(scene) : 0;
}

/* Walls and goals may reach past the table's edge, where nothing is drawn. */
static PhysVec within_table(const Scene *scene, PhysVec point)
{
    PhysVec size = scene->table->spec.size;
    return camera_to_window(&scene->camera,
                            phys_vec(clampf(point.x, 0, size.x), clampf(point.y, 0, size.y)));
}

static Part part_of(const Scene *scene, const Element *element)
{
    Lamp lamp = element_is(element, TRAIT_LAMP) ? scene->view->lamps[element->lamp] : (Lamp){0};
    return (Part){
        .element = element,
        .a = within_table(scene, element->a),
        .b = within_table(scene, element_is(element, TRAIT_ROUND) ? element->a : element->b),
        .radius = clampf(element->radius, 1.2f, MAX_TABLE_PIXELS) * scene->camera.scale,
        .color = part_color(scene, element),
        .is_lit = lamp.is_lit,
        .flash = (float)lamp.flash_ticks / FLASH_TICKS * (scene->reduces_motion ? 0.25f : 1),
    };
}

static Shape shape_of(const Part *part)
{
    return shape_capsule(part->a, part->b, part->radius);
}

static void draw_glowing(const Scene *scene, const Part *part, float glow)
{
    float spread = (14 + 14 * part->flash) * scene->canvas->unit;
    canvas_glow(scene->canvas, shape_of(part), spread,
                color_faded(part->color, glow + 0.5f * part->flash));
    canvas_fill(scene->canvas, shape_of(part), color_mixed(part->color, theme_text, part->flash));
}

static void draw_flat(const Scene *scene, const Part *part, float opacity)
{
    canvas_fill(scene->canvas, shape_of(part), color_faded(part->color, opacity));
}

/* In a finale the walls turn gold, and bands of light run up them. */
static void draw_wall(const Scene *scene, Part part)
{
    if (scene_is_in_finale(scene)) {
        float phase = part.element->a.y / 50 + (float)(scene->view->tick % 90) * 6.2831853f / 90;
        part.color = color_mixed(part.color, theme_gold,
                                 scene->reduces_motion ? 0.6f : 0.55f + 0.45f * sinf(phase));
    }
    canvas_beam(scene->canvas, part.a, part.b, part.radius + 12 * scene->canvas->unit,
                color_faded(part.color, 0.3f));
    draw_flat(scene, &part, 1);
}

static void draw_box(const Scene *scene, const Part *part)
{
    const Element *box = part->element;
    PhysVec axis = phys_direction(box->angle);
    PhysVec across = phys_scale(phys_perp(axis), scene->camera.is_mirrored ? -box->b.y : box->b.y);
    Shape shape = {.count = 4, .radius = 0.5f};
    for (int i = 0; i < 4; i++) {
        PhysVec side = phys_add_scaled(box->a, axis, i < 2 ? box->b.x : -box->b.x);
        shape.points[i] =
            camera_to_window(&scene->camera, phys_add_scaled(side, across, i % 3 == 0 ? -1 : 1));
    }
    canvas_fill(scene->canvas, shape, part->color);
}

static void draw_bumper(const Scene *scene, Part part)
{
    canvas_glow(scene->canvas, shape_of(&part), part.radius * (1 + part.flash),
                color_faded(part.color, 0.3f + 0.6f * part.flash));
    draw_flat(scene, &part, 0.18f + 0.4f * part.flash);
    canvas_outline(scene->canvas, shape_of(&part), part.radius / 6,
                   color_mixed(part.color, theme_text, part.flash));
    part.radius *= 0.42f + 0.3f * part.flash;
    canvas_fill(scene->canvas, shape_of(&part), color_mixed(part.color, theme_text, part.flash));
}

/* Sensors and locks are set into the floor, so they are drawn as an outline that is filled when
 * lit. */
static void draw_insert(const Scene *scene, Part part)
{
    canvas_outline(scene->canvas, shape_of(&part), 1.5f * scene->canvas->unit,
                   color_faded(part.color, 0.8f));
    part.radius *= 0.62f;
    if (part.is_lit || part.flash > 0) {
        draw_glowing(scene, &part, 0.5f);
    } else if (part.element->kind == ELEMENT_LOCK) {
        draw_flat(scene, &part, 0.25f);
    }
}

/* A plate that turns about its axle after a hit. */
static void draw_spinner(const Scene *scene, const Part *part)
{
    float spin = scene->reduces_motion
                     ? 0
                     : trails_strike_brightness(
                           scene->trails, (uint32_t)(part->element - scene->table->spec.elements));
    float ball = scene->table->spec.ball_radius * scene->camera.scale;
    PhysVec axle = phys_sub(part->b, part->a);
    PhysVec depth = phys_scale(phys_perp(phys_normalize(axle)),
                               ball * (0.15f + 0.8f * fabsf(sinf(14 * spin * spin))));
    PhysVec a = phys_add_scaled(part->a, axle, 0.2f);
    PhysVec b = phys_add_scaled(part->a, axle, 0.8f);
    canvas_fill(scene->canvas, shape_capsule(part->a, part->b, 0.1f * ball),
                color_faded(part->color, 0.5f));
    canvas_fill(
        scene->canvas,
        (Shape){{phys_sub(a, depth), phys_sub(b, depth), phys_add(b, depth), phys_add(a, depth)},
                4,
                0.15f * ball},
        color_faded(part->color, 0.55f + 0.45f * fmaxf(spin, part->flash)));
}

/* A hole in the floor. */
static void draw_saucer(const Scene *scene, const Part *part)
{
    canvas_glow(scene->canvas, shape_of(part), part->radius * (0.6f + part->flash),
                color_faded(part->color, 0.3f + 0.6f * part->flash));
    canvas_fill(scene->canvas, shape_of(part), theme_background);
    canvas_outline(scene->canvas, shape_of(part), part->radius / 5, part->color);
}

/* A halo around a part that is worth shooting. A ramp or an orbit has its arrow instead. */
static void draw_light(const Scene *scene, const Part *part)
{
    float light = shot_light(scene, part->element->shots);
    bool is_gone = element_is(part->element, TRAIT_SWITCHES) && part->is_lit;
    bool is_lane = part->element->kind == ELEMENT_RAMP || part->element->kind == ELEMENT_ORBIT;
    if (light > 0 && !is_gone && !is_lane) {
        canvas_glow(scene->canvas, shape_of(part),
                    3 * scene->table->spec.ball_radius * scene->camera.scale,
                    color_faded(color_mixed(part->color, theme_text, 0.3f), 0.75f * light));
    }
}

/* Of the kinds that are new in format 2, those that a ball can meet. */
static void draw_pinball_part(const Scene *scene, const Part *part)
{
    switch (part->element->kind) {
    case ELEMENT_SPINNER:
        draw_spinner(scene, part);
        break;
    case ELEMENT_SAUCER:
        draw_saucer(scene, part);
        break;
    case ELEMENT_KICKBACK:
        draw_insert(scene, *part);
        break;
    case ELEMENT_STANDUP:
        part->is_lit || part->flash > 0 ? draw_glowing(scene, part, 0.6f)
                                        : draw_flat(scene, part, 0.6f);
        break;
    case ELEMENT_DOOR:
        part->is_lit ? draw_flat(scene, part, 0.12f) : draw_glowing(scene, part, 0.25f);
        break;
    default:
        canvas_glow(scene->canvas, shape_disc(part->a, 0), 3 * part->radius,
                    color_faded(part->color, 0.8f * part->flash));
    }
}

static void draw_plunger(const Scene *scene, Part part, float charge)
{
    float ball = scene->table->spec.ball_radius * scene->camera.scale;
    PhysVec direction = phys_normalize(phys_sub(part.b, part.a));
    PhysVec head = phys_add_scaled(part.a, direction, -1.35f * ball);
    if (charge > 0) {
        canvas_fill(scene->canvas,
                    shape_capsule(part.a, phys_add_scaled(part.a, direction, 14 * ball * charge),
                                  0.5f * ball),
                    color_faded(part.color, 0.3f + 0.6f * charge));
    }
    part.a = phys_add_scaled(head, phys_perp(direction), ball);
    part.b = phys_add_scaled(head, phys_perp(direction), -ball);
    part.radius = 0.36f * ball;
    draw_glowing(scene, &part, 0.3f);
}

static void draw_mover(const Scene *scene, Part part)
{
    const Element *element = part.element;
    const MoverView *mover = &scene->view->movers[table_mover_of(scene->table, element)];
    if (element->kind == ELEMENT_PLUNGER) {
        draw_plunger(scene, part, mover->charge);
        return;
    }
    if (element->kind == ELEMENT_PADDLE) {
        PhysVec half = phys_scale(paddle_direction(element), element->length / 2 - element->radius);
        part.a = camera_to_window(&scene->camera, phys_sub(mover->position, half));
        part.b = camera_to_window(&scene->camera, phys_add(mover->position, half));
    } else {
        PhysVec turn = phys_direction(mover->angle);
        PhysVec offset = phys_sub(element->b, element->a);
        part.b = camera_to_window(&scene->camera,
                                  phys_add_scaled(phys_add_scaled(element->a, offset, turn.x),
                                                  phys_perp(offset), turn.y));
    }
    float flash = trails_flash_brightness(scene->trails, EVENT_BALL_TOUCH, element->seat);
    part.flash =
        scene->reduces_motion || element->kind != ELEMENT_PADDLE ? 0 : 0.7f * flash * flash;
    draw_glowing(scene, &part, 0.4f);
    if (element->seat != NO_SEAT && !scene->table->spec.mode->plays_apart) {
        seat_icon_draw(scene->canvas, element->seat, phys_scale(phys_add(part.a, part.b), 0.5f),
                       0.62f * part.radius, theme_background);
    }
}

/* A closed shutter is drawn as a wall for an empty seat, and as a shield for a player. The player's
 * icon is on the floor in front of it. */
static void draw_shutter(const Scene *scene, Part part, bool is_empty)
{
    if (!part.is_lit) {
        part.color = is_empty ? theme_line : part.color;
        draw_glowing(scene, &part, is_empty ? 0.12f : 0.6f);
    }
    if (!is_empty) {
        PhysVec ahead = phys_scale(phys_perp(phys_normalize(phys_sub(part.b, part.a))),
                                   30 * scene->camera.scale);
        seat_icon_draw(scene->canvas, part.element->seat,
                       phys_add(phys_scale(phys_add(part.a, part.b), 0.5f), ahead),
                       14 * scene->camera.scale, color_mixed(theme_field, part.color, 0.3f));
    }
}

static void draw_part(const Scene *scene, Part part)
{
    const Element *element = part.element;
    bool is_empty = element->seat != NO_SEAT &&
                    scene->view->scoreboard.seats[element->seat].occupant == OCCUPANT_NOBODY;
    draw_light(scene, &part);
    if (element->kind == ELEMENT_SHUTTER) {
        draw_shutter(scene, part, is_empty);
    } else if (is_empty && !scene->table->spec.mode->plays_apart) {
        return;
    } else if (element->kind > ELEMENT_SLOPE) {
        draw_pinball_part(scene, &part);
    } else if (element_is(element, TRAIT_MOVES)) {
        draw_mover(scene, part);
    } else if (element->kind == ELEMENT_BOX) {
        draw_box(scene, &part);
    } else if (element->kind == ELEMENT_BUMPER) {
        draw_bumper(scene, part);
    } else if (element->kind == ELEMENT_SENSOR || element->kind == ELEMENT_LOCK) {
        draw_insert(scene, part);
    } else if (element->kind == ELEMENT_GOAL || element->kind == ELEMENT_GATE) {
        draw_flat(scene, &part, 0.5f);
    } else if (element->kind == ELEMENT_TARGET && part.is_lit) {
        draw_flat(scene, &part, 0.12f + 0.8f * part.flash);
    } else if (element_is(element, TRAIT_LAMP)) {
        draw_glowing(scene, &part, 0.25f);
    } else {
        draw_wall(scene, part);
    }
}

void parts_draw(const Scene *scene)
{
    const TableSpec *spec = &scene->table->spec;
    /* Moving parts are drawn last, on top of the others. */
    for (int moving = 0; moving < 2; moving++) {
        for (uint32_t i = 0; i < spec->element_count; i++) {
            const Element *element = &spec->elements[i];
            bool is_part = element->kind == ELEMENT_PLUNGER || !element_is(element, TRAIT_UNSEEN);
            if (is_part && element_is(element, TRAIT_MOVES) == moving &&
                !scene_hides_seat(scene, element->seat)) {
                draw_part(scene, part_of(scene, element));
            }
        }
    }
}
