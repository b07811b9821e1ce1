#include "client/app/draw/parts.h"

#include "client/app/draw/seat_icon.h"
#include "client/app/draw/theme.h"
#include "game/paddle.h"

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

static void draw_wall(const Scene *scene, const Part *part)
{
    canvas_beam(scene->canvas, part->a, part->b, part->radius + 12 * scene->canvas->unit,
                color_faded(part->color, 0.3f));
    draw_flat(scene, part, 1);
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
    float touch = trails_flash_brightness(scene->trails, EVENT_TOUCH, element->seat);
    part.flash =
        scene->reduces_motion || element->kind != ELEMENT_PADDLE ? 0 : 0.7f * touch * touch;
    draw_glowing(scene, &part, 0.4f);
    if (element->seat != NO_SEAT) {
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
    if (element->kind == ELEMENT_SHUTTER) {
        draw_shutter(scene, part, is_empty);
    } else if (is_empty || element->kind == ELEMENT_SLOPE) {
        return;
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
        draw_wall(scene, &part);
    }
}

void parts_draw(const Scene *scene)
{
    const TableSpec *spec = &scene->table->spec;
    /* Moving parts are drawn last, on top of the others. */
    for (int moving = 0; moving < 2; moving++) {
        for (uint32_t i = 0; i < spec->element_count; i++) {
            if (element_is(&spec->elements[i], TRAIT_MOVES) == moving) {
                draw_part(scene, part_of(scene, &spec->elements[i]));
            }
        }
    }
}
