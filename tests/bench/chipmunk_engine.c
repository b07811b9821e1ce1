#include "base/memory.h"
#include "tests/bench/engine.h"

#include <chipmunk/chipmunk.h>

/* Chipmunk has no continuous collision. A ball here reaches 46 units/s, and four is the fewest
 * substeps in which that is less than its radius, so that it cannot cross a wall. */
enum { SUBSTEPS = 4 };

enum { TREE, SPATIAL_HASH };
static const char *const variants[] = {[TREE] = "tree", [SPATIAL_HASH] = "spatial hash", NULL};

typedef struct Chipmunk {
    cpSpace *space;
    cpBody *balls[PHYS_MAX_BODIES];
    uint32_t ball_count;
    cpShape **shapes;
    uint32_t shape_count;
} Chipmunk;

static cpVect to_cp(PhysVec v)
{
    return cpv((double)v.x, (double)v.y);
}

/* Chipmunk multiplies the two sides' coefficients. */
static void add_shape(Chipmunk *self, cpShape *shape)
{
    cpShapeSetElasticity(shape, sqrt((double)FIELD_RESTITUTION));
    cpShapeSetFriction(shape, sqrt((double)FIELD_FRICTION));
    self->shapes[self->shape_count++] = cpSpaceAddShape(self->space, shape);
}

static cpShape *obstacle_shape(cpBody *ground, const FieldScene *scene, Obstacle obstacle)
{
    if (scene->has_pegs) {
        return cpCircleShapeNew(ground, (double)FIELD_RADIUS, to_cp(obstacle.center));
    }
    cpVect half = to_cp(phys_vec(FIELD_BOX_HALF_WIDTH, FIELD_BOX_HALF_HEIGHT));
    cpVect corners[] = {{half.x, -half.y}, half, {-half.x, half.y}, {-half.x, -half.y}};
    return cpPolyShapeNew(ground, 4, corners,
                          cpTransformRigid(to_cp(obstacle.center), (double)obstacle.angle), 0);
}

static void *open_chipmunk(const FieldScene *scene, int variant)
{
    Chipmunk *self = must_allocate(1, sizeof *self);
    uint32_t obstacles = field_obstacle_count(scene);
    self->shapes = must_allocate(4 + obstacles + scene->balls, sizeof(cpShape *));
    self->space = cpSpaceNew();
    cpSpaceSetGravity(self->space, cpv(0, (double)FIELD_GRAVITY));
    cpSpaceSetCollisionSlop(self->space, 0.01); /* its default is meant for pixels */
    cpBody *ground = cpSpaceGetStaticBody(self->space);
    cpVect size = to_cp(field_size(scene));
    cpVect corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < 4; i++) {
        add_shape(self, cpSegmentShapeNew(ground, corners[i], corners[(i + 1) % 4], 0));
    }
    for (uint32_t i = 0; i < obstacles; i++) {
        add_shape(self, obstacle_shape(ground, scene, field_obstacle(scene, i)));
    }
    for (; self->ball_count < scene->balls; self->ball_count++) {
        cpBody *ball = cpSpaceAddBody(self->space, cpBodyNew(1, (double)INFINITY));
        cpBodySetPosition(ball, to_cp(field_ball_start(scene, self->ball_count)));
        add_shape(self, cpCircleShapeNew(ball, (double)FIELD_RADIUS, cpvzero));
        self->balls[self->ball_count] = ball;
    }
    if (variant == SPATIAL_HASH) {
        cpSpaceUseSpatialHash(self->space, 1, (int)(10 * self->shape_count));
    }
    return self;
}

static void close_chipmunk(void *world)
{
    Chipmunk *self = world;
    cpSpaceFree(self->space);
    for (uint32_t i = 0; i < self->shape_count; i++) {
        cpShapeFree(self->shapes[i]);
    }
    for (uint32_t i = 0; i < self->ball_count; i++) {
        cpBodyFree(self->balls[i]);
    }
    free(self->shapes);
    free(self);
}

static void kick(void *world, uint32_t tick)
{
    Chipmunk *self = world;
    for (uint32_t i = 0; i < self->ball_count; i++) {
        cpBodySetVelocity(self->balls[i], to_cp(field_kick(tick, i)));
    }
}

static void step(void *world)
{
    for (int i = 0; i < SUBSTEPS; i++) {
        cpSpaceStep(((Chipmunk *)world)->space, (double)STEP_SECONDS / SUBSTEPS);
    }
}

static PhysVec position(void *world, uint32_t ball)
{
    cpVect at = cpBodyGetPosition(((Chipmunk *)world)->balls[ball]);
    return phys_vec((float)at.x, (float)at.y);
}

const Engine chipmunk_engine = {"chipmunk", variants, open_chipmunk, close_chipmunk, kick,
                                step,       position, NULL,          NULL,           NULL};
