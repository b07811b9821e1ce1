/* Box2D 3, set up for speed: one substep, and balls that neither spin nor sleep. Its continuous
 * collision against static shapes is on. The balls are not bullets, which would be slower. */
#include "base/memory.h"
#include "tests/bench/engine.h"

#include <box2d/box2d.h>

enum { ONE_BODY, A_BODY_EACH };
enum { SUBSTEPS = 1, SNAPSHOT_CAPACITY = 4 * 1024 * 1024 };

static const char *const variants[] = {"one static body", "a static body each", NULL};

typedef struct Box2d3 {
    b2WorldId world;
    uint32_t ball_count;
    b2BodyId balls[PHYS_MAX_BODIES];
    uint8_t *snapshots;
    int sizes[ROLLBACK_TICKS + 1];
} Box2d3;

static b2Vec2 to_b2(PhysVec v)
{
    return (b2Vec2){v.x, v.y};
}

static b2ShapeDef shape_def(void)
{
    b2ShapeDef def = b2DefaultShapeDef();
    def.material.restitution = FIELD_RESTITUTION;
    def.material.friction = FIELD_FRICTION;
    return def;
}

static void add_scenery(b2WorldId world, const FieldScene *scene, int variant)
{
    const b2BodyDef fixed = b2DefaultBodyDef();
    const b2ShapeDef shape = shape_def();
    b2BodyId ground = b2CreateBody(world, &fixed);
    b2Vec2 size = to_b2(field_size(scene));
    const b2Vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < 4; i++) {
        b2CreateSegmentShape(ground, &shape, &(b2Segment){corners[i], corners[(i + 1) % 4]});
    }
    for (uint32_t i = 0; i < field_obstacle_count(scene); i++) {
        Obstacle obstacle = field_obstacle(scene, i);
        b2BodyId body = variant == ONE_BODY ? ground : b2CreateBody(world, &fixed);
        if (scene->has_pegs) {
            b2CreateCircleShape(body, &shape, &(b2Circle){to_b2(obstacle.center), FIELD_RADIUS});
        } else {
            b2Polygon box = b2MakeOffsetBox(FIELD_BOX_HALF_WIDTH, FIELD_BOX_HALF_HEIGHT,
                                            to_b2(obstacle.center), b2MakeRot(obstacle.angle));
            b2CreatePolygonShape(body, &shape, &box);
        }
    }
}

static void *open_box2d3(const FieldScene *scene, int variant)
{
    Box2d3 *self = must_allocate(1, sizeof *self);
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = (b2Vec2){0, FIELD_GRAVITY};
    world.enableSleep = false;
    self->world = b2CreateWorld(&world);
    self->snapshots = must_allocate(ROLLBACK_TICKS + 1, SNAPSHOT_CAPACITY);
    add_scenery(self->world, scene, variant);
    const b2ShapeDef shape = shape_def();
    for (; self->ball_count < scene->balls; self->ball_count++) {
        b2BodyDef ball = b2DefaultBodyDef();
        ball.type = b2_dynamicBody;
        ball.motionLocks.angularZ = true;
        ball.position = to_b2(field_ball_start(scene, self->ball_count));
        self->balls[self->ball_count] = b2CreateBody(self->world, &ball);
        b2CreateCircleShape(self->balls[self->ball_count], &shape,
                            &(b2Circle){{0, 0}, FIELD_RADIUS});
    }
    return self;
}

static void close_box2d3(void *world)
{
    Box2d3 *self = world;
    b2DestroyWorld(self->world);
    free(self->snapshots);
    free(self);
}

static void kick(void *world, uint32_t tick)
{
    const Box2d3 *self = world;
    for (uint32_t i = 0; i < self->ball_count; i++) {
        b2Body_SetLinearVelocity(self->balls[i], to_b2(field_kick(tick, i)));
    }
}

static void step(void *world)
{
    b2World_Step(((Box2d3 *)world)->world, STEP_SECONDS, SUBSTEPS);
}

static PhysVec position(void *world, uint32_t ball)
{
    b2Vec2 at = b2Body_GetPosition(((Box2d3 *)world)->balls[ball]);
    return phys_vec(at.x, at.y);
}

static uint8_t *snapshot_in(const Box2d3 *self, int slot)
{
    return self->snapshots + (size_t)slot * SNAPSHOT_CAPACITY;
}

static size_t save(void *world, int slot)
{
    Box2d3 *self = world;
    self->sizes[slot] = b2World_Snapshot(self->world, snapshot_in(self, slot), SNAPSHOT_CAPACITY);
    return (size_t)self->sizes[slot];
}

static void restore(void *world, int slot)
{
    Box2d3 *self = world;
    if (!b2World_Restore(self->world, snapshot_in(self, slot), self->sizes[slot])) {
        abort();
    }
}

const Engine box2d3_engine = {"box2d-3", variants, open_box2d3, close_box2d3, kick,
                              step,      position, save,        restore};
