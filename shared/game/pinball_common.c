#include "game/pinball_common.h"

#include "game/bot_random.h"
#include "game/flipper.h"

/* In pixels a second. */
static const float launch_sideways = 30;
static const float least_incoming = 180;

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

/* The ball that lies on the plunger, or NO_BALL. */
static uint32_t ball_on(const World *world, const Element *plunger)
{
    for (uint32_t i = 0; i < world->table->spec.mode->max_balls; i++) {
        PhysVec offset = phys_sub(ball_state(world, i).position, plunger->a);
        if (ball_in_play(world, i) && phys_length(offset) < 2.5f * world->table->spec.ball_radius) {
            return i;
        }
    }
    return NO_BALL;
}

bool pinball_load(World *world, uint32_t seat, uint32_t ball)
{
    const Element *plunger = table_find(&world->table->spec, ELEMENT_PLUNGER, seat);
    bool is_free = ball_on(world, plunger) == NO_BALL;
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
    uint32_t ball = world->match->phase == PHASE_PLAY ? ball_on(world, plunger) : NO_BALL;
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
                     : random_between(&world->match->random, 0, 1));
    *charge = 0;
    return ball;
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

bool pinball_flip(World *world, const Hit *hit)
{
    if (!flipper_is_rising(world, table_mover_of(world->table, hit->element))) {
        return false;
    }
    PhysVec velocity = ball_state(world, hit->ball).velocity;
    float least = clampf(0.7f * hit->speed_before, least_incoming, 5000) + tuned(world, FLIP_BOOST);
    if (phys_length(velocity) < least) {
        ball_set_velocity(world, hit->ball, phys_scale(phys_normalize(velocity), least));
    }
    /* One swing can strike a ball in two ticks running. */
    Ball *ball = &world->balls[hit->ball];
    bool is_new = ball->idle_ticks > 3;
    ball->idle_ticks = ball->still_ticks = 0;
    ball->hits = (uint16_t)(ball->hits + is_new);
    return is_new;
}

void pinball_strike(World *world, const Hit *hit, Events *events)
{
    hit_show(world, hit, events);
    if (hit->element->kind == ELEMENT_SLINGSHOT) {
        PhysVec velocity = ball_state(world, hit->ball).velocity;
        velocity = phys_add_scaled(velocity, phys_perp(velocity),
                                   random_between(&world->match->random, -0.3f, 0.3f));
        ball_set_velocity(world, hit->ball,
                          phys_scale(velocity, random_between(&world->match->random, 0.6f, 1)));
    }
}

const Element *pinball_cradle(const World *world, uint32_t ball)
{
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        const Element *element = mover_element(world->table, mover);
        float distance = phys_length(phys_sub(ball_state(world, ball).position, element->a));
        if (element->kind == ELEMENT_FLIPPER && !flipper_is_down(world, mover) &&
            distance < phys_length(phys_sub(element->b, element->a))) {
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

static bool bot_flips(const World *world, uint32_t seat, uint32_t mover)
{
    /* The share of quarter seconds in which the bot is not looking. */
    static const float lapses[SKILL_COUNT] = {0.55f, 0.22f, 0.03f};
    if (!flipper_is_down(world, mover) ||
        bot_random(world, seat, world->match->tick / 15) < lapses[world->seats[seat].skill]) {
        return false;
    }
    for (uint32_t i = 0; i < world->table->spec.mode->max_balls; i++) {
        PhysBodyState ball = ball_state(world, i);
        float aim = 0.5f + 0.42f * bot_random(world, seat, ball_shot_id(world, i));
        if (ball_in_play(world, i) && flipper_has_shot(mover_element(world->table, mover),
                                                       ball.position, ball.velocity, 1, aim)) {
            return true;
        }
    }
    return false;
}

static bool bot_pulls(const World *world, uint32_t seat, uint32_t mover)
{
    uint32_t ball = ball_on(world, mover_element(world->table, mover));
    return ball != NO_BALL && world->balls[ball].idle_ticks > TICKS_PER_SECOND / 2 &&
           (float)world->movers[mover].ticks <=
               (FULL_CHARGE_TICKS - 1) * bot_random(world, seat, ball_shot_id(world, ball));
}

Input pinball_bot(const World *world, uint32_t seat)
{
    bool wanted[BUTTON_COUNT] = {0};
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        const Element *element = mover_element(world->table, mover);
        if (element->kind == ELEMENT_FLIPPER && element_serves(element, seat)) {
            wanted[flipper_button(element)] |= bot_flips(world, seat, mover);
        } else if (element->kind == ELEMENT_PLUNGER && element_serves(element, seat)) {
            wanted[BUTTON_ACTION] |= bot_pulls(world, seat, mover);
        }
    }
    Input input = world->seats[seat].input;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        input_set_button(&input, button, wanted[button]);
    }
    return input;
}
