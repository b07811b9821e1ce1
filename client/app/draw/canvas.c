#include "client/app/draw/canvas.h"

#include "base/scalar.h"

#include <math.h>

enum { MAX_STEPS = 64, MAX_NORMALS = MAX_STEPS + 16 };

/* A shape's edge, sampled as corner points and outward normals, so that it can be drawn at any
 * radius. */
typedef struct Perimeter {
    PhysVec origins[MAX_NORMALS], normals[MAX_NORMALS];
    int count;
} Perimeter;

/* An outline at a distance from a shape's core, and the colour there. */
typedef struct Contour {
    float radius;
    Color color;
} Contour;

Color color_faded(Color color, float opacity)
{
    color.a = (uint8_t)((float)color.a * clampf(opacity, 0, 1));
    return color;
}

static uint8_t mix(uint8_t from, uint8_t to, float fraction)
{
    return (uint8_t)((float)from + (float)(to - from) * clampf(fraction, 0, 1));
}

Color color_mixed(Color from, Color to, float fraction)
{
    return (Color){mix(from.r, to.r, fraction), mix(from.g, to.g, fraction),
                   mix(from.b, to.b, fraction), mix(from.a, to.a, fraction)};
}

static LayoutShape shape_for(PhysVec size, float pixel_scale)
{
    return size.x < 0.85f * size.y                                ? LAYOUT_TALL
           : size.x > 1.5f * size.y && size.y < 520 * pixel_scale ? LAYOUT_SHORT
                                                                  : LAYOUT_WIDE;
}

void canvas_measure(Canvas *canvas)
{
    static const PhysVec pages[] = {[LAYOUT_WIDE] = {LAYOUT_WIDTH, LAYOUT_HEIGHT},
                                    [LAYOUT_TALL] = {440, LAYOUT_HEIGHT},
                                    [LAYOUT_SHORT] = {LAYOUT_WIDTH, 450}};
    int width = 1;
    int height = 1;
    int window_width = 1;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    SDL_GetWindowSize(canvas->window, &window_width, NULL);
    canvas->size = phys_vec((float)max_int(width, 1), (float)max_int(height, 1));
    canvas->pixel_scale = canvas->size.x / (float)max_int(window_width, 1);
    canvas->shape = shape_for(canvas->size, canvas->pixel_scale);
    canvas->layout_size = pages[canvas->shape];
    canvas->unit =
        fminf(canvas->size.x / canvas->layout_size.x, canvas->size.y / canvas->layout_size.y);
    if (canvas->shape == LAYOUT_TALL) {
        canvas->layout_size.y = canvas->size.y / canvas->unit;
    }
}

void canvas_clear(Canvas *canvas, Color background)
{
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(canvas->renderer);
}

void canvas_flush(Canvas *canvas)
{
    if (canvas->index_count > 0) {
        SDL_RenderGeometry(canvas->renderer, NULL, canvas->vertices, canvas->vertex_count,
                           canvas->indices, canvas->index_count);
    }
    canvas->vertex_count = canvas->index_count = 0;
}

PhysVec canvas_point(const Canvas *canvas, float x, float y)
{
    return phys_add_scaled(phys_scale(canvas->size, 0.5f),
                           phys_vec(x - canvas->layout_size.x / 2, y - canvas->layout_size.y / 2),
                           canvas->unit);
}

Box canvas_box(const Canvas *canvas, Box on_page)
{
    PhysVec corner = canvas_point(canvas, on_page.x, on_page.y);
    return (Box){roundf(corner.x), roundf(corner.y), roundf(on_page.w * canvas->unit),
                 roundf(on_page.h * canvas->unit)};
}

