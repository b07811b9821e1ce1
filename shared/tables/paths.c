#include "tables/paths.h"

#include "base/memory.h"
#include "base/scalar.h"

/* Of a smooth way, in pixels. */
static const float piece_length = 9;

static float snap(float value)
{
    return (float)(int32_t)(value * 256 + (value < 0 ? -0.5f : 0.5f)) / 256;
}

static PhysVec snapped(PhysVec point)
{
    return phys_vec(snap(point.x), snap(point.y));
}

PhysVec turned_about(PhysVec center, PhysVec point, float radians)
{
    PhysVec turn = phys_direction(radians);
    PhysVec arm = phys_sub(point, center);
    return snapped(phys_add_scaled(phys_add_scaled(center, arm, turn.x), phys_perp(arm), turn.y));
}

typedef struct Points {
    Node list;
    PhysVec *items; /* owned */
    size_t count;
    size_t first_listed; /* 1 if the first of them is not in the list */
} Points;

/* There are at least two, though after a fault they are zeros. `start` may be NULL. */
static Points read_points(const Node *node, const PhysVec *start)
{
    Points points = {node_member(node, "points"), .first_listed = start != NULL};
    size_t listed = node_array_size(&points.list, MAX_ELEMENTS);
    points.count = listed + points.first_listed;
    if (points.count < 2) {
        node_fail(&points.list,
                  start != NULL ? "expected a point" : "expected at least two points");
        points.count = 2;
    }
    points.items = must_allocate(points.count, sizeof(PhysVec));
    points.items[0] = start != NULL ? *start : phys_vec(0, 0);
    for (size_t i = 0; i < listed; i++) {
        Node point = node_item(&points.list, i);
        points.items[i + points.first_listed] =
            node_point(&point, -MAX_TABLE_PIXELS, 2 * MAX_TABLE_PIXELS);
    }
    return points;
}

/* At an end it is the direction of that stretch, and elsewhere halfway between its two. */
static PhysVec direction_at(const Points *points, size_t index)
{
    PhysVec at = points->items[index];
    PhysVec in = phys_normalize(phys_sub(at, points->items[index - (index > 0)]));
    PhysVec out = phys_normalize(phys_sub(points->items[index + (index + 1 < points->count)], at));
    return phys_normalize(phys_add(in, out));
}

/* The cubic Hermite curve from the point before `end` to that one. */
static PhysVec curve_point(const Points *points, size_t end, float t)
{
    PhysVec from = points->items[end - 1];
    PhysVec span = phys_sub(points->items[end], from);
    float length = phys_length(span);
    PhysVec at = phys_add_scaled(from, span, t * t * (3 - 2 * t));
    at = phys_add_scaled(at, direction_at(points, end - 1), length * t * (1 - t) * (1 - t));
    return snapped(phys_add_scaled(at, direction_at(points, end), length * t * t * (t - 1)));
}

static void add_pieces(Draft *draft, const Points *points, bool is_smooth, Element piece)
{
    piece.b = points->items[0];
    for (size_t end = 1; end < points->count && !points->list.document->failed; end++) {
        Node point = node_item(&points->list, end - points->first_listed);
        float length = phys_length(phys_sub(points->items[end], points->items[end - 1]));
        int32_t count = is_smooth ? 1 + (int32_t)(length / piece_length) : 1;
        for (int32_t i = 1; i <= count; i++) {
            piece.a = piece.b;
            piece.b =
                i < count ? curve_point(points, end, (float)i / (float)count) : points->items[end];
            draft_add(draft, &point, piece);
        }
    }
}

void path_add_chain(Draft *draft, const Node *node, Element piece)
{
    Points points = read_points(node, NULL);
    add_pieces(draft, &points, node_flag(node, "smooth"), piece);
    free(points.items);
}

void path_add_arc(Draft *draft, const Node *node, Element piece)
{
    PhysVec center = piece.a;
    float reach = node_number_or(node, "reach", 2, MAX_TABLE_PIXELS, 2);
    float start = DEGREE * node_number_or(node, "start", -360, 720, 0);
    float sweep = DEGREE * node_number_or(node, "end", -360, 720, 0) - start;
    /* A joint every 5 degrees, or every 4 pixels on a tight curve. */
    float stride = clampf(4 / reach, 5 * DEGREE, 1);
    int32_t pieces = 1 + (int32_t)((sweep < 0 ? -sweep : sweep) / stride);
    for (int32_t i = 0; i <= pieces; i++) {
        piece.a = piece.b;
        piece.b = turned_about(center, phys_vec(center.x + reach, center.y),
                               start + sweep * (float)i / (float)pieces);
        if (i > 0) {
            draft_add(draft, node, piece);
        }
    }
}

static void add_with_track(Draft *draft, const Node *node, Element *entrance, const Points *points)
{
    entrance->a = points->items[0];
    entrance->b = snapped(phys_add_scaled(entrance->a, direction_at(points, 0), 16));
    entrance->length = node_number_or(node, "exit_speed", 30, 5000, 120);
    draft_add(draft, node, *entrance);
    add_pieces(draft, points, true, (Element){ELEMENT_TRACK, NO_SEAT, .color = entrance->color});
}

/* A funnel whose sides meet in a point behind it, so that no ball gets in or rests there. Its
 * corners are across and along the ramp, in ball radii. */
static void add_mouth(Draft *draft, const Node *node, const Element *ramp)
{
    static const PhysVec corners[] = {
        {-3, -2.6f}, {-2.2f, 1.6f}, {0, 4.6f}, {2.2f, 1.6f}, {3, -2.6f}};
    PhysVec along = phys_scale(element_direction(ramp), draft->spec.ball_radius);
    Element wall = {ELEMENT_WALL, NO_SEAT, .radius = 1.5f, .restitution = 0.3f,
                    .color = ramp->color};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        wall.a = wall.b;
        wall.b = snapped(phys_add_scaled(phys_add_scaled(ramp->a, along, corners[i].y),
                                         phys_perp(along), corners[i].x));
        if (i > 0) {
            draft_add(draft, node, wall);
        }
    }
}

void path_add_ramp(Draft *draft, const Node *node, Element ramp)
{
    Points points = read_points(node, NULL);
    ramp.radius = draft->spec.ball_radius;
    add_with_track(draft, node, &ramp, &points);
    add_mouth(draft, node, &ramp);
    free(points.items);
}

void path_add_saucer(Draft *draft, const Node *node, Element saucer)
{
    bool has_track = node_member(node, "points").json != NULL;
    if (has_track == (node_member(node, "to").json != NULL)) {
        node_fail(node, "a saucer needs either \"to\" or \"points\", for where it sends the ball");
    } else if (has_track) {
        Points points = read_points(node, &saucer.a);
        add_with_track(draft, node, &saucer, &points);
        free(points.items);
    } else {
        draft_add(draft, node, saucer);
    }
}
