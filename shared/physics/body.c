/* Creating, changing and removing bodies. Every change is made to a copy, which replaces the body
 * only if it passes the checks that a received snapshot must pass. */
#include "check.h"
#include "pairs.h"

PhysBodyDef phys_body_def(void)
{
    return (PhysBodyDef){
        .type = PHYS_DYNAMIC,
        .shape = phys_circle(phys_vec(0, 0), 0.25f),
        .mass = 1,
    };
}

static uint32_t slot_of(PhysBodyId id)
{
    return id.value % PHYS_MAX_BODIES;
}

static bool is_live(const PhysWorld *world, PhysBodyId id)
{
    return id.value != 0 && slot_of(id) < world->header->slot_count &&
           world->bodies[slot_of(id)].id == id.value;
}

/* The pairs follow the last slot, so they move with it. */
static void set_slot_count(PhysWorld *world, uint32_t count)
{
    memmove(world->bodies + count, world_pairs(world), world->header->pair_count * sizeof(Pair));
    world->header->slot_count = (uint16_t)count;
}

static PhysError make_body(const PhysWorld *world, const PhysBodyDef *def, Body *body)
{
    Check check = {&world->tolerance, PHYS_OK};
    check_that(&check, (uint32_t)def->type <= PHYS_STATIC, PHYS_ERROR_UNSUPPORTED);
    phys_check_shape(&check, &def->shape);
    if (def->type == PHYS_DYNAMIC) {
        check_range(&check, def->mass, MIN_MASS, MAX_MASS);
    }
    if (check.error != PHYS_OK) {
        return check.error;
    }
    *body = (Body){
        .type = (uint8_t)def->type,
        .position = def->position,
        .previous_position = def->position,
        .velocity = def->velocity,
        .angle = def->angle,
        .previous_angle = def->angle,
        .angular_velocity = def->angular_velocity,
        .inverse_mass = def->type == PHYS_DYNAMIC ? 1 / def->mass : 0,
        .shape = phys_round_box(&def->shape),
        .surface = def->surface,
    };
    phys_check_body(&check, body);
    return check.error;
}

PhysError phys_body_create(PhysWorld *world, const PhysBodyDef *def, PhysBodyId *id)
{
    Body body;
    PhysError error = make_body(world, def, &body);
    if (error != PHYS_OK) {
        return error;
    }
    Header *header = world->header;
    uint32_t slot = 0;
    while (slot < header->slot_count && world->bodies[slot].type != 0) {
        slot++;
    }
    if (slot == world->max_bodies) {
        return PHYS_ERROR_WORLD_FULL;
    }
    if (slot == header->slot_count) {
        set_slot_count(world, slot + 1);
    }
    body.id = header->next_serial << SLOT_BITS | slot;
    header->next_serial = header->next_serial % MAX_SERIAL + 1;
    world->bodies[slot] = body;
    id->value = body.id;
    return PHYS_OK;
}

PhysError phys_body_remove(PhysWorld *world, PhysBodyId id)
{
    if (!is_live(world, id)) {
        return PHYS_ERROR_STALE_ID;
    }
    phys_pairs_break_body(world, slot_of(id));
    world->bodies[slot_of(id)] = (Body){0};
    uint32_t count = world->header->slot_count;
    while (count > 0 && world->bodies[count - 1].type == 0) {
        count--;
    }
    set_slot_count(world, count);
    return PHYS_OK;
}

PhysError phys_body_get(const PhysWorld *world, PhysBodyId id, PhysBodyState *state)
{
    if (!is_live(world, id)) {
        return PHYS_ERROR_STALE_ID;
    }
    const Body *body = &world->bodies[slot_of(id)];
    *state = (PhysBodyState){
        .type = (PhysBodyType)body->type,
        .position = body->position,
        .previous_position = body->previous_position,
        .velocity = body->velocity,
        .angle = body->angle,
        .previous_angle = body->previous_angle,
        .angular_velocity = body->angular_velocity,
        .radius = body->shape.radius,
        .mass = body->type == PHYS_DYNAMIC ? 1 / body->inverse_mass : 0,
        .surface = body->surface,
    };
    return PHYS_OK;
}

uint32_t phys_world_bodies(const PhysWorld *world, PhysBodyId *ids, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        if (world->bodies[slot].type != 0 && count++ < capacity) {
            ids[count - 1].value = world->bodies[slot].id;
        }
    }
    return count;
}

/* A copy of a body, to change. For a stale id it is zeros, which commit_body refuses. */
static Body copy_body(const PhysWorld *world, PhysBodyId id)
{
    return is_live(world, id) ? world->bodies[slot_of(id)] : (Body){0};
}

static PhysError commit_body(PhysWorld *world, const Body *changed)
{
    Check check = {&world->tolerance, changed->id != 0 ? PHYS_OK : PHYS_ERROR_STALE_ID};
    phys_check_body(&check, changed);
    if (check.error == PHYS_OK) {
        world->bodies[slot_of((PhysBodyId){changed->id})] = *changed;
    }
    return check.error;
}

PhysError phys_body_set_position(PhysWorld *world, PhysBodyId id, PhysVec position)
{
    Body body = copy_body(world, id);
    body.position = body.previous_position = position;
    body.rest_ticks = body.escape_ticks = 0;
    return commit_body(world, &body);
}

PhysError phys_body_set_angle(PhysWorld *world, PhysBodyId id, float angle)
{
    Body body = copy_body(world, id);
    body.angle = body.previous_angle = angle;
    return commit_body(world, &body);
}

PhysError phys_body_set_velocity(PhysWorld *world, PhysBodyId id, PhysVec velocity)
{
    Body body = copy_body(world, id);
    body.velocity = velocity;
    body.escape_ticks = 0;
    return commit_body(world, &body);
}

PhysError phys_body_set_angular_velocity(PhysWorld *world, PhysBodyId id, float angular_velocity)
{
    Body body = copy_body(world, id);
    body.angular_velocity = angular_velocity;
    return commit_body(world, &body);
}

PhysError phys_body_set_surface(PhysWorld *world, PhysBodyId id, const PhysSurface *surface)
{
    Body body = copy_body(world, id);
    bool same_events =
        body.surface.flags == surface->flags && body.surface.entity == surface->entity;
    body.surface = *surface;
    PhysError error = commit_body(world, &body);
    if (error == PHYS_OK && !same_events) {
        phys_pairs_break_body(world, slot_of(id));
    }
    return error;
}

PhysError phys_body_apply_impulse(PhysWorld *world, PhysBodyId id, PhysVec impulse)
{
    Body body = copy_body(world, id);
    if (body.id != 0 && body.type != PHYS_DYNAMIC) {
        return PHYS_ERROR_UNSUPPORTED;
    }
    return phys_body_set_velocity(world, id,
                                  phys_add_scaled(body.velocity, impulse, body.inverse_mass));
}
