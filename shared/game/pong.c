/* Pong. Seat 0 is on the left and seat 1 on the right, and each seat's paddle is the mover of the
 * same number. The ball keeps its speed, unless the table adds to it with each hit. */
#include "game/ball.h"
#include "game/chance.h"
#include "game/match.h"
#include "game/mode_list.h"
#include "game/paddle.h"
#include "game/paddle_autopilot.h"
#include "game/viewpoint.h"

#include <math.h>

enum { BALL_SPEED, PADDLE_SPEED, BOT_SPEED, SERVE_PAUSE, SCORE_LIMIT, SPEED_GAIN, TOP_SPEED };

static const Tuning pong_tuning[] = {
    [BALL_SPEED] = {"ball_speed", 50, 5000},
    [PADDLE_SPEED] = {"paddle_speed", 50, 5000},
    [BOT_SPEED] = {"bot_speed", 50, 5000},
    [SERVE_PAUSE] = {"serve_pause", 0, 10},
    [SCORE_LIMIT] = {"score_limit", 1, MAX_SCORE_LIMIT, true},
    [SPEED_GAIN] = {"speed_gain", 0, 1000, .is_optional = true},
    [TOP_SPEED] = {"top_speed", 0, 5000, .is_optional = true},
};

typedef struct Pong {
    uint32_t serve_ticks; /* until the waiting ball leaves; 0 in a rally */
    uint32_t server;      /* of this point */
} Pong;

#define PONG_FIELDS(F, T) F(T, serve_ticks, 0, 10 * TICKS_PER_SECOND + 1) F(T, server, 0, 1)
DEFINE_FIELD_TABLE(pong_layout, Pong, PONG_FIELDS);

enum { THE_BALL = 0 };

/* So that a paddle that starts from the middle can reach any serve. */
static const float steepest_serve = 0.6f;

static uint32_t owner_of(const World *world)
{
    return world->balls[THE_BALL].owner != 0;
}

static uint32_t rival_of(uint32_t seat)
{
    return 1 - seat;
}

static float facing_of(uint32_t seat)
{
    return seat == 0 ? 1.0f : -1.0f;
}

static const char *check_pong_part(const Table *table, const Element *part)
{
    if (part->kind == ELEMENT_PADDLE && (part->a.x != part->b.x || part->a.y > part->b.y)) {
        return "in pong a paddle's rail runs straight down";
    }
    if (part->kind == ELEMENT_PADDLE &&
        (table->spec.size.x / 2 - part->a.x) * facing_of(part->seat) <= 0) {
        return "seat 0's paddle goes on the left and seat 1's on the right; a mirror needs "
               "swap_seats";
    }
    return paddle_check_part(table, part);
}

static void prepare_serve(World *world, uint32_t seat, float pause_seconds)
{
    const Element *paddle = mover_element(world->table, seat);
    PhysVec place = paddle_position(paddle, AXIS_CENTER);
    place.x += facing_of(seat) * paddle_reach(world->table, paddle);
    ball_place(world, THE_BALL, place, seat);
    Pong *pong = world->mode_state;
    pong->server = seat;
    pong->serve_ticks = (uint32_t)(pause_seconds * TICKS_PER_SECOND) + 1;
}

static void start_pong_match(World *world)
{
    prepare_serve(world, random_below(&world->match->random, 2), 0);
}

static void send_ball(World *world, PhysVec heading)
{
    float first = tuned(world, BALL_SPEED);
    float speed = first + tuned(world, SPEED_GAIN) * (float)world->balls[THE_BALL].hits;
    float most = tuned(world, TOP_SPEED) > 0 ? clampf(tuned(world, TOP_SPEED), first, 5000) : 5000;
    ball_set_velocity(world, THE_BALL,
                      phys_scale(phys_normalize(heading), clampf(speed, first, most)));
}

static void serve(World *world, Events *events)
{
    send_ball(world,
              phys_vec(facing_of(owner_of(world)),
                       random_between(&world->match->random, -steepest_serve, steepest_serve)));
    world->balls[THE_BALL].still_ticks = 0;
    events_add(events, (Event){EVENT_SERVE, owner_of(world), ball_state(world, THE_BALL).position,
                               NO_ELEMENT, THE_BALL, 0});
}

/* After a bounce, restores the ball's speed and limits its slope, so that it cannot take for ever
 * to cross. */
static void keep_course(World *world, float facing)
{
    PhysVec velocity = ball_state(world, THE_BALL).velocity;
    float slope = velocity.y / clampf(fabsf(velocity.x), 1, INFINITY);
    send_ball(world, phys_vec(facing, clampf(slope, -STEEPEST_SLOPE, STEEPEST_SLOPE)));
}

static void hit_paddle(World *world, const Hit *hit, Events *events)
{
    uint32_t seat = hit->element->seat;
    Ball *ball = &world->balls[THE_BALL];
    float ahead = (hit->center.x - hit->element->a.x) * facing_of(seat);
    bool is_leaving = ball->owner == seat && ball->idle_ticks < 10;
    if (is_leaving) {
        keep_course(world, facing_of(seat));
    } else if (ahead < hit->element->radius) {
        /* Past the paddle's face, the ball glances off the tip and goes on. */
        keep_course(world, -facing_of(seat));
        ball_ignore(world, THE_BALL, LAYER_PADDLE);
    } else {
        *ball = (Ball){ball->body, ball->anchor, (uint16_t)seat, (uint16_t)(ball->hits + 1), 0, 0};
        send_ball(world, paddle_aim(world, seat, hit));
        events_add(events, hit_event(EVENT_BALL_TOUCH, seat, hit));
    }
}

