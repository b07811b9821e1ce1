#include "game/match.h"

#include "game/ball.h"
#include "game/mode.h"
#include "game/paddle.h"

/* So that a press meant for the last rally does not skip the result. */
enum { RESULT_GRACE_TICKS = TICKS_PER_SECOND / 2 };

static void enter_phase(Match *match, Phase phase)
{
    match->phase = (uint8_t)phase;
    match->phase_ticks = 0;
}

static void clear_balls(World *world)
{
    for (uint32_t i = 0; i < world->table->spec.mode->max_balls; i++) {
        ball_remove(world, i);
    }
}

static void start_match(World *world)
{
    const TableSpec *spec = &world->table->spec;
    world->match->number++;
    world->match->winner = NO_SEAT;
    enter_phase(world->match, PHASE_COUNTDOWN);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        world->seats[seat].score = 0;
        world->seats[seat].ready = false;
    }
    clear_balls(world);
    memset(world->mode_state, 0, spec->mode->state->size);
    spec->mode->start_match(world);
}

void match_open(World *world, const MatchSettings *settings)
{
    world->match->tick = settings->first_tick;
    world->match->random = settings->seed;
    world->match->score_limit = settings->score_limit;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        world->seats[seat].input.axis = AXIS_CENTER;
    }
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        paddle_create(world, mover);
    }
    start_match(world);
}

void match_finish(World *world, uint32_t winner, Events *events)
{
    clear_balls(world);
    world->match->winner = (uint8_t)winner;
    world->seats[winner].wins++;
    enter_phase(world->match, PHASE_RESULT);
    events_add(events, (Event){.kind = EVENT_WIN, .seat = winner});
}

uint32_t match_score_limit(const World *world, float table_limit)
{
    return world->match->score_limit != 0 ? world->match->score_limit : (uint32_t)table_limit;
}

static void apply_command(World *world, uint32_t index, const TickInputs *inputs)
{
    Seat *seat = &world->seats[index];
    if (inputs->commands[index] == SEAT_JOIN) {
        /* Their press counters are whatever they are: sitting down presses nothing. */
        *seat = (Seat){.occupant = OCCUPANT_PERSON, .input = inputs->seats[index]};
        start_match(world);
    } else if (inputs->commands[index] == SEAT_LEAVE) {
        seat->occupant = OCCUPANT_BOT;
        seat->wins = 0;
    }
}

static bool is_everyone_ready(World *world, const Input inputs[])
{
    uint32_t people = 0;
    uint32_t ready = 0;
    for (uint32_t i = 0; i < world->table->spec.seat_count; i++) {
        Seat *seat = &world->seats[i];
        if (seat->occupant == OCCUPANT_PERSON) {
            seat->ready |= world->match->phase_ticks >= RESULT_GRACE_TICKS &&
                           input_pressed(seat->input, inputs[i], BUTTON_ACTION);
            people++;
            ready += seat->ready;
        }
    }
    return people > 0 && ready == people;
}

static void advance_phase(World *world, const Input inputs[])
{
    Match *match = world->match;
    match->phase_ticks++;
    if (match->phase == PHASE_COUNTDOWN && match->phase_ticks >= COUNTDOWN_TICKS) {
        enter_phase(match, PHASE_PLAY);
    } else if (match->phase == PHASE_RESULT &&
               (is_everyone_ready(world, inputs) || match->phase_ticks >= RESULT_TICKS)) {
        start_match(world);
    }
}

void match_step(World *world, const TickInputs *inputs, Events *events)
{
    const TableSpec *spec = &world->table->spec;
    Input played[MAX_SEATS] = {0};
    events->count = 0;
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        apply_command(world, seat, inputs);
        bool is_person = world->seats[seat].occupant == OCCUPANT_PERSON;
        played[seat] = is_person ? inputs->seats[seat] : spec->mode->bot(world, seat);
    }
    advance_phase(world, played);
    spec->mode->step(world, played, events);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        world->seats[seat].input = played[seat];
    }
    world->match->tick++;
}
