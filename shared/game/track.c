#include "game/track.h"

#include "base/scalar.h"

/* In pixels. */
static const float longest_climb = 80;
static const float descent = 24;
static const float shortest_track = 40;

const char *track_attach(Table *table, uint32_t index)
{
    Element *entrance = &table->spec.elements[index];
    const Element *end = table->spec.elements + table->spec.element_count;
    entrance->first_piece = (uint16_t)(index + 1);
    PhysVec at = entrance->a;
    for (Element *piece = entrance + 1; piece < end && piece->kind == ELEMENT_TRACK; piece++) {
        if (piece->a.x != at.x || piece->a.y != at.y) {
            return "its track has a gap";
        }
        piece->run = entrance->run;
        entrance->run += phys_length(phys_sub(piece->b, piece->a));
        entrance->piece_count++;
        at = piece->b;
    }
    bool needs_one = entrance->kind == ELEMENT_RAMP || entrance->piece_count > 0;
    return needs_one && !(entrance->run >= shortest_track) ? "its track must be at least 40 long"
                                                           : NULL;
}

const char *track_check_exit(const Table *table, const Element *entrance)
{
    const TableSpec *spec = &table->spec;
    PhysVec exit = track_point(table, entrance, entrance->run).position;
    if (!is_within(exit.x, 0, spec->size.x) || !is_within(exit.y, 0, spec->size.y)) {
        return "it has no way down: its track ends outside the table";
    }
    if (table_clearance(table, exit) < spec->ball_radius) {
        return "it has no way down: its track ends on a solid part, with no room for the ball";
    }
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        const Element *other = &spec->elements[table->lamps[i]];
        if (other->piece_count > 0 && element_distance(other, exit) < spec->ball_radius) {
            return "it has no way down: its track ends at the start of a track";
        }
    }
    return NULL;
}

TrackPoint track_point(const Table *table, const Element *entrance, float along)
{
    const Element *pieces = &table->spec.elements[entrance->first_piece];
    uint32_t low = 0;
    for (uint32_t high = entrance->piece_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(pieces[middle].run <= along ? &low : &high) = middle;
    }
    PhysVec direction = element_direction(&pieces[low]);
    return (TrackPoint){phys_add_scaled(pieces[low].a, direction,
                                        clampf(along, 0, entrance->run) - pieces[low].run),
                        direction};
}

float track_climb(const Element *entrance)
{
    return clampf(entrance->run / 3, 1, entrance->kind == ELEMENT_RAMP ? longest_climb : descent);
}

float track_height(const Element *entrance, float along)
{
    float falling = clampf((entrance->run - along) / descent, 0, 1);
    return clampf(along / track_climb(entrance), 0, falling);
}
