/* A race: everyone plays the same pinball table at once, each on their own copy of it, with as many
 * balls as they need. The highest score after three minutes wins. */
#include "game/match.h"
#include "game/mode_list.h"
#include "game/pinball_autopilot.h"
#include "game/pinball_bot.h"
#include "game/turn.h"

enum { SEATS = MAX_PINBALL_SEATS, RACE_TICKS = 3 * 60 * TICKS_PER_SECOND };

_Static_assert(SEATS *MULTIBALL <= MAX_BALLS, "every seat can have a multiball");

typedef struct Race {
    Turn turns[SEATS];
    MissionProgress missions[SEATS];
} Race;

/* clang-format off */
#define SEAT_FIELDS(F, T, seat) TURN_FIELDS(F, T, turns[seat]) MISSION_FIELDS(F, T, missions[seat])
#define RACE_FIELDS(F, T) \
    SEAT_FIELDS(F, T, 0) SEAT_FIELDS(F, T, 1) SEAT_FIELDS(F, T, 2) SEAT_FIELDS(F, T, 3)
/* clang-format on */
DEFINE_FIELD_TABLE(race_layout, Race, RACE_FIELDS);

/* A caller with a const world only reads through it. */
static Shooter shooter_at(const World *world, uint32_t seat)
{
    Race *race = world->mode_state;
    return (Shooter){(World *)world, seat, &race->turns[seat], &race->missions[seat]};
}

static void join_race(World *world, uint32_t seat)
{
    Shooter shooter = shooter_at(world, seat);
    missions_start(&world->table->spec.rules, shooter.missions);
    turn_start(shooter);
}

static void start_race(World *world)
{
    pinball_start(world);
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        join_race(world, seat);
    }
}

static Input play_as_bot(const World *world, uint32_t seat)
{
    return pinball_bot(world, seat, turn_lit_shots(shooter_at(world, seat)));
}

static void step_race(World *world, const Input inputs[], Events *events)
{
    uint32_t seats = world->table->spec.seat_count;
    for (uint32_t seat = 0; seat < seats; seat++) {
        if (seat_is_taken(world, seat)) {
            turn_before_step(shooter_at(world, seat), inputs[seat], events);
        } else {
            balls_clear(world, seat);
            pinball_work(world, seat, (Input){0}, (Input){0}, 0, events);
        }
    }
    Hit hit;
    for (Hits hits = balls_step(world); pinball_next_hit(world, &hits, &hit, events);) {
        uint32_t seat = table_ball_seat(world->table, hit.ball);
        if (seat < seats) {
            turn_hit(shooter_at(world, seat), &hit, events);
        }
    }
    for (uint32_t seat = 0; seat < seats && world->match->phase == PHASE_PLAY; seat++) {
        if (seat_is_taken(world, seat) && turn_after_step(shooter_at(world, seat), events)) {
            turn_start(shooter_at(world, seat));
        }
    }
    if (world->match->phase == PHASE_PLAY && world->match->phase_ticks >= RACE_TICKS) {
        match_finish(world, match_sole_leader(world), events);
    }
}

static void describe_race(const World *world, View *view)
{
    view->scoreboard.time_limit_ticks = RACE_TICKS;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        turn_describe(shooter_at(world, seat), &view->scoreboard.seats[seat]);
        view->missions[seat] = turn_mission_view(shooter_at(world, seat));
    }
}

const Mode race_mode = {
    .name = "race",
    .pitch =
        "Pinball for up to four at once. Three minutes, no last ball, and the best score wins.",
    .min_seats = 2,
    .max_seats = SEATS,
    .least_players = 2,
    .max_balls = SEATS * MULTIBALL,
    .plays_apart = true,
    .has_rules = true,
    .kinds = TURN_KINDS,
    .tuning = turn_tuning,
    .tuning_count = TURN_TUNING_COUNT,
    .state = &race_layout,
    .golden_hash = UINT64_C(0xCC5B65510B3C687A),
    .check_seat = pinball_check_seat,
    .start_match = start_race,
    .join = join_race,
    .bot = play_as_bot,
    .autopilot = pinball_autopilot,
    .step = step_race,
    .describe = describe_race,
};
