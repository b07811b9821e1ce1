#include "game/turn.h"

#include "game/chance.h"
#include "game/lamp.h"
#include "game/match.h"
#include "game/scoring.h"

const Tuning turn_tuning[TURN_TUNING_COUNT] = {
    PINBALL_COMMON_TUNING,
    [BALLS_EACH] = {"balls", 1, 9, true},
    [SAVE_SECONDS] = {"save_seconds", 0, 60},
    [GROUP_BONUS] = {"group_bonus", 0, MAX_ELEMENT_SCORE, true},
    [NUDGE_SPEED] = {"nudge_speed", 0, 1000},
};

enum {
    FIRST_LAUNCH_TICKS = 10 * TICKS_PER_SECOND,
    LONGEST_CRADLE_TICKS = 20 * TICKS_PER_SECOND, /* if other players are waiting */
    AUTO_LAUNCH_TICKS = TICKS_PER_SECOND / 2,
};

static const Rules *rules_of(Shooter shooter)
{
    return &shooter.world->table->spec.rules;
}

static uint32_t balls_to_come(Shooter shooter)
{
    return balls_in_play(shooter.world, shooter.seat) + shooter.turn->balls_owed;
}

static uint32_t pick_skill_shot(Shooter shooter)
{
    uint32_t shots[MAX_SHOTS];
    uint32_t count = 0;
    for (uint32_t shot = 0; shot < MAX_SHOTS; shot++) {
        shots[count] = 1U << shot;
        count += rules_of(shooter)->skill_shot.shots >> shot & 1;
    }
    float pick = ball_chance(shooter.world, shooter.seat, 2, 0, (float)count);
    return count > 0 ? shots[(uint32_t)pick % count] : 0;
}

void turn_start(Shooter shooter)
{
    static const ElementKind darkened[] = {ELEMENT_SENSOR, ELEMENT_TARGET, ELEMENT_STANDUP,
                                           ELEMENT_LOCK};
    *shooter.turn = (Turn){.skill_shot = pick_skill_shot(shooter), .balls_owed = 1};
    balls_clear(shooter.world, shooter.seat);
    for (size_t i = 0; i < COUNT_OF(darkened); i++) {
        lamps_set_all(shooter.world, darkened[i], shooter.seat, false);
    }
    lamps_set_all(shooter.world, ELEMENT_KICKBACK, shooter.seat, true);
}

static void nudge(Shooter shooter)
{
    World *world = shooter.world;
    Turn *turn = shooter.turn;
    BallRange range = balls_of(world->table, shooter.seat);
    turn->heat = (uint16_t)min_int(turn->heat + NUDGE_HEAT, TILT_HEAT + NUDGE_HEAT);
    turn->is_tilted = turn->heat > TILT_HEAT;
    PhysVec shove = {ball_chance(world, range.first, 3, -0.7f, 0.7f), -1};
    for (uint32_t i = range.first; i < range.end; i++) {
        ball_set_velocity(
            world, i,
            phys_add_scaled(ball_state(world, i).velocity, shove, tuned(world, NUDGE_SPEED)));
    }
}

/* Before the launch the flippers choose the mission, and after it they move the lit lanes. */
static void follow_flipper_buttons(Shooter shooter, Input before, Input now)
{
    int direction =
        input_pressed(before, now, BUTTON_RIGHT) - input_pressed(before, now, BUTTON_LEFT);
    if (direction != 0 && !shooter.turn->has_launched) {
        missions_choose(rules_of(shooter), shooter.missions, direction);
    } else if (direction != 0 && rules_of(shooter)->has_lane_change) {
        lamps_shift_lanes(shooter.world, shooter.seat, direction);
    }
}

/* Until such a ball is flipped, presses work and holding does not. */
static bool has_cradled_too_long(Shooter shooter)
{
    const World *world = shooter.world;
    bool is_too_long = false;
    for (uint32_t i = 0; i < MULTIBALL; i++) {
        is_too_long |= world->balls[i].idle_ticks > LONGEST_CRADLE_TICKS;
    }
    return is_too_long && shooter.turn->has_launched && !world->table->spec.mode->plays_apart &&
           match_player_count(world) > 1;
}

static void apply_input(Shooter shooter, Input now, Events *events)
{
    World *world = shooter.world;
    Turn *turn = shooter.turn;
    Input before = world->seats[shooter.seat].input;
    if (turn->is_tilted) {
        before = now = (Input){0};
    }
    if (has_cradled_too_long(shooter)) {
        input_set_button(&now, BUTTON_LEFT, false);
        input_set_button(&now, BUTTON_RIGHT, false);
    }
    if (turn->has_launched && input_pressed(before, now, BUTTON_NUDGE)) {
        nudge(shooter);
    }
    follow_flipper_buttons(shooter, before, now);
    uint32_t auto_launch_ticks = turn->has_launched ? AUTO_LAUNCH_TICKS : FIRST_LAUNCH_TICKS;
    if (pinball_work(world, shooter.seat, before, now, auto_launch_ticks, events) &&
        !turn->has_launched) {
        turn->has_launched = true;
        turn->save_ticks = (uint16_t)(tuned(world, SAVE_SECONDS) * TICKS_PER_SECOND);
    }
}

static uint16_t counted_down(uint16_t ticks)
{
    return (uint16_t)(ticks - (ticks > 0));
}

