#include "game/match.h"

#include "game/flipper.h"
#include "game/lamp.h"
#include "game/paddle.h"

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

void match_award(World *world, uint32_t seat, uint32_t points)
{
    uint32_t *score = &world->seats[seat].score;
    *score = (uint32_t)min_int((int64_t)*score + points, UINT32_MAX);
}

bool match_takes_latecomers(const World *world)
{
    const Mode *mode = world->table->spec.mode;
    return mode->join != NULL && (mode->takes_latecomers == NULL || mode->takes_latecomers(world));
}

static void start_play(World *world)
{
    const TableSpec *spec = &world->table->spec;
    world->match->lineup++;
    world->match->winner = NO_SEAT;
    enter_phase(world->match, world->match->is_warm_up ? PHASE_PLAY : PHASE_COUNTDOWN);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        world->seats[seat].score = 0;
    }
    balls_clear(world, NO_SEAT);
    memset(world->mode_state, 0, spec->mode->state->size);
    for (uint32_t i = 0; i < world->table->lamp_count; i++) {
        lamp_set(world, &spec->elements[world->table->lamps[i]], false);
    }
    if (spec->mode->start_match != NULL) {
        spec->mode->start_match(world);
    }
}

static uint32_t bots_in(const World *world)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        count += world->seats[seat].occupant == OCCUPANT_BOT;
    }
    return count;
}

/* Bots stay only while the mode needs them to make up its numbers, or the room has asked for them.
 */
static void dismiss_spare_bots(World *world)
{
    for (uint32_t seat = world->table->spec.seat_count; seat-- > 0;) {
        if (world->seats[seat].occupant == OCCUPANT_BOT &&
            match_player_count(world) > world->table->spec.mode->least_players &&
            bots_in(world) > world->match->bot_count) {
            world->seats[seat].occupant = OCCUPANT_NOBODY;
            world->seats[seat].score = 0;
        }
    }
}

static void open_match(World *world, const MatchSettings *settings)
{
    *world->match = (Match){.tick = settings->first_tick,
                            .random = settings->seed,
                            .number = settings->number,
                            .score_limit = settings->score_limit,
                            .high_score = settings->high_score,
                            .bot_count = (uint16_t)min_int(settings->bot_count, MAX_SEATS),
                            .is_warm_up = settings->is_warm_up};
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        world->seats[seat] = (Seat){
            .input.axis = AXIS_CENTER,
            .wins = (uint16_t)min_int(settings->wins[seat], UINT16_MAX),
            .skill = (uint8_t)(SKILL_NORMAL + clamp_int(settings->bot_level, -1, 1)),
            .occupant = settings->people >> seat & 1 ? OCCUPANT_PERSON : OCCUPANT_BOT,
        };
    }
    dismiss_spare_bots(world);
    for (uint32_t mover = 0; mover < world->table->mover_count; mover++) {
        ElementKind kind = mover_element(world->table, mover)->kind;
        if (kind == ELEMENT_PADDLE) {
            paddle_create(world, mover);
        } else if (kind == ELEMENT_FLIPPER) {
            flipper_create(world, mover);
        }
    }
    start_play(world);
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
        world->seats[i].wins = (uint16_t)progress->seats[i].wins;
    }
    if (spec->mode->resume != NULL) {
        spec->mode->resume(world, progress);
    }
    if (progress->phase == PHASE_RESULT) {
        balls_clear(world, NO_SEAT);
    }
    world->match->number = progress->number;
    world->match->phase = (uint8_t)progress->phase;
    world->match->phase_ticks = progress->phase_ticks;
    world->match->winner = (uint8_t)progress->winner;
}

void match_finish(World *world, uint32_t winner, Events *events)
{
    balls_clear(world, NO_SEAT);
    world->match->winner = (uint8_t)winner;
    enter_phase(world->match, PHASE_RESULT);
    if (world->match->is_warm_up) {
        return;
    }
    if (winner != NO_SEAT && world->seats[winner].wins < UINT16_MAX) {
        world->seats[winner].wins++;
    }
    events_add(events,
               (Event){.kind = EVENT_WIN, .seat = winner, .element = NO_ELEMENT, .ball = NO_BALL});
}

uint32_t match_score_limit(const World *world, float table_limit)
{
    return world->match->score_limit != 0 ? world->match->score_limit : (uint32_t)table_limit;
}

static void sit_down(World *world, uint32_t index)
{
    const Mode *mode = world->table->spec.mode;
    Seat *seat = &world->seats[index];
    if (world->match->phase == PHASE_COUNTDOWN && seat->occupant == OCCUPANT_PERSON) {
        return; /* the match was made with them in it */
    }
    *seat = (Seat){.occupant = OCCUPANT_PERSON, .skill = seat->skill};
    if (world->match->phase == PHASE_RESULT) {
        return;
    }
    dismiss_spare_bots(world);
    if (mode->join != NULL) {
        mode->join(world, index);
    } else {
        start_play(world);
    }
}

/* In a match the seat stays empty and keeps its score, so that no bot wins in a leaver's place. A
 * player who has no rival left wins by forfeit. */
static void stand_up(World *world, uint32_t index, Events *events)
{
    Seat *seat = &world->seats[index];
    if (world->match->is_warm_up) {
        seat->occupant = OCCUPANT_BOT;
        dismiss_spare_bots(world);
    } else if (occupant_is_person(seat->occupant)) {
        seat->occupant = OCCUPANT_NOBODY;
        if (world->match->phase != PHASE_RESULT && world->table->spec.mode->least_players > 1 &&
            match_player_count(world) == 1) {
            match_finish(world, match_sole_leader(world), events);
        }
    }
}

static void apply_command(World *world, uint32_t index, const TickInputs *inputs, Events *events)
{
    Seat *seat = &world->seats[index];
    SeatCommand command = inputs->commands[index];
    if (command == SEAT_JOIN) {
        world->match->lineup++;
        sit_down(world, index);
    } else if (command == SEAT_LEAVE) {
        world->match->lineup++;
        stand_up(world, index, events);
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

static void advance_phase(World *world, Events *events)
{
    Match *match = world->match;
    match->phase_ticks += match->phase_ticks < UINT32_MAX;
    if (match->phase == PHASE_COUNTDOWN && match->phase_ticks >= COUNTDOWN_TICKS) {
        enter_phase(match, PHASE_PLAY);
    } else if (match->phase == PHASE_PLAY && match->phase_ticks >= LONGEST_MATCH_TICKS) {
        match_finish(world, match_sole_leader(world), events);
    }
}

void match_step(World *world, const TickInputs *inputs, Events *events)
{
    const TableSpec *spec = &world->table->spec;
    Input played[MAX_SEATS] = {0};
    events->count = 0;
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        apply_command(world, seat, inputs, events);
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
        advance_phase(world, events);
        spec->mode->step(world, played, events);
    }
    if (world->match->is_warm_up && world->match->phase == PHASE_RESULT) {
        start_play(world);
    }
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        world->seats[seat].input = played[seat];
    }
    world->match->tick++;
}
