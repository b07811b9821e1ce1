#include "game/match.h"

#include "game/flipper.h"
#include "game/lamp.h"
#include "game/paddle.h"

/* How long the result ignores presses, so that one meant for the last rally does not skip it. */
enum { RESULT_GRACE_TICKS = TICKS_PER_SECOND / 2 };

static void enter_phase(Match *match, Phase phase)
{
    match->phase = (uint8_t)phase;
    match->phase_ticks = 0;
}

uint32_t match_player_count(const World *world)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        count += seat_is_taken(world, seat);
    }
    return count;
}

uint32_t match_sole_leader(const World *world)
{
    uint32_t leader = NO_SEAT;
    int64_t best = -1;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        if (seat_is_taken(world, seat) && world->seats[seat].score >= best) {
            leader = world->seats[seat].score > best ? seat : NO_SEAT;
            best = world->seats[seat].score;
        }
    }
    return leader;
}

uint32_t match_last_place(const World *world, uint32_t candidates)
{
    uint32_t last = NO_SEAT;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        if ((candidates >> seat & 1) &&
            (last == NO_SEAT || world->seats[seat].score < world->seats[last].score)) {
            last = seat;
        }
    }
    return last;
}

void match_award(World *world, uint32_t seat, uint32_t points)
{
    uint32_t *score = &world->seats[seat].score;
    *score = (uint32_t)min_int((int64_t)*score + points, UINT32_MAX);
}

void match_restart(World *world)
{
    const TableSpec *spec = &world->table->spec;
    world->match->number++;
    world->match->lineup++;
    world->match->winner = NO_SEAT;
    enter_phase(world->match, PHASE_COUNTDOWN);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        world->seats[seat].score = 0;
        world->seats[seat].ready = false;
    }
    balls_clear(world);
    memset(world->mode_state, 0, spec->mode->state->size);
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        lamp_set(world, &spec->elements[world->table->lamps[i]], false);
    }
    if (spec->mode->start_match != NULL) {
        spec->mode->start_match(world);
    }
}

static void open_match(World *world, const MatchSettings *settings)
{
    world->match->tick = settings->first_tick;
    world->match->random = settings->seed;
    world->match->score_limit = settings->score_limit;
    world->match->high_score = settings->high_score;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        world->seats[seat] = (Seat){
            .input.axis = AXIS_CENTER,
            .skill = (uint8_t)(SKILL_NORMAL + clamp_int(settings->bot_level, -1, 1)),
            .occupant =
                seat < world->table->spec.mode->least_players ? OCCUPANT_BOT : OCCUPANT_NOBODY,
        };
    }
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        ElementKind kind = mover_element(world->table, mover)->kind;
        if (kind == ELEMENT_PADDLE) {
            paddle_create(world, mover);
        } else if (kind == ELEMENT_FLIPPER) {
            flipper_create(world, mover);
        }
    }
    match_restart(world);
}

World *world_create(const Table *table, const MatchSettings *settings)
{
    World *world = world_allocate(table, settings->seed);
    if (world != NULL) {
        open_match(world, settings);
    }
    return world;
}

MatchProgress match_progress(const World *world)
{
    const TableSpec *spec = &world->table->spec;
    const Match *match = world->match;
    MatchProgress progress = {.number = match->number,
                              .phase = match->phase,
                              .phase_ticks = match->phase_ticks,
                              .winner = match->winner,
                              .turn = NO_SEAT};
    for (uint32_t i = 0; i < spec->seat_count; i++) {
        const Seat *seat = &world->seats[i];
        progress.seats[i] = (SeatProgress){seat->occupant, seat->score, seat->wins};
    }
    if (spec->mode->save_progress != NULL) {
        spec->mode->save_progress(world, &progress);
    }
    return progress;
}

void match_resume(World *world, const MatchProgress *progress)
{
    const TableSpec *spec = &world->table->spec;
    for (uint32_t i = 0; i < spec->seat_count; i++) {
        world->seats[i].occupant = (uint8_t)progress->seats[i].occupant;
        world->seats[i].score = progress->seats[i].score;
        world->seats[i].wins = (uint8_t)progress->seats[i].wins;
    }
    if (spec->mode->resume != NULL) {
        spec->mode->resume(world, progress);
    }
    if (progress->phase == PHASE_RESULT) {
        balls_clear(world);
    }
    world->match->number = progress->number;
    world->match->phase = (uint8_t)progress->phase;
    world->match->phase_ticks = progress->phase_ticks;
    world->match->winner = (uint8_t)progress->winner;
}

