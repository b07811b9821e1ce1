#include "game/carry.h"

#include "game/chance.h"
#include "game/track.h"

enum { HOLD_TICKS = 50, ESCAPE_TICKS = 12 };

/* In pixels a second. On the level part of a track a ball tends to the first. */
static const float cruise_speed = 480;
static const float least_speed = 30;

const Element *ball_carrier(const World *world, uint32_t ball)
{
    const TableSpec *spec = &world->table->spec;
    uint32_t index = world->balls[ball].carrier - 1U;
    const Element *part = index < spec->element_count ? &spec->elements[index] : NULL;
    return part != NULL && (part->kind == ELEMENT_RAMP || part->kind == ELEMENT_SAUCER) ? part
                                                                                        : NULL;
}

float ball_height(const World *world, uint32_t ball)
{
    const Element *carrier = ball_carrier(world, ball);
    return carrier != NULL ? track_height(carrier, world->balls[ball].along) : 0;
}

/* The velocity with which a ball met a sensor that points somewhere. It may have bounced in the
 * same step, so this is whichever of its two velocities is more that way. */
static PhysVec hit_entry_velocity(const World *world, const Hit *hit)
{
    PhysVec after = ball_state(world, hit->ball).velocity;
    PhysVec way = element_direction(hit->element);
    return phys_dot(after, way) > phys_dot(hit->velocity_before, way) ? after
                                                                      : hit->velocity_before;
}

static void put_ball(World *world, uint32_t index, PhysVec position, PhysVec velocity)
{
    phys_body_set_position(world->physics, world->balls[index].body, position);
    ball_set_velocity(world, index, velocity);
}

static void put_on_track(World *world, uint32_t index, const Element *carrier)
{
    const Ball *ball = &world->balls[index];
    TrackPoint point = track_point(world->table, carrier, ball->along);
    put_ball(world, index, point.position, phys_scale(point.direction, ball->speed));
}

bool carry_take(World *world, const Hit *hit, Events *events)
{
    Ball *ball = &world->balls[hit->ball];
    bool is_ramp = hit->element->kind == ELEMENT_RAMP;
    float speed = phys_dot(hit_entry_velocity(world, hit), element_direction(hit->element));
    if (is_ramp ? speed < least_speed : ball->carry_ticks > 0) {
        return false;
    }
    ball->carrier = (uint16_t)(hit->element_index + 1);
    ball->carry_ticks = 0;
    ball->speed = is_ramp ? speed : 0;
    ball->along = ball->speed * hit->seconds_left;
    ball_ignore(world, hit->ball, UINT16_MAX);
    if (is_ramp) {
        events_add(events, hit_event(EVENT_LIFT, NO_SEAT, hit));
    }
    return true;
}

/* An exact exit would send every ball the same way. */
static void release(World *world, uint32_t index, PhysVec velocity)
{
    velocity =
        phys_add_scaled(velocity, phys_perp(velocity), ball_chance(world, index, 0, -0.06f, 0.06f));
    ball_set_velocity(world, index,
                      phys_scale(velocity, ball_chance(world, index, 1, 0.92f, 1.08f)));
    Ball *ball = &world->balls[index];
    ball->carrier = 0;
    ball->carry_ticks = ESCAPE_TICKS;
    ball->along = ball->speed = 0;
    ball_ignore(world, index, 0);
}

static void hold_in_saucer(World *world, const Hit *hit, Events *events)
{
    const Element *saucer = hit->element;
    Ball *ball = &world->balls[hit->ball];
    put_ball(world, hit->ball, saucer->a, phys_vec(0, 0));
    if (ball->carry_ticks < HOLD_TICKS) {
        return;
    }
    events_add(events, hit_event(EVENT_KICK, NO_SEAT, hit));
    if (saucer->piece_count > 0) {
        ball->speed = clampf(saucer->speed, least_speed, saucer->speed);
        return;
    }
    release(world, hit->ball, phys_scale(element_direction(saucer), saucer->speed));
}

/* The climb takes just the energy of a ball at the ramp's `speed`. Near its end a track brings the
 * ball to the speed at which it leaves. */
static float next_speed(const Element *carrier, const Ball *ball)
{
    float climb = track_climb(carrier);
    if (carrier->kind == ELEMENT_RAMP && ball->along < climb) {
        float pull = clampf(carrier->speed * carrier->speed / (2 * climb), 300, 1e5f);
        return clampf(ball->speed - pull * TICK_SECONDS, -5000, 5000);
    }
    float leaving = clampf(carrier->length, least_speed, 5000);
    float most = leaving + 5 * clampf(carrier->run - ball->along, 0, 1000);
    float eased = ball->speed + 0.06f * (clampf(leaving, cruise_speed, 5000) - ball->speed);
    return clampf(eased, least_speed, most);
}

bool carry_step(World *world, uint32_t index, Hit *hit, Events *events)
{
    Ball *ball = &world->balls[index];
    const Element *carrier = ball_carrier(world, index);
    if (carrier == NULL) {
        ball->carry_ticks = (uint16_t)(ball->carry_ticks - (ball->carry_ticks > 0));
        return false;
    }
    *hit = (Hit){index, carrier, ball->carrier - 1U, carrier->a};
    ball->carry_ticks = (uint16_t)min_int(ball->carry_ticks + 1, UINT16_MAX);
    if (carrier->kind == ELEMENT_SAUCER && (ball->speed == 0 || carrier->piece_count == 0)) {
        hold_in_saucer(world, hit, events);
        return false;
    }
    bool was_climbing = ball->along < track_climb(carrier) || ball->carry_ticks == 1;
    if (ball->carry_ticks > 1) {
        ball->speed = next_speed(carrier, ball);
        ball->along += ball->speed * TICK_SECONDS;
    }
    put_on_track(world, index, carrier);
    hit->center = ball_state(world, index).position;
    bool is_made =
        carrier->kind == ELEMENT_RAMP && was_climbing && ball->along >= track_climb(carrier);
    if (ball->along < 0 || ball->along >= carrier->run) {
        release(world, index, ball_state(world, index).velocity);
    }
    return is_made;
}
