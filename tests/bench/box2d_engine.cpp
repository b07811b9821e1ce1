#include <carom/physics.h>

extern "C" {
#include "tests/bench/engine.h"
}

#include <box2d/box2d.h>
#include <vector>

namespace
{

// Continuous collision against static shapes is on by default. The balls are not bullets, which
// would extend it to each other, as ours does, and be slower.
struct Box2d {
    b2World world{b2Vec2(0, FIELD_GRAVITY)};
    std::vector<b2Body *> balls;
};

// Box2D walks every body in each step, and a body's contacts for each new one, so either can win.
enum { ONE_BODY, A_BODY_EACH };
const char *const variants[] = {"one static body", "a static body each", nullptr};

// As in the manual's first example, which is fewer than it recommends.
const int velocity_iterations = 6;
const int position_iterations = 2;

b2Vec2 to_b2(PhysVec v)
{
    return {v.x, v.y};
}

void add_fixture(b2Body *body, const b2Shape &shape)
{
    b2FixtureDef def;
    def.shape = &shape;
    def.density = 1;
    def.restitution = FIELD_RESTITUTION;
    def.friction = FIELD_FRICTION;
    body->CreateFixture(&def);
}

void add_scenery(b2World &world, const FieldScene *scene, int variant)
{
    b2BodyDef def;
    b2Body *ground = world.CreateBody(&def);
    b2Vec2 size = to_b2(field_size(scene));
    const b2Vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < 4; i++) {
        b2EdgeShape edge;
        edge.SetTwoSided(corners[i], corners[(i + 1) % 4]);
        add_fixture(ground, edge);
    }
    for (uint32_t i = 0; i < field_obstacle_count(scene); i++) {
        Obstacle obstacle = field_obstacle(scene, i);
        b2CircleShape peg;
        peg.m_p = to_b2(obstacle.center);
        peg.m_radius = FIELD_RADIUS;
        b2PolygonShape box;
        box.SetAsBox(FIELD_BOX_HALF_WIDTH, FIELD_BOX_HALF_HEIGHT, peg.m_p, obstacle.angle);
        add_fixture(variant == ONE_BODY ? ground : world.CreateBody(&def),
                    scene->has_pegs ? static_cast<b2Shape &>(peg) : box);
    }
}

void *open_box2d(const FieldScene *scene, int variant)
{
    auto *self = new Box2d;
    self->world.SetAllowSleeping(false);
    add_scenery(self->world, scene, variant);
    for (uint32_t i = 0; i < scene->balls; i++) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        def.position = to_b2(field_ball_start(scene, i));
        b2CircleShape circle;
        circle.m_radius = FIELD_RADIUS;
        self->balls.push_back(self->world.CreateBody(&def));
        add_fixture(self->balls.back(), circle);
    }
    return self;
}

void close_box2d(void *world)
{
    delete static_cast<Box2d *>(world);
}

void kick(void *world, uint32_t tick)
{
    const std::vector<b2Body *> &balls = static_cast<Box2d *>(world)->balls;
    for (uint32_t i = 0; i < balls.size(); i++) {
        balls[i]->SetLinearVelocity(to_b2(field_kick(tick, i)));
    }
}

void step(void *world)
{
    auto *self = static_cast<Box2d *>(world);
    self->world.Step(STEP_SECONDS, velocity_iterations, position_iterations);
}

PhysVec position(void *world, uint32_t ball)
{
    b2Vec2 at = static_cast<Box2d *>(world)->balls[ball]->GetPosition();
    return phys_vec(at.x, at.y);
}

} // namespace

const Engine box2d_engine = {"box2d", variants, open_box2d, close_box2d, kick,
                             step,    position, nullptr,    nullptr,     nullptr};