void turn_before_step(Shooter shooter, Input input, Events *events)
{
    World *world = shooter.world;
    Turn *turn = shooter.turn;
    uint32_t spare = ball_first_free(world, balls_of(world->table, shooter.seat));
    if (world->match->phase != PHASE_RESULT && turn->balls_owed > 0 &&
        (spare == NO_BALL || pinball_load(world, shooter.seat, spare))) {
        turn->balls_owed--;
    }
    turn->save_ticks = counted_down(turn->save_ticks);
    turn->heat = counted_down(turn->heat);
    turn->combo_ticks = counted_down(turn->combo_ticks);
    if (turn->has_launched && !turn->is_over) {
        missions_step(shooter.missions);
    }
    lamps_open_doors(world, shooter.seat, shooter.missions->open_doors);
    apply_input(shooter, input, events);
}

static void owe_a_ball(Turn *turn)
{
    turn->balls_owed = (uint8_t)min_int(turn->balls_owed + 1, MULTIBALL);
}

/* A ball save gives back every ball of a multiball, or else one. */
static void drain(Shooter shooter, const Hit *hit, Events *events)
{
    Turn *turn = shooter.turn;
    ball_remove(shooter.world, hit->ball);
    events_add(events, hit_event(EVENT_DRAIN, shooter.seat, hit));
    if (turn->save_ticks > 0 && !turn->is_tilted) {
        turn->save_ticks = balls_to_come(shooter) > 0 ? turn->save_ticks : 0;
        owe_a_ball(turn);
    }
}

static void kick_back(Shooter shooter, const Hit *hit, Events *events)
{
    World *world = shooter.world;
    const Element *kickback = hit->element;
    if (lamp_is_lit(world, kickback) && !shooter.turn->is_tilted) {
        lamp_set(world, kickback, false);
        phys_body_set_position(world->physics, world->balls[hit->ball].body, kickback->a);
        ball_set_velocity(world, hit->ball,
                          phys_scale(element_direction(kickback), kickback->speed));
        events_add(events, hit_event(EVENT_KICK, NO_SEAT, hit));
        scoring_hit(shooter, hit, events);
    }
}

void turn_hit(Shooter shooter, const Hit *hit, Events *events)
{
    if (hit->element->kind == ELEMENT_GOAL) {
        drain(shooter, hit, events);
    } else if (hit->element->kind == ELEMENT_KICKBACK) {
        kick_back(shooter, hit, events);
    } else if (hit->element->kind == ELEMENT_FLIPPER && pinball_flip(shooter.world, hit)) {
        shooter.turn->skill_shot = 0;
        events_add(events, hit_event(EVENT_BALL_TOUCH, shooter.seat, hit));
    } else {
        scoring_hit(shooter, hit, events);
    }
}

enum { SEARCH_TICKS = 3 * TICKS_PER_SECOND };
static const float search_speed = 60;

static void rescue_balls(Shooter shooter)
{
    World *world = shooter.world;
    BallRange range = balls_of(world->table, shooter.seat);
    for (uint32_t i = range.first; i < range.end; i++) {
        if (world->balls[i].still_ticks > TICKS_PER_SECOND && pinball_cradle(world, i) != NULL) {
            world->balls[i].still_ticks = 0;
        }
        /* As a real table shakes its parts, for a ball that has come to balance on one. */
        if (ball_in_play(world, i) && world->balls[i].still_ticks == SEARCH_TICKS) {
            ball_set_velocity(world, i, phys_vec(-search_speed, 0));
        }
        if (ball_rescue(world, i)) {
            owe_a_ball(shooter.turn);
        }
    }
}

bool turn_after_step(Shooter shooter, Events *events)
{
    Turn *turn = shooter.turn;
    rescue_balls(shooter);
    if (balls_to_come(shooter) > 0) {
        return false;
    }
    if (!turn->is_over) {
        turn->is_over = true;
        turn->bonus_ticks = scoring_bonus(shooter, events) ? BONUS_TICKS : 0;
    }
    if (turn->bonus_ticks > 0) {
        turn->bonus_ticks--;
        return false;
    }
    uint8_t extra_balls = turn->extra_balls;
    if (extra_balls > 0) {
        turn_start(shooter);
        turn->extra_balls = (uint8_t)(extra_balls - 1);
    }
    return extra_balls == 0;
}

uint32_t turn_lit_shots(Shooter shooter)
{
    const Rules *rules = rules_of(shooter);
    return missions_lit_shots(rules, shooter.missions) | shooter.turn->skill_shot |
           (shooter.turn->jackpot > 0 ? rules->jackpot.shots : 0);
}

static Notice notice_of(Shooter shooter)
{
    const Turn *turn = shooter.turn;
    if (turn->is_tilted || turn->heat > NUDGE_HEAT) {
        return turn->is_tilted ? NOTICE_TILT : NOTICE_DANGER;
    }
    if (turn->is_over || !turn->has_launched) {
        return turn->is_over ? NOTICE_BONUS : NOTICE_LAUNCH;
    }
    if (balls_to_come(shooter) > 1) {
        return NOTICE_MULTIBALL;
    }
    return turn->save_ticks > 0    ? NOTICE_BALL_SAVE
           : turn->extra_balls > 0 ? NOTICE_EXTRA_BALL
                                   : NOTICE_NONE;
}

void turn_describe(Shooter shooter, SeatView *view)
{
    view->multiplier = scoring_multiplier(shooter);
    view->notice = notice_of(shooter);
}

MissionView turn_mission_view(Shooter shooter)
{
    const MissionProgress *progress = shooter.missions;
    return (MissionView){
        progress->mission,     progress->step,
        progress->count,       (progress->ticks_left + TICKS_PER_SECOND - 1U) / TICKS_PER_SECOND,
        progress->done,        turn_lit_shots(shooter),
        shooter.turn->jackpot, shooter.turn->skill_shot};
}
