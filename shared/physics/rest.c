#include "rest.h"

enum { ESCAPE_TICKS = 40, MAX_ESCAPE_TRIES = 4 };

/* The speed of an escape, upwards and sideways, as a multiple of `rest_drift`: enough to clear a
 * peg from its equator. */
static const float escape_boost = 1.5f;
/* On an apex with more friction than this, a ball's rest is real and is left alone. */
static const float most_apex_friction = 0.35f;
/* Cosines: normals over 60 degrees apart make a wedge, and one within 8 of upright makes a floor.
 */
static const float wedge_spread = 0.5f;
static const float floor_tilt = 0.99f;

static PhysVec up_for(const Motion *ball)
{
    return phys_normalize(phys_scale(ball->gravity, -1));
}

static bool is_type(const PhysWorld *world, Ref ref, PhysBodyType type)
{
    return ref_is_body(ref) && world->motions[ref_slot(ref)].type == type;
}

static bool is_still(const PhysWorld *world, const Motion *ball)
{
    float rest_speed = world->header->settings.rest_speed;
    return phys_dot(ball->velocity, ball->velocity) < rest_speed * rest_speed;
}

/* Counts one more tick of rest. True once there have been enough. */
static bool has_rested(PhysWorld *world, uint32_t ball)
{
    uint32_t ticks = world->motions[ball].rest_ticks + 1U;
    bool enough = ticks >= world->header->settings.rest_steps;
    world->bodies[ball].rest_ticks = enough ? 0 : (uint8_t)ticks;
    return enough;
}

/* `normal` points from the support towards the ball. With a second contact it is no apex, and a
 * drift would keep a pile from settling. */
static void watch_apex(PhysWorld *world, uint32_t ball, Ref support, PhysVec normal)
{
    Motion *motion = &world->motions[ball];
    if (motion->contact_count != 1 || !is_still(world, motion) ||
        phys_dot(normal, motion->gravity) >= 0 || !has_rested(world, ball)) {
        return;
    }
    const PhysSettings *settings = &world->header->settings;
    float side = phys_coin(settings->seed, world->bodies[ball].id, support);
    motion->velocity =
        phys_add_scaled(motion->velocity, phys_perp(normal), side * settings->rest_drift);
}

static void watch_apexes(PhysWorld *world, const Contact *contact)
{
    if (!contact->near.on_corner || contact->friction > most_apex_friction ||
        contact->normal_impulse == 0 || is_type(world, contact->other, PHYS_KINEMATIC)) {
        return;
    }
    watch_apex(world, contact->ball, contact->other, contact->near.normal);
    if (is_type(world, contact->other, PHYS_DYNAMIC)) {
        watch_apex(world, ref_slot(contact->other), body_ref(contact->ball),
                   phys_scale(contact->near.normal, -1));
    }
}

static bool is_peg(const PhysWorld *world, const Contact *contact)
{
    return ref_is_fixed(world, contact->other) && contact->near.on_corner;
}

/* Two balls can jam between two pegs. Each then has one peg and the other ball. */
static bool is_arch(const PhysWorld *world, const Contact *contacts, uint32_t count)
{
    return count == 2 && ref_is_ball(world, contacts[0].other) && is_peg(world, &contacts[1]);
}

/* Whether a ball is held by fixed things or in an arch, by two opposed contacts and by no floor. */
static bool is_wedge(const PhysWorld *world, const Contact *contacts, uint32_t count, PhysVec up)
{
    bool opposed = false;
    for (uint32_t i = 0; i < count; i++) {
        const Nearest *near = &contacts[i].near;
        bool holds = ref_is_fixed(world, contacts[i].other) || is_arch(world, contacts, count);
        if (!holds || (!near->on_corner && phys_dot(near->normal, up) > floor_tilt)) {
            return false;
        }
        for (uint32_t j = 0; j < i; j++) {
            opposed |= phys_dot(near->normal, contacts[j].near.normal) < wedge_spread;
        }
    }
    return opposed;
}

static void watch_wedge(PhysWorld *world, const Contact *contacts, uint32_t count)
{
    uint32_t ball = contacts->ball;
    const Motion *motion = &world->motions[ball];
    Body *body = &world->bodies[ball];
    /* No drift frees a ball from a deep V, so the number of tries is limited. */
    if (count < 2 || count != motion->contact_count || body->escape_ticks > 0 ||
        body->escape_tries >= MAX_ESCAPE_TRIES || !is_still(world, motion) ||
        is_zero(motion->gravity) || !is_wedge(world, contacts, count, up_for(motion)) ||
        !has_rested(world, ball)) {
        return;
    }
    if (body->escape_tries == 0) {
        body->wedge_position = motion->position;
    }
    body->escape_tries++;
    body->escape_ticks = ESCAPE_TICKS;
}

void phys_rest_watch(PhysWorld *world)
{
    if (world->header->settings.rest_drift == 0) {
        return;
    }
    const Contact *contacts = world->contacts;
    uint32_t first = 0;
    for (uint32_t i = 0; i < world->contact_count; i++) {
        watch_apexes(world, &contacts[i]);
        /* One ball's contacts are adjacent in the list. */
        if (i + 1 == world->contact_count || contacts[i + 1].ball != contacts[i].ball) {
            watch_wedge(world, &contacts[first], i + 1 - first);
            first = i + 1;
        }
    }
}

void phys_rest_escape(PhysWorld *world, uint32_t ball)
{
    const PhysSettings *settings = &world->header->settings;
    Motion *motion = &world->motions[ball];
    Body *body = &world->bodies[ball];
    float speed = settings->rest_drift * escape_boost;
    float climb = speed * ESCAPE_TICKS * world->dt;
    if (phys_length(phys_sub(body->position, body->wedge_position)) >
        2 * (climb + motion->radius)) {
        body->escape_tries = body->escape_ticks = 0;
        body->wedge_position = phys_vec(0, 0);
    }
    /* A ball that is faster than its drift has been hit, which ends the escape. */
    if (body->escape_ticks == 0 || phys_length(body->velocity) > 2 * speed) {
        body->escape_ticks = 0;
        return;
    }
    body->escape_ticks--;
    float side = phys_coin(settings->seed, body->id, 0) * (body->escape_tries % 2 ? 1.0f : -1.0f);
    PhysVec up = up_for(motion);
    motion->velocity = phys_scale(phys_add_scaled(up, phys_perp(up), side), speed);
}
