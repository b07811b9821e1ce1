#include "game/pinball_common.h"

#include "game/carry.h"
#include "game/chance.h"
#include "game/flipper.h"

/* In pixels a second. */
static const float launch_sideways = 30;
static const float least_incoming = 180;
static const float rolling_speed = 75;

const char *pinball_check_seat(const Table *table, uint32_t seat)
{
    const TableSpec *spec = &table->spec;
    if (table_find(spec, ELEMENT_PLUNGER, seat) == NULL) {
        return "it has no plunger";
    }
    if (!is_within(spec->tuning[LAUNCH_MOST], spec->tuning[LAUNCH_LEAST],
                   spec->tuning[TOP_SPEED])) {
        return "for its plunger, tuning.launch_most must be from launch_least to top_speed";
    }
    return table_find(spec, ELEMENT_FLIPPER, seat) == NULL ? "it has no flipper" : NULL;
}

void pinball_start(World *world)
{
    PhysSettings settings = phys_world_settings(world->physics);
    settings.gravity = phys_vec(0, tuned(world, GRAVITY));
    settings.damping = TICKS_PER_SECOND * (1 / tuned(world, SPEED_KEPT) - 1);
    settings.max_speed = tuned(world, TOP_SPEED);
    phys_world_set_settings(world->physics, &settings);
}

uint32_t pinball_ball_on(const World *world, const Element *plunger)
{
    BallRange range = balls_of(world->table, plunger->seat);
    for (uint32_t i = range.first; i < range.end; i++) {
        PhysVec offset = phys_sub(ball_state(world, i).position, plunger->a);
        if (ball_in_play(world, i) && phys_length(offset) < 2.5f * world->table->spec.ball_radius) {
            return i;
        }
    }
    return NO_BALL;
}

bool pinball_load(World *world, uint32_t seat, uint32_t ball)
{
    const Element *plunger = table_mover_for(world->table, ELEMENT_PLUNGER, seat);
    bool is_free = pinball_ball_on(world, plunger) == NO_BALL;
    if (is_free) {
        ball_place(world, ball, plunger->a, seat);
    }
    return is_free;
}

static void fire(World *world, const Element *plunger, uint32_t ball, float charge)
{
    PhysVec way = phys_normalize(phys_sub(plunger->b, plunger->a));
    float speed = tuned(world, LAUNCH_LEAST) +
                  (tuned(world, LAUNCH_MOST) - tuned(world, LAUNCH_LEAST)) * charge;
    ball_set_velocity(world, ball,
                      phys_add_scaled(phys_scale(way, speed), phys_perp(way), -launch_sideways));
    world->balls[ball].idle_ticks = world->balls[ball].still_ticks = 0;
    world->balls[ball].hits++;
}

/* Returns the ball that it fired, or NO_BALL. */
static uint32_t work_plunger(World *world, uint32_t mover, Input before, Input now,
                             uint32_t auto_launch_ticks)
{
    const Element *plunger = mover_element(world->table, mover);
    uint32_t *charge = &world->movers[mover].ticks;
    uint32_t ball = world->match->phase == PHASE_PLAY ? pinball_ball_on(world, plunger) : NO_BALL;
    if (ball == NO_BALL) {
        *charge = 0;
        return NO_BALL;
    }
    bool is_held = input_held(now, BUTTON_ACTION);
    *charge +=
        *charge < FULL_CHARGE_TICKS && (is_held || input_pressed(before, now, BUTTON_ACTION));
    world->balls[ball].still_ticks = 0; /* it is waiting, not stuck */
    if (*charge > 0 ? is_held && world->balls[ball].idle_ticks < 2 * auto_launch_ticks
                    : world->balls[ball].idle_ticks < auto_launch_ticks) {
        return NO_BALL;
    }
    fire(world, plunger, ball,
         *charge > 0 ? (float)(*charge - 1) / (FULL_CHARGE_TICKS - 1)
                     : ball_chance(world, ball, 0, 0, 1));
    *charge = 0;
    return ball;
}

/* The rubber of a flipper that aims slows a ball that rolls on it, which gives the player time to
 * choose a shot. Raised, it catches the ball. */
static void grip_balls(World *world, uint32_t mover)
{
    const Element *flipper = mover_element(world->table, mover);
    PhysBodyState state = mover_state(world, mover);
    PhysVec turn = phys_direction(state.angle);
    PhysVec arm = phys_sub(flipper->b, flipper->a);
    Element now = *flipper;
    now.b = phys_add_scaled(phys_add_scaled(now.a, arm, turn.x), phys_perp(arm), turn.y);
    bool is_down = flipper_is_down(world, mover);
    BallRange range = balls_of(world->table, flipper->seat);
    for (uint32_t i = range.first; i < range.end && state.angular_velocity == 0; i++) {
        PhysBodyState ball = ball_state(world, i);
        float excess = phys_length(ball.velocity) - (is_down ? rolling_speed : 20);
        bool is_rolling_off = phys_dot(ball.velocity, element_direction(&now)) > 0;
        if (excess > 0 && (is_rolling_off || !is_down) &&
            element_distance(&now, ball.position) < ball.radius + 1.5f) {
            ball_set_velocity(world, i,
                              phys_add_scaled(ball.velocity, phys_normalize(ball.velocity),
                                              -excess * (is_down ? 0.22f : 0.3f)));
        }
    }
}

