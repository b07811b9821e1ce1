#include "game/hits.h"

#include "game/lamp.h"

/* The least impulse that makes a bounce event. A ball has a mass of 1, so this is a change of speed
 * in pixels a second. */
static const float least_bounce = 40;

static void age_ball(World *world, uint32_t index)
{
    Ball *ball = &world->balls[index];
    PhysVec at = ball_state(world, index).position;
    if (phys_length(phys_sub(at, ball->anchor)) > 2 * world->table->spec.ball_radius) {
        ball->anchor = at;
        ball->still_ticks = 0;
    }
    ball->still_ticks = (uint16_t)min_int(ball->still_ticks + 1, UINT16_MAX);
    ball->idle_ticks = (uint16_t)min_int(ball->idle_ticks + 1, UINT16_MAX);
}

Hits balls_step(World *world)
{
    Hits hits = {.world = world};
    uint32_t count = world->table->spec.mode->max_balls;
    for (uint32_t i = 0; i < count; i++) {
        PhysBodyState state = ball_state(world, i);
        hits.positions[i] = state.position;
        hits.velocities[i] = state.velocity;
        hits.bodies[i] = world->balls[i].body;
    }
    phys_world_step(world->physics, TICK_SECONDS);
    hits.events = phys_world_events(world->physics);
    for (uint32_t i = 0; i < count && world->match->phase == PHASE_PLAY; i++) {
        if (ball_in_play(world, i)) {
            age_ball(world, i);
        }
    }
    return hits;
}

bool hits_next(Hits *hits, Hit *hit)
{
    const World *world = hits->world;
    const TableSpec *spec = &world->table->spec;
    while (hits->next < hits->events.count && world->match->phase == PHASE_PLAY) {
        const PhysEvent *event = &hits->events.items[hits->next++];
        uint32_t ball = event->ball_entity - BALL_ENTITY;
        bool is_contact = event->kind == PHYS_CONTACT_BEGIN;
        if ((!is_contact && event->kind != PHYS_SENSOR_BEGIN) ||
            event->other_entity >= spec->element_count || ball >= spec->mode->max_balls ||
            !ball_in_play(world, ball) || world->balls[ball].carrier != 0 ||
            world->balls[ball].body.value != hits->bodies[ball].value) {
            continue;
        }
        *hit = (Hit){
            .ball = ball,
            .element = &spec->elements[event->other_entity],
            .element_index = event->other_entity,
            .center = is_contact ? phys_add_scaled(event->point, event->normal, spec->ball_radius)
                                 : ball_state(world, ball).position,
            .normal = event->normal,
            .impulse = event->impulse,
            .velocity_before = hits->velocities[ball],
            .seconds_left = TICK_SECONDS - event->time,
        };
        return true;
    }
    return false;
}

Event hit_event(EventKind kind, uint32_t seat, const Hit *hit)
{
    return (Event){kind, seat, hit->center, hit->element_index, hit->ball, hit->impulse};
}

void hit_show(World *world, const Hit *hit, uint32_t points, Events *events)
{
    lamp_flash(world, hit->element);
    if (element_is(hit->element, TRAIT_LAMP)) {
        Event strike = hit_event(EVENT_STRIKE, NO_SEAT, hit);
        strike.points = points;
        events_add(events, strike);
    } else if (hit->impulse >= least_bounce) {
        events_add(events, hit_event(EVENT_BOUNCE, NO_SEAT, hit));
    }
}