static void score(World *world, const Hit *hit, Events *events)
{
    uint32_t seat = rival_of(hit->element->seat);
    events_add(events, hit_event(EVENT_SCORE, seat, hit));
    match_award(world, seat, 1);
    if (world->seats[seat].score >= match_score_limit(world, tuned(world, SCORE_LIMIT))) {
        match_finish(world, seat, events);
    } else {
        prepare_serve(world, rival_of(((const Pong *)world->mode_state)->server),
                      tuned(world, SERVE_PAUSE));
    }
}

/* A ball that a paddle's tip squeezes against the wall can be thrown clear past the goal's line. */
static void score_if_past_goal(World *world, Events *events)
{
    const TableSpec *spec = &world->table->spec;
    PhysVec at = ball_state(world, THE_BALL).position;
    float margin = 9 * spec->ball_radius; /* beyond where a goal may be */
    bool is_past = !is_within(at.x, -margin, spec->size.x + margin) &&
                   is_within(at.y, -margin, spec->size.y + margin);
    if (world->match->phase == PHASE_PLAY && is_past) {
        const Element *goal = table_find(spec, ELEMENT_GOAL, at.x > 0);
        score(world, &(Hit){THE_BALL, goal, (uint32_t)(goal - spec->elements), at}, events);
    }
}

static void follow_rally(World *world, Events *events)
{
    Hit hit;
    for (Hits hits = balls_step(world); hits_next(&hits, &hit);) {
        if (hit.element->kind == ELEMENT_GOAL) {
            score(world, &hit, events);
        } else if (hit.element->kind == ELEMENT_PADDLE) {
            hit_paddle(world, &hit, events);
        } else {
            hit_show(world, &hit, 0, events);
            keep_course(world, ball_state(world, THE_BALL).velocity.x < 0 ? -1.0f : 1.0f);
        }
    }
    score_if_past_goal(world, events);
    /* On a table with walls beside the goals, a ball that went past a paddle can come back into
     * play. */
    PhysBodyState ball = ball_state(world, THE_BALL);
    float clearance = paddle_reach(world->table, mover_element(world->table, 0));
    if (ball.surface.ignores != 0 &&
        is_within(ball.position.x, paddle_center(world, 0).x + clearance,
                  paddle_center(world, 1).x - clearance)) {
        ball_ignore(world, THE_BALL, 0);
    }
    uint32_t owner = owner_of(world);
    if (((const Pong *)world->mode_state)->serve_ticks == 0 && ball_rescue(world, THE_BALL)) {
        prepare_serve(world, owner, tuned(world, SERVE_PAUSE));
    }
}

static void step_pong(World *world, const Input inputs[], Events *events)
{
    Pong *pong = world->mode_state;
    for (uint32_t seat = 0; seat < 2; seat++) {
        paddle_steer(world, seat, inputs[seat].axis, tuned(world, PADDLE_SPEED));
    }
    if (world->match->phase == PHASE_PLAY && pong->serve_ticks > 0 && --pong->serve_ticks == 0) {
        serve(world, events);
    }
    follow_rally(world, events);
}

/* The easy bot chases only a ball that comes at it in its own half, trailing it. The others see
 * where the ball will arrive, and return it at an angle. */
static Input pong_bot(const World *world, uint32_t seat)
{
    static const float speeds[SKILL_COUNT] = {1, 1.25f, 1.7f};
    static const float foresight_seconds[SKILL_COUNT] = {0, 0.7f, 1};
    const Element *paddle = mover_element(world->table, seat);
    Skill skill = world->seats[seat].skill;
    PhysBodyState ball = ball_state(world, THE_BALL);
    Forecast forecast = paddle_forecast(world->table, paddle, ball.position, ball.velocity);
    float offset = (chance(world, seat, ball_shot_id(world, THE_BALL)) - 0.5f) * paddle->length;
    bool is_coming = ball.velocity.x * facing_of(seat) < 0;
    bool is_in_half = (world->table->spec.size.x / 2 - ball.position.x) * facing_of(seat) > 0;

    PhysVec goal = paddle_position(paddle, AXIS_CENTER);
    if (forecast.seconds < foresight_seconds[skill]) {
        goal.y = forecast.place.y + (skill == SKILL_HARD ? 1.17f : 1.2f) * offset;
    } else if (is_coming && is_in_half) {
        goal.y = ball.position.y - ball.velocity.y * TICK_SECONDS + 0.5f * offset;
    }
    return paddle_chase(world, seat, goal, tuned(world, BOT_SPEED) * speeds[skill]);
}

static float beyond_reach(const Table *table, uint32_t seat, PhysVec place)
{
    const Element *paddle = mover_element(table, seat);
    return (place.x - paddle->a.x) * facing_of(seat) - paddle_reach(table, paddle);
}

static float pong_remoteness(const Viewpoint *viewpoint, PhysVec place)
{
    return remoteness_between(beyond_reach(viewpoint->table, viewpoint->seat, place),
                              beyond_reach(viewpoint->table, rival_of(viewpoint->seat), place));
}

const Mode pong_mode = {
    .name = "pong",
    .pitch = "Get the ball past your rival. The nearer the paddle's tip, the steeper the shot.",
    .min_seats = 2,
    .max_seats = 2,
    .least_players = 2,
    .max_balls = 1,
    .is_sideways = true,
    .kinds = KIND_BIT(PADDLE),
    .tuning = pong_tuning,
    .tuning_count = COUNT_OF(pong_tuning),
    .state = &pong_layout,
    .golden_hash = UINT64_C(0xB18C4E78FB8343A4),
    .check_part = check_pong_part,
    .check_seat = paddle_check_seat,
    .start_match = start_pong_match,
    .bot = pong_bot,
    .autopilot = paddle_autopilot,
    .step = step_pong,
    .remoteness = pong_remoteness,
};
