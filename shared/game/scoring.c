#include "game/scoring.h"

#include "game/lamp.h"
#include "game/match.h"

enum { LONGEST_COMBO = 5 }; /* a longer one pays no more for each shot */

static const float speed_for_a_spin = 70;

uint32_t scoring_multiplier(Shooter shooter)
{
    return (1U + shooter.turn->extra_multiplier) *
           (balls_in_play(shooter.world, shooter.seat) > 1 ? 2 : 1);
}

static void announce(Shooter shooter, EventKind kind, const Hit *hit, uint32_t points,
                     uint32_t detail, Events *events)
{
    Event event = hit_event(kind, shooter.seat, hit);
    event.points = points;
    event.detail = detail;
    events_add(events, event);
    match_award(shooter.world, shooter.seat, points);
}

static void owe_balls(Shooter shooter, uint32_t in_all)
{
    shooter.turn->balls_owed = (uint8_t)max_int(
        shooter.turn->balls_owed, (int64_t)in_all - balls_in_play(shooter.world, shooter.seat));
}

static void raise_multiplier(Turn *turn, uint32_t by)
{
    turn->extra_multiplier = (uint8_t)min_int(turn->extra_multiplier + by, MAX_MULTIPLIER - 1);
}

/* All of it but its points and its doors. */
static void give_reward(Shooter shooter, const Reward *reward)
{
    Turn *turn = shooter.turn;
    raise_multiplier(turn, reward->multiplier);
    owe_balls(shooter, reward->balls);
    turn->jackpot = reward->jackpot > 0 ? reward->jackpot : turn->jackpot;
    turn->save_ticks =
        (uint16_t)max_int(turn->save_ticks, (int64_t)reward->save_seconds * TICKS_PER_SECOND);
    turn->extra_balls =
        (uint8_t)min_int(turn->extra_balls + reward->gives_extra_ball, MAX_EXTRA_BALLS);
    if (reward->lights_kickback) {
        lamps_set_all(shooter.world, ELEMENT_KICKBACK, shooter.seat, true);
    }
}

static void score_mission(Shooter shooter, const Hit *hit, Events *events)
{
    const Rules *rules = &shooter.world->table->spec.rules;
    MissionNews news = missions_hit(rules, shooter.missions, hit->element->shots);
    if (!news.has_counted) {
        return;
    }
    shooter.turn->lit_hits = (uint16_t)min_int(shooter.turn->lit_hits + 1, UINT16_MAX);
    announce(shooter, EVENT_PROGRESS, hit, news.step != NULL ? news.step->reward.points : 0, 0,
             events);
    if (news.step != NULL) {
        give_reward(shooter, &news.step->reward);
    }
    if (news.mission != NULL) {
        give_reward(shooter, &news.mission->reward);
        announce(shooter, EVENT_MISSION, hit, news.mission->reward.points,
                 (uint32_t)(news.mission - rules->missions), events);
        if (rules_is_finale(rules, shooter.missions->mission)) {
            announce(shooter, EVENT_FINALE, hit, 0, 0, events);
        }
    }
}

/* The same shot twice running is no combo. */
static void score_combo(Shooter shooter, const Hit *hit, Events *events)
{
    const Feature *combo = &shooter.world->table->spec.rules.combo;
    Turn *turn = shooter.turn;
    bool goes_on = turn->combo_ticks > 0 && turn->combo_shot != hit->element->shots;
    turn->combo_length = goes_on ? (uint8_t)min_int(turn->combo_length + 1, UINT8_MAX) : 1;
    turn->combo_shot = hit->element->shots;
    turn->combo_ticks = (uint16_t)(combo->seconds * TICKS_PER_SECOND);
    if (goes_on) {
        announce(shooter, EVENT_COMBO, hit,
                 combo->points * (uint32_t)min_int(turn->combo_length - 1, LONGEST_COMBO - 1),
                 turn->combo_length, events);
    }
}

/* A jackpot stays lit for as long as a multiball lasts. */
static void score_features(Shooter shooter, const Hit *hit, Events *events)
{
    const Rules *rules = &shooter.world->table->spec.rules;
    Turn *turn = shooter.turn;
    uint32_t shots = hit->element->shots;
    if (shots & turn->skill_shot) {
        announce(shooter, EVENT_SKILL_SHOT, hit, rules->skill_shot.points, 0, events);
    }
    turn->skill_shot = shots & rules->skill_shot.shots ? 0 : turn->skill_shot;
    if (turn->jackpot > 0 && (shots & rules->jackpot.shots)) {
        announce(shooter, EVENT_JACKPOT, hit, turn->jackpot, 0, events);
        bool is_multiball = balls_in_play(shooter.world, shooter.seat) + turn->balls_owed > 1;
        turn->jackpot = is_multiball ? turn->jackpot : 0;
    }
    if (shots & rules->combo.shots) {
        score_combo(shooter, hit, events);
    }
}

/* Lanes raise the multiplier, a bank lights the lock, and stand-ups light the kickback. */
static uint32_t complete_group(Shooter shooter, const Element *part)
{
    if (part->kind == ELEMENT_SENSOR) {
        raise_multiplier(shooter.turn, 1);
    } else {
        lamps_set_all(shooter.world, part->kind == ELEMENT_TARGET ? ELEMENT_LOCK : ELEMENT_KICKBACK,
                      shooter.seat, true);
    }
    return (uint32_t)tuned(shooter.world, GROUP_BONUS);
}

/* Does what the part does, and returns its points before the multiplier. */
static uint32_t work_part(Shooter shooter, const Hit *hit)
{
    World *world = shooter.world;
    const Element *part = hit->element;
    switch (part->kind) {
    case ELEMENT_SENSOR:
    case ELEMENT_TARGET:
    case ELEMENT_STANDUP:
        return part->score + (lamp_light_in_group(world, part) ? complete_group(shooter, part) : 0);
    case ELEMENT_SPINNER:
        return part->score * (1 + (uint32_t)(phys_length(hit->velocity_before) / speed_for_a_spin));
    case ELEMENT_LOCK:
        if (!lamp_is_lit(world, part)) {
            return part->score;
        }
        lamps_set_all(world, ELEMENT_LOCK, shooter.seat, false);
        ball_remove(world, hit->ball);
        owe_balls(shooter, MULTIBALL);
        return 11 * part->score;
    default:
        return part->score;
    }
}

void scoring_hit(Shooter shooter, const Hit *hit, Events *events)
{
    uint32_t multiplier = scoring_multiplier(shooter);
    uint32_t points = shooter.turn->is_tilted ? 0 : multiplier * work_part(shooter, hit);
    pinball_strike(shooter.world, hit, points, events);
    match_award(shooter.world, shooter.seat, points);
    if (!shooter.turn->is_tilted && hit->element->shots != 0) {
        score_features(shooter, hit, events);
        score_mission(shooter, hit, events);
    }
}

bool scoring_bonus(Shooter shooter, Events *events)
{
    const Table *table = shooter.world->table;
    int64_t points =
        (int64_t)table->spec.rules.bonus * shooter.turn->lit_hits * scoring_multiplier(shooter);
    if (points == 0 || shooter.turn->is_tilted) {
        return false;
    }
    const Hit middle = {balls_of(table, shooter.seat).first, .element_index = NO_ELEMENT,
                        .center = phys_scale(table->spec.size, 0.5f)};
    announce(shooter, EVENT_BONUS, &middle, (uint32_t)min_int(points, UINT32_MAX), 0, events);
    return true;
}
