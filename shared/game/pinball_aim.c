#include "game/pinball_aim.h"

#include "game/flipper.h"
#include "game/pinball_common.h"

static const float last_place = 0.93f;

/* Below 0 if the flipper cannot send a ball along the arrow. */
static float place_for_arrow(const Table *table, const Element *flipper, const Element *arrow)
{
    PhysVec way = phys_sub(arrow->b, flipper->b);
    float seconds = phys_length(way) / flipper->speed;
    float drop = table->spec.tuning[GRAVITY] * seconds * seconds / 2;
    float place = phys_dot(phys_normalize(way), element_direction(arrow)) > 0.94f
                      ? flipper_place_for(table, flipper, phys_vec(arrow->b.x, arrow->b.y - drop))
                      : -1;
    return place <= last_place ? place : -1;
}

float pinball_choose_place(const Table *table, const Element *flipper, uint32_t lit_shots,
                           float ball_place, uint32_t choice)
{
    for (int needs_light = 1; needs_light >= 0; needs_light--) {
        for (uint32_t i = 0; i < table->arrow_count; i++) {
            const Element *arrow =
                &table->spec.elements[table->arrows[(choice + i) % table->arrow_count]];
            float place = !needs_light || (arrow->shots & lit_shots) != 0
                              ? place_for_arrow(table, flipper, arrow)
                              : -1;
            if (place >= 0 && place > ball_place - 0.1f) {
                return place;
            }
        }
    }
    return 0.6f;
}

bool pinball_is_in_reach(const Element *flipper, PhysVec position, PhysVec velocity, float *place)
{
    float length = phys_length(phys_sub(flipper->b, flipper->a));
    PhysVec speed = flipper_frame(flipper, velocity);
    PhysVec at = phys_add_scaled(flipper_frame(flipper, phys_sub(position, flipper->a)), speed,
                                 0.6f * TICK_SECONDS);
    *place = at.x / length;
    return is_within(*place, 0, 1.15f) && speed.y < 200 &&
           is_within(at.y, -flipper->radius, flipper->radius + 0.3f * length);
}