void match_finish(World *world, uint32_t winner, Events *events)
{
    balls_clear(world);
    world->match->winner = (uint8_t)winner;
    if (winner != NO_SEAT && world->seats[winner].wins < UINT8_MAX) {
        world->seats[winner].wins++;
    }
    enter_phase(world->match, PHASE_RESULT);
    events_add(events,
               (Event){.kind = EVENT_WIN, .seat = winner, .element = NO_ELEMENT, .ball = NO_BALL});
}

uint32_t match_score_limit(const World *world, float table_limit)
{
    return world->match->score_limit != 0 ? world->match->score_limit : (uint32_t)table_limit;
}

/* Bots stay only while they are needed to make up the numbers. */
static void dismiss_spare_bots(World *world)
{
    for (uint32_t seat = world->table->spec.seat_count; seat-- > 0;) {
        if (world->seats[seat].occupant == OCCUPANT_BOT &&
            match_player_count(world) > world->table->spec.mode->least_players) {
            world->seats[seat].occupant = OCCUPANT_NOBODY;
            world->seats[seat].score = 0;
        }
    }
}

static void sit_down(World *world, uint32_t index)
{
    const Mode *mode = world->table->spec.mode;
    world->seats[index] = (Seat){.occupant = OCCUPANT_PERSON, .skill = world->seats[index].skill};
    dismiss_spare_bots(world);
    if (mode->join != NULL) {
        mode->join(world, index);
    } else {
        match_restart(world);
    }
}

static void apply_command(World *world, uint32_t index, const TickInputs *inputs)
{
    Seat *seat = &world->seats[index];
    SeatCommand command = inputs->commands[index];
    if (command == SEAT_JOIN) {
        world->match->lineup++;
        sit_down(world, index);
    } else if (command == SEAT_LEAVE) {
        world->match->lineup++;
        seat->occupant = OCCUPANT_BOT;
        seat->wins = 0;
        dismiss_spare_bots(world);
    } else if (command == SEAT_AWAY && seat->occupant == OCCUPANT_PERSON) {
        seat->occupant = OCCUPANT_STAND_IN;
    } else if (command == SEAT_RETURN && seat->occupant == OCCUPANT_STAND_IN) {
        seat->occupant = OCCUPANT_PERSON;
    }
    /* A person's press counters can have any value when they take the controls. Adopting their
     * input as the last one keeps that from counting as a press. */
    if (command != SEAT_NO_COMMAND && seat->occupant == OCCUPANT_PERSON) {
        seat->input = inputs->seats[index];
    }
}

/* Returns whether everyone is ready. */
static bool gather_readiness(World *world, const Input inputs[])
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
    return people > 0 && ready == people && world->match->phase_ticks >= LEAST_RESULT_TICKS;
}

static void advance_phase(World *world, const Input inputs[])
{
    Match *match = world->match;
    match->phase_ticks += match->phase_ticks < UINT32_MAX;
    if (match->phase == PHASE_COUNTDOWN && match->phase_ticks >= COUNTDOWN_TICKS) {
        enter_phase(match, PHASE_PLAY);
    } else if (match->phase == PHASE_RESULT &&
               (gather_readiness(world, inputs) || match->phase_ticks >= RESULT_TICKS)) {
        match_restart(world);
    }
}

void match_step(World *world, const TickInputs *inputs, Events *events)
{
    const TableSpec *spec = &world->table->spec;
    Input played[MAX_SEATS] = {0};
    events->count = 0;
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        apply_command(world, seat, inputs);
    }
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        Occupant occupant = world->seats[seat].occupant;
        if (occupant_is_bot(occupant)) {
            played[seat] = spec->mode->bot(world, seat);
        } else {
            played[seat] =
                occupant == OCCUPANT_PERSON ? inputs->seats[seat] : (Input){.axis = AXIS_CENTER};
        }
    }
    if (inputs->interrupts && world->match->phase != PHASE_RESULT) {
        world->match->pause_ticks = PAUSE_TICKS;
    }
    if (world->match->pause_ticks > 0) {
        world->match->pause_ticks--;
    } else {
        lamps_step(world);
        advance_phase(world, played);
        spec->mode->step(world, played, events);
    }
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        world->seats[seat].input = played[seat];
    }
    world->match->tick++;
}
