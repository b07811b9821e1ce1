/* Pong. Seat 0 is on the left and seat 1 on the right, and each seat's paddle is the mover of the
 * same number. The ball always travels away from its owner, at one speed. */
#include "game/ball.h"
#include "game/match.h"
#include "game/mode.h"
#include "game/paddle.h"

#include <math.h>

enum { BALL_SPEED, PADDLE_SPEED, BOT_SPEED, SERVE_PAUSE, SCORE_LIMIT };

static const Tuning pong_tuning[] = {
    [BALL_SPEED] = {"ball_speed", 50, 5000},
    [PADDLE_SPEED] = {"paddle_speed", 50, 5000},
    [BOT_SPEED] = {"bot_speed", 50, 5000},
    [SERVE_PAUSE] = {"serve_pause", 0, 10},
    [SCORE_LIMIT] = {"score_limit", 1, MAX_SCORE_LIMIT},
};

typedef struct Pong {
    uint32_t serve_ticks; /* until the waiting ball leaves; 0 in a rally */
} Pong;

#define PONG_FIELDS(F, T) F(T, serve_ticks, 0, 10 * TICKS_PER_SECOND + 1)
DEFINE_RECORD(pong_record, Pong, PONG_FIELDS);

enum { THE_BALL = 0 };

/* Of a ball off a paddle's very tip. */
static const float steepest_slope = 2;

static float tuned(const World *world, int which)
{
    return world->table->spec.tuning[which];
}

static uint32_t rival_of(uint32_t seat)
{
    return 1 - seat;
}

static float facing_of(uint32_t seat)
{
    return seat == 0 ? 1.0f : -1.0f;
}

static const char *check_pong_table(const Table *table)
{
    const char *needs =
        "pong needs two paddles on rails that run straight down, seat 0's first and "
        "on the left, and a goal for each seat";
    if (table->mover_count != 2) {
        return needs;
    }
    for (uint32_t seat = 0; seat < 2; seat++) {
        const Element *paddle = mover_element(table, seat);
        bool on_own_side = (table->spec.size.x / 2 - paddle->a.x) * facing_of(seat) > 0;
        if (paddle->seat != seat || paddle->a.x != paddle->b.x || paddle->a.y > paddle->b.y ||
            !on_own_side || table_find(&table->spec, ELEMENT_GOAL, seat) == NULL) {
            return needs;
        }
    }
    return NULL;
}

static void prepare_serve(World *world, uint32_t seat, float pause_seconds)
{
    const Element *paddle = mover_element(world->table, seat);
    PhysVec place = paddle_position(paddle, AXIS_CENTER);
    place.x += facing_of(seat) * (paddle->radius + 4 * world->table->spec.ball_radius);
    ball_place(world, THE_BALL, place, seat);
    Pong *pong = world->mode_state;
    pong->serve_ticks = (uint32_t)(pause_seconds * TICKS_PER_SECOND) + 1;
}

static void start_pong_match(World *world)
{
    prepare_serve(world, random_below(&world->match->random, 2), 0);
}

static void send_ball(World *world, float slope)
{
    PhysVec heading = {facing_of(world->balls[THE_BALL].owner),
                       clampf(slope, -steepest_slope, steepest_slope)};
    ball_set_velocity(world, THE_BALL,
                      phys_scale(phys_normalize(heading), tuned(world, BALL_SPEED)));
}

static void serve(World *world, Events *events)
{
    send_ball(world, random_below(&world->match->random, 2) ? 1.0f : -1.0f);
    events_add(events, (Event){EVENT_SERVE, world->balls[THE_BALL].owner,
                               ball_state(world, THE_BALL).position});
}

/* After a bounce: the same slope, but at the one speed and never back towards the owner. */
static void keep_course(World *world)
{
    PhysVec velocity = ball_state(world, THE_BALL).velocity;
    send_ball(world, velocity.y / clampf(fabsf(velocity.x), 1, INFINITY));
}