void canvas_rect(Canvas *canvas, Box box, Color color)
{
    canvas_flush(canvas);
    SDL_SetRenderDrawColor(canvas->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(canvas->renderer, &(SDL_FRect){box.x, box.y, box.w, box.h});
}

/* Makes room for this many vertices and their triangles. Returns the index of the first. */
static int reserve(Canvas *canvas, int count)
{
    if (canvas->vertex_count + count > CANVAS_VERTICES) {
        canvas_flush(canvas);
    }
    return canvas->vertex_count;
}

static void add_vertex(Canvas *canvas, PhysVec at, Color color)
{
    canvas->vertices[canvas->vertex_count++] = (SDL_Vertex){{at.x, at.y}, color};
}

static void add_triangle(Canvas *canvas, int a, int b, int c)
{
    int *indices = canvas->indices + canvas->index_count;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    canvas->index_count += 3;
}

/* Adds the quad that lies between the edges a-b and c-d. */
static void add_quad(Canvas *canvas, int a, int b, int c, int d)
{
    add_triangle(canvas, a, b, d);
    add_triangle(canvas, a, d, c);
}

static void add_normal(Perimeter *perimeter, PhysVec origin, PhysVec normal)
{
    if (perimeter->count < MAX_NORMALS) {
        perimeter->origins[perimeter->count] = origin;
        perimeter->normals[perimeter->count++] = normal;
    }
}

static PhysVec rotated(PhysVec v, PhysVec turn)
{
    return phys_add_scaled(phys_scale(v, turn.x), phys_perp(v), turn.y);
}

static PhysVec normal_after(const Shape *shape, uint32_t corner)
{
    PhysVec side = phys_sub(shape->points[corner], shape->points[(corner + 1) % shape->count]);
    return phys_perp(phys_normalize(side));
}

/* Samples the shape's edge finely enough that an arc of this radius is off by no more than
 * `error`. */
static void build_perimeter(Perimeter *perimeter, const Shape *shape, float radius, float error)
{
    int steps = 2 * (int)clampf(1.11f * sqrtf(radius / error) + 1, 3, MAX_STEPS / 2.0f);
    PhysVec turn = phys_direction(6.2831853f / (float)steps);
    perimeter->count = 0;
    if (shape->count == 1) {
        for (PhysVec normal = {1, 0}; perimeter->count < steps; normal = rotated(normal, turn)) {
            add_normal(perimeter, shape->points[0], normal);
        }
        return;
    }
    PhysVec normal = normal_after(shape, shape->count - 1);
    for (uint32_t corner = 0; corner < shape->count; corner++) {
        PhysVec last = normal_after(shape, corner);
        do {
            add_normal(perimeter, shape->points[corner], normal);
            normal = rotated(normal, turn);
        } while (phys_dot(phys_perp(normal), last) > 0.01f);
        add_normal(perimeter, shape->points[corner], last);
        normal = last;
    }
}

/* Fills the space between each contour and the next. Returns the index of the first vertex. */
static int add_bands(Canvas *canvas, const Perimeter *perimeter, const Contour *contours, int count)
{
    int first = reserve(canvas, count * perimeter->count);
    for (int band = 0; band < count; band++) {
        int outer = first + band * perimeter->count;
        int inner = outer - perimeter->count;
        for (int i = 0, before = perimeter->count - 1; i < perimeter->count; before = i++) {
            add_vertex(canvas,
                       phys_add_scaled(perimeter->origins[i], perimeter->normals[i],
                                       contours[band].radius),
                       contours[band].color);
            if (band > 0) {
                add_quad(canvas, inner + before, inner + i, outer + before, outer + i);
            }
        }
    }
    return first;
}

void canvas_fill(Canvas *canvas, Shape shape, Color color)
{
    /* The edge fades over one pixel. A line that is thinner than a pixel is drawn fainter
     * instead. */
    float solid = fmaxf(shape.radius - 0.5f, 0);
    color = shape.count < 3 ? color_faded(color, 2 * shape.radius) : color;
    Perimeter perimeter;
    build_perimeter(&perimeter, &shape, shape.radius, 0.2f);
    int first = add_bands(canvas, &perimeter,
                          (Contour[]){{solid, color}, {solid + 1, color_faded(color, 0)}}, 2);
    for (int i = 2; i < perimeter.count; i++) {
        add_triangle(canvas, first, first + i - 1, first + i);
    }
}

void canvas_outline(Canvas *canvas, Shape shape, float width, Color color)
{
    Color clear = color_faded(color, 0);
    float inner = shape.radius - fmaxf(width, 1);
    const Contour contours[] = {{inner - 0.5f, clear},
                                {inner + 0.5f, color},
                                {shape.radius - 0.5f, color},
                                {shape.radius + 0.5f, clear}};
    Perimeter perimeter;
    build_perimeter(&perimeter, &shape, shape.radius, 0.2f);
    add_bands(canvas, &perimeter, contours, COUNT_OF(contours));
}

void canvas_glow(Canvas *canvas, Shape shape, float spread, Color color)
{
    float edge = fmaxf(shape.radius - 1, 0);
    const Contour contours[] = {{edge, color},
                                {edge + spread * 0.35f, color_faded(color, 0.3f)},
                                {edge + spread, color_faded(color, 0)}};
    Perimeter perimeter;
    /* A glow is blurred enough to need fewer vertices, unless it should look like a circle. */
    float error = shape.count == 1 ? 0.5f : fmaxf(spread / 20, 0.5f);
    build_perimeter(&perimeter, &shape, edge + spread * 0.35f, error);
    add_bands(canvas, &perimeter, contours, COUNT_OF(contours));
}

void canvas_beam(Canvas *canvas, PhysVec a, PhysVec b, float spread, Color color)
{
    static const float offsets[] = {-1, -0.35f, 0, 0.35f, 1};
    static const float opacities[] = {0, 0.3f, 1, 0.3f, 0};
    PhysVec across = phys_scale(phys_perp(phys_normalize(phys_sub(b, a))), spread);
    int first = reserve(canvas, 2 * COUNT_OF(offsets));
    for (int i = 0; i < (int)COUNT_OF(offsets); i++) {
        add_vertex(canvas, phys_add_scaled(a, across, offsets[i]),
                   color_faded(color, opacities[i]));
        add_vertex(canvas, phys_add_scaled(b, across, offsets[i]),
                   color_faded(color, opacities[i]));
        if (i > 0) {
            int at = first + 2 * i;
            add_quad(canvas, at - 2, at - 1, at, at + 1);
        }
    }
}

void canvas_streak(Canvas *canvas, const PhysVec *points, uint32_t count, float radius, Color color)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        PhysVec across = phys_perp(phys_normalize(phys_sub(points[i + 1], points[i])));
        int at = reserve(canvas, 6);
        for (uint32_t end = i; end <= i + 1; end++) {
            float strength = 1 - (float)end / (float)(count - 1);
            for (int side = -1; side <= 1; side++) {
                add_vertex(canvas,
                           phys_add_scaled(points[end], across, radius * strength * (float)side),
                           color_faded(color, side == 0 ? strength : 0));
            }
        }
        add_quad(canvas, at, at + 1, at + 3, at + 4);
        add_quad(canvas, at + 1, at + 2, at + 4, at + 5);
    }
}