bool pinball_work(World *world, uint32_t seat, Input before, Input now, uint32_t auto_launch_ticks,
                  Events *events)
{
    bool fired = false;
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        const Element *element = mover_element(world->table, mover);
        if (element->kind == ELEMENT_FLIPPER && element_serves(element, seat)) {
            Button button = flipper_button(element);
            flipper_drive(world, mover, input_held(now, button), input_pressed(before, now, button),
                          tuned(world, FLIP_SHARE), tuned(world, FLIP_LIMIT));
            if (element->speed > 0) {
                grip_balls(world, mover);
            }
        } else if (element->kind == ELEMENT_PLUNGER && element_serves(element, seat)) {
            uint32_t ball = work_plunger(world, mover, before, now, auto_launch_ticks);
            if (ball != NO_BALL) {
                events_add(events, (Event){EVENT_SERVE, seat, element->a,
                                           world->table->movers[mover], ball, 0});
                fired = true;
            }
        }
    }
    return fired;
}

static bool counts(World *world, const Hit *hit, Events *events)
{
    switch (hit->element->kind) {
    case ELEMENT_RAMP:
        carry_take(world, hit, events);
        return false;
    case ELEMENT_SAUCER:
        return carry_take(world, hit, events);
    case ELEMENT_ORBIT:
        return phys_dot(hit->velocity_before, element_direction(hit->element)) > 0;
    default:
        return true;
    }
}

bool pinball_next_hit(World *world, Hits *hits, Hit *hit, Events *events)
{
    while (hits_next(hits, hit)) {
        if (counts(world, hit, events)) {
            return true;
        }
    }
    while (hits->next_carried < world->table->spec.mode->max_balls) {
        if (carry_step(world, hits->next_carried++, hit, events)) {
            return true;
        }
    }
    return false;
}

/* The ball has moved on since the hit, so it is sent to rejoin the shot's line further up. */
static PhysVec aimed_velocity(const World *world, const Hit *hit)
{
    const Element *flipper = hit->element;
    PhysVec shot = flipper_shot(flipper, flipper_place_of(world->table, flipper, hit->center));
    PhysVec ahead = phys_add_scaled(hit->center, shot, 40 * world->table->spec.ball_radius);
    return phys_scale(phys_normalize(phys_sub(ahead, ball_state(world, hit->ball).position)),
                      flipper->speed);
}

static PhysVec boosted_velocity(const World *world, const Hit *hit)
{
    PhysVec velocity = ball_state(world, hit->ball).velocity;
    float least = clampf(0.7f * phys_length(hit->velocity_before), least_incoming, 5000) +
                  tuned(world, FLIP_BOOST);
    return phys_length(velocity) < least ? phys_scale(phys_normalize(velocity), least) : velocity;
}

bool pinball_flip(World *world, const Hit *hit)
{
    if (!flipper_is_rising(world, table_mover_of(world->table, hit->element))) {
        return false;
    }
    Ball *ball = &world->balls[hit->ball];
    bool is_aimed = hit->element->speed > 0 && flipper_frame(hit->element, hit->normal).y > 0.3f;
    /* One swing can strike a ball several times in a tick, and in two ticks running. */
    if (!is_aimed || ball->idle_ticks > 0) {
        ball_set_velocity(world, hit->ball,
                          is_aimed ? aimed_velocity(world, hit) : boosted_velocity(world, hit));
    }
    bool is_new = ball->idle_ticks > 3;
    ball->idle_ticks = 0;
    ball->hits = (uint16_t)(ball->hits + is_new);
    return is_new;
}

void pinball_strike(World *world, const Hit *hit, uint32_t points, Events *events)
{
    hit_show(world, hit, points, events);
    if (hit->element->kind == ELEMENT_SLINGSHOT) {
        PhysVec velocity = ball_state(world, hit->ball).velocity;
        velocity = phys_add_scaled(velocity, phys_perp(velocity),
                                   ball_chance(world, hit->ball, 0, -0.3f, 0.3f));
        ball_set_velocity(world, hit->ball,
                          phys_scale(velocity, ball_chance(world, hit->ball, 1, 0.6f, 1)));
    }
}

const Element *pinball_cradle(const World *world, uint32_t ball)
{
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        const Element *element = mover_element(world->table, mover);
        float distance = phys_length(phys_sub(ball_state(world, ball).position, element->a));
        if (element->kind == ELEMENT_FLIPPER &&
            distance < phys_length(phys_sub(element->b, element->a)) &&
            (!world->table->spec.mode->plays_apart ||
             element->seat == table_ball_seat(world->table, ball)) &&
            !flipper_is_down(world, mover)) {
            return element;
        }
    }
    return NULL;
}

void pinball_kick_free(World *world, uint32_t ball)
{
    const Element *flipper = pinball_cradle(world, ball);
    if (flipper != NULL) {
        PhysVec along = phys_normalize(phys_sub(flipper->b, flipper->a));
        PhysVec up = phys_scale(phys_perp(along), flipper->angle < 0 ? -1.0f : 1.0f);
        /* Outwards too, or it would fall back into the same cradle. */
        ball_set_velocity(
            world, ball, phys_scale(phys_normalize(phys_add(up, along)), tuned(world, FLIP_BOOST)));
        world->balls[ball].still_ticks = world->balls[ball].idle_ticks = 0;
    }
}
