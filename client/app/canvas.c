#include "client/app/canvas.h"

#include "game/scalar.h"

enum { MAX_END_STEPS = 24 };

Color color_faded(Color color, float opacity)
{
    color.a = (uint8_t)((float)color.a * clampf(opacity, 0, 1));
    return color;
}

void canvas_begin(Canvas *canvas, Color background)
{
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    canvas->size = phys_vec((float)width, (float)height);
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(canvas->renderer);
}

void canvas_flush(Canvas *canvas)
{
    if (canvas->vertex_count > 0) {
        SDL_RenderGeometry(canvas->renderer, NULL, canvas->vertices, canvas->vertex_count, NULL, 0);
    }
    canvas->vertex_count = 0;
}

static SDL_Vertex vertex(PhysVec at, Color color)
{
    return (SDL_Vertex){.position = {at.x, at.y}, .color = color};
}

static void add_triangle(Canvas *canvas, SDL_Vertex a, SDL_Vertex b, SDL_Vertex c)
{
    if (canvas->vertex_count + 3 > CANVAS_VERTICES) {
        canvas_flush(canvas);
    }
    canvas->vertices[canvas->vertex_count++] = a;
    canvas->vertices[canvas->vertex_count++] = b;
    canvas->vertices[canvas->vertex_count++] = c;
}

void canvas_rect(Canvas *canvas, PhysVec corner, PhysVec size, Color color)
{
    canvas_flush(canvas);
    SDL_SetRenderDrawColor(canvas->renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(canvas->renderer, &(SDL_FRect){corner.x, corner.y, size.x, size.y});
}

/* An outline at a distance from a capsule's core, and the colour there. */
typedef struct Contour {
    float radius;
    Color color;
} Contour;

/* Fills the space between two outlines, blending from one's colour to the other's. */
static void add_band(Canvas *canvas, PhysVec a, PhysVec b, Contour inner, Contour outer, int steps)
{
    PhysVec along = phys_normalize(phys_sub(b, a));
    along = phys_dot(along, along) > 0 ? along : phys_vec(1, 0);
    SDL_Vertex last_in = {0};
    SDL_Vertex last_out = {0};
    /* Half a turn about b, half a turn about a, and back to the start. */
    for (int i = 0; i <= 2 * (steps + 1); i++) {
        int place = i % (2 * (steps + 1));
        bool about_b = place <= steps;
        PhysVec turn =
            phys_direction(((float)(place - !about_b) / (float)steps - 0.5f) * 3.14159265f);
        PhysVec out = phys_add_scaled(phys_scale(along, turn.x), phys_perp(along), turn.y);
        SDL_Vertex in_vertex =
            vertex(phys_add_scaled(about_b ? b : a, out, inner.radius), inner.color);
        SDL_Vertex out_vertex =
            vertex(phys_add_scaled(about_b ? b : a, out, outer.radius), outer.color);
        if (i > 0) {
            add_triangle(canvas, last_in, last_out, out_vertex);
            add_triangle(canvas, last_in, out_vertex, in_vertex);
        }
        last_in = in_vertex;
        last_out = out_vertex;
    }
}

static int steps_for(float radius)
{
    return (int)clampf(3 + radius / 2, 3, MAX_END_STEPS);
}

void canvas_capsule(Canvas *canvas, PhysVec a, PhysVec b, float radius, Color color)
{
    /* The edge fades over one pixel. A line thinner than that is fainter instead. */
    Contour solid = {clampf(radius - 0.5f, 0, radius), color_faded(color, 2 * radius)};
    Contour edge = {solid.radius + 1, color_faded(color, 0)};
    add_band(canvas, a, b, (Contour){0, solid.color}, solid, steps_for(radius));
    add_band(canvas, a, b, solid, edge, steps_for(radius));
}

void canvas_glow(Canvas *canvas, PhysVec a, PhysVec b, float radius, float spread, Color color)
{
    Contour bright = {radius, color};
    Contour dim = {radius + spread * 0.35f, color_faded(color, 0.3f)};
    Contour dark = {radius + spread, color_faded(color, 0)};
    add_band(canvas, a, b, bright, dim, steps_for(dark.radius));
    add_band(canvas, a, b, dim, dark, steps_for(dark.radius));
}

void canvas_streak(Canvas *canvas, const PhysVec *points, uint32_t count, float radius, Color color)
{
    Color clear = color_faded(color, 0);
    for (uint32_t i = 0; i + 1 < count; i++) {
        float near = 1 - (float)i / (float)(count - 1);
        float far = 1 - (float)(i + 1) / (float)(count - 1);
        SDL_Vertex from = vertex(points[i], color_faded(color, near));
        SDL_Vertex to = vertex(points[i + 1], color_faded(color, far));
        PhysVec across = phys_perp(phys_normalize(phys_sub(points[i + 1], points[i])));
        for (int side = -1; side <= 1; side += 2) {
            PhysVec out = phys_scale(across, radius * (float)side);
            SDL_Vertex from_edge = vertex(phys_add_scaled(points[i], out, near), clear);
            add_triangle(canvas, from, to, from_edge);
            add_triangle(canvas, from_edge, to,
                         vertex(phys_add_scaled(points[i + 1], out, far), clear));
        }
    }
}

void canvas_quad(Canvas *canvas, const PhysVec corners[4], Color color)
{
    for (int i = 1; i < 3; i++) {
        add_triangle(canvas, vertex(corners[0], color), vertex(corners[i], color),
                     vertex(corners[i + 1], color));
    }
}

void canvas_ring(Canvas *canvas, PhysVec center, float radius, float width, Color color)
{
    Color clear = color_faded(color, 0);
    Contour contours[] = {{radius - width - 0.5f, clear},
                          {radius - width + 0.5f, color},
                          {radius - 0.5f, color},
                          {radius + 0.5f, clear}};
    for (int i = 0; i < 3; i++) {
        add_band(canvas, center, center, contours[i], contours[i + 1], steps_for(2 * radius));
    }
}
