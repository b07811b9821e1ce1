#include "pairs.h"

/* Appends an event. NULL if the step's list is full. */
static PhysEvent *add_event(PhysWorld *world, PhysEventKind kind, const Pair *pair)
{
    if (world->event_count == world->max_events) {
        world->overflowed = true;
        return NULL;
    }
    PhysEvent *event = &world->events[world->event_count++];
    *event = (PhysEvent){
        .kind = kind, .ball_entity = pair->ball_entity, .other_entity = pair->other_entity};
    return event;
}

static void report_begin(PhysWorld *world, Pair *pair, const Touch *touch)
{
    PhysEvent *event =
        add_event(world, pair->flags & PAIR_SENSOR ? PHYS_SENSOR_BEGIN : PHYS_CONTACT_BEGIN, pair);
    if (event == NULL) {
        return;
    }
    pair->flags |= PAIR_BEGUN;
    event->ball.value = world->bodies[pair->ball].id;
    if (ref_is_body(pair->other)) {
        event->other_body.value = world->bodies[ref_slot(pair->other)].id;
    } else {
        event->other_static.index = pair->other;
    }
    event->time = touch->time;
    event->impulse = touch->impulse;
    event->normal = touch->normal;
    event->point = touch->point;
}

/* Reports the end event of a pair whose begin was reported, if the list has space. */
static void report_end(PhysWorld *world, Pair *pair)
{
    PhysEventKind kind = pair->flags & PAIR_SENSOR ? PHYS_SENSOR_END : PHYS_CONTACT_END;
    if ((pair->flags & PAIR_BEGUN) && add_event(world, kind, pair) != NULL) {
        pair->flags &= ~(uint32_t)PAIR_BEGUN;
    }
}

static void link_pair(PhysWorld *world, uint32_t index)
{
    Motion *ball = &world->motions[world_pairs(world)[index].ball];
    world->pair_links[index].next = ball->first_pair;
    ball->first_pair = (uint16_t)index;
}

void phys_pairs_open(PhysWorld *world)
{
    Pair *pairs = world_pairs(world);
    for (uint32_t i = 0; i < world->header->pair_count; i++) {
        world->pair_links[i].renewed = false;
        if (pairs[i].flags & PAIR_BROKEN) {
            report_end(world, &pairs[i]);
        } else {
            link_pair(world, i);
        }
    }
}

void phys_pairs_close(PhysWorld *world)
{
    Pair *pairs = world_pairs(world);
    uint16_t kept = 0;
    for (uint32_t i = 0; i < world->header->pair_count; i++) {
        bool renewed = world->pair_links[i].renewed;
        if (!renewed) {
            pairs[i].flags |= PAIR_BROKEN;
            report_end(world, &pairs[i]);
        }
        if (renewed || (pairs[i].flags & PAIR_BEGUN)) {
            pairs[kept++] = pairs[i];
        }
    }
    world->header->pair_count = kept;
}

Pair *phys_pair_find(const PhysWorld *world, uint32_t ball, Ref other)
{
    Pair *pairs = world_pairs(world);
    for (uint32_t i = world->motions[ball].first_pair; i != NO_PAIR;
         i = world->pair_links[i].next) {
        if (pairs[i].other == other) {
            return &pairs[i];
        }
    }
    return NULL;
}

static Pair *add_pair(PhysWorld *world, uint32_t ball, Ref other)
{
    if (world->header->pair_count == world->max_pairs) {
        world->overflowed = true;
        return NULL;
    }
    const PhysSurface *surface = world_surface(world, other);
    uint32_t index = world->header->pair_count++;
    Pair *pair = &world_pairs(world)[index];
    *pair = (Pair){
        .ball = (uint16_t)ball,
        .other = other,
        .flags = surface->flags & PHYS_SENSOR ? PAIR_SENSOR : 0,
        .ball_entity = world->bodies[ball].surface.entity,
        .other_entity = surface->entity,
    };
    link_pair(world, index);
    return pair;
}

Pair *phys_pair_touch(PhysWorld *world, uint32_t ball, Ref other, const Touch *touch)
{
    Pair *pair = phys_pair_find(world, ball, other);
    if (pair == NULL) {
        pair = add_pair(world, ball, other);
    }
    if (pair == NULL) {
        return NULL;
    }
    world->pair_links[pair - world_pairs(world)].renewed = true;
    if (!(pair->flags & PAIR_BEGUN) && pair_is_reported(world, ball, other)) {
        report_begin(world, pair, touch);
    }
    return pair;
}

void phys_pair_part(PhysWorld *world, uint32_t ball, Ref other)
{
    Pair *pair = phys_pair_find(world, ball, other);
    if (pair != NULL) {
        world->pair_links[pair - world_pairs(world)].renewed = false;
        report_end(world, pair);
    }
}

void phys_pairs_break_body(PhysWorld *world, uint32_t slot)
{
    Pair *pairs = world_pairs(world);
    for (uint32_t i = 0; i < world->header->pair_count; i++) {
        if (pairs[i].ball == slot || pairs[i].other == body_ref(slot)) {
            pairs[i].flags |= PAIR_BROKEN;
        }
    }
}