static void hit_paddle(World *world, uint32_t seat, const PhysEvent *hit, Events *events)
{
    Ball *ball = &world->balls[THE_BALL];
    float paddle_radius = mover_element(world->table, seat)->radius;
    float ball_radius = world->table->spec.ball_radius;
    float ahead = hit->normal.x * facing_of(seat) * (paddle_radius + ball_radius);
    if (ball->owner == seat || ahead < paddle_radius) {
        /* Past the face, or grazed on its way out: it glances off the tip and goes on. */
        keep_course(world);
        if (ball->owner != seat) {
            ball_ignore(world, THE_BALL, LAYER_PADDLE);
        }
        return;
    }
    ball->owner = seat;
    PhysVec center = phys_add_scaled(hit->point, hit->normal, ball_radius);
    send_ball(world, steepest_slope * paddle_offset(world, seat, center));
    events_add(events, (Event){EVENT_TOUCH, seat, hit->point});
}

static void score(World *world, uint32_t seat, Events *events)
{
    events_add(events, (Event){EVENT_SCORE, seat, ball_state(world, THE_BALL).position});
    if (++world->seats[seat].score >= match_score_limit(world, tuned(world, SCORE_LIMIT))) {
        match_finish(world, seat, events);
    } else {
        prepare_serve(world, seat, tuned(world, SERVE_PAUSE));
    }
}

static void follow_rally(World *world, Events *events)
{
    const TableSpec *spec = &world->table->spec;
    PhysEvents happened = phys_world_events(world->physics);
    for (uint32_t i = 0; i < happened.count; i++) {
        const PhysEvent *event = &happened.items[i];
        if (event->other_entity >= spec->element_count) {
            continue;
        }
        const Element *element = &spec->elements[event->other_entity];
        if (event->kind == PHYS_SENSOR_BEGIN && element->kind == ELEMENT_GOAL) {
            score(world, rival_of(element->seat), events);
            return;
        }
        if (event->kind == PHYS_CONTACT_BEGIN && element->kind == ELEMENT_PADDLE) {
            hit_paddle(world, element->seat, event, events);
        } else if (event->kind == PHYS_CONTACT_BEGIN) {
            keep_course(world);
            events_add(events, (Event){EVENT_BOUNCE, NO_SEAT, event->point});
        }
    }
    if (ball_is_lost(world, THE_BALL)) {
        world->match->rescues++;
        prepare_serve(world, world->balls[THE_BALL].owner, tuned(world, SERVE_PAUSE));
    }
}

static void step_pong(World *world, const Input inputs[], Events *events)
{
    Pong *pong = world->mode_state;
    bool playing = world->match->phase == PHASE_PLAY;
    for (uint32_t seat = 0; seat < 2; seat++) {
        paddle_steer(world, seat, inputs[seat].axis, tuned(world, PADDLE_SPEED));
    }
    if (playing && pong->serve_ticks > 0 && --pong->serve_ticks == 0) {
        serve(world, events);
    }
    phys_world_step(world->physics, TICK_SECONDS);
    if (playing && pong->serve_ticks == 0) {
        follow_rally(world, events);
    }
}

/* It chases only a ball that comes at it in its own half, trailing it, and otherwise goes home. */
static Input pong_bot(const World *world, uint32_t seat)
{
    const Element *paddle = mover_element(world->table, seat);
    PhysBodyState ball = ball_state(world, THE_BALL);
    bool is_coming = ball.velocity.x * facing_of(seat) < 0;
    bool is_in_half = (world->table->spec.size.x / 2 - ball.position.x) * facing_of(seat) > 0;
    float goal = is_coming && is_in_half ? ball.position.y : paddle_position(paddle, AXIS_CENTER).y;

    PhysVec place = paddle_center(world, seat);
    float stride = tuned(world, BOT_SPEED) * TICK_SECONDS;
    float lag = clampf(goal - place.y, -stride, stride);
    place.y += clampf(goal - place.y - lag, -stride, stride);
    return (Input){.axis = paddle_axis_for(paddle, place)};
}

const Mode pong_mode = {
    .name = "pong",
    .min_seats = 2,
    .max_seats = 2,
    .max_balls = 1,
    .tuning = pong_tuning,
    .tuning_count = COUNT_OF(pong_tuning),
    .state = &pong_record,
    .golden_hash = UINT64_C(0x9B61C087F7BE2352),
    .check_table = check_pong_table,
    .start_match = start_pong_match,
    .bot = pong_bot,
    .step = step_pong,
};
