#include "game/golden.h"

#include "base/hash.h"
#include "game/match.h"

#include <stdlib.h>

static SeatCommand scripted_command(Script *script, const Seat *seat)
{
    bool is_person = seat->occupant == OCCUPANT_PERSON;
    uint32_t mean_ticks = (is_person ? 40 : 2) * TICKS_PER_SECOND;
    if (random_below(&script->random, mean_ticks) != 0) {
        return SEAT_NO_COMMAND;
    }
    if (is_person) {
        return random_below(&script->random, 6) == 0 ? SEAT_LEAVE : SEAT_AWAY;
    }
    return seat->occupant == OCCUPANT_STAND_IN ? SEAT_RETURN : SEAT_JOIN;
}

static Input scripted_input(Script *script, const World *world, uint32_t seat)
{
    if (script->random_input_ticks[seat] > 0) {
        script->random_input_ticks[seat]--;
        return script->random_inputs[seat];
    }
    if (random_below(&script->random, 2 * TICKS_PER_SECOND) == 0) {
        script->random_input_ticks[seat] = random_below(&script->random, 20);
        script->random_inputs[seat].axis = (uint16_t)random_below(&script->random, AXIS_MAX + 1);
        script->random_inputs[seat].buttons =
            (uint16_t)random_below(&script->random, 1 << BUTTONS_BITS);
    }
    return world->table->spec.mode->bot(world, seat);
}

TickInputs script_next(Script *script, const World *world)
{
    TickInputs inputs = {.interrupts = random_below(&script->random, 90 * TICKS_PER_SECOND) == 0};
    for (uint32_t seat = 0; seat < world->table->spec.seat_count; seat++) {
        inputs.commands[seat] = (uint8_t)scripted_command(script, &world->seats[seat]);
        inputs.seats[seat] = scripted_input(script, world, seat);
    }
    return inputs;
}

uint64_t golden_match(const Table *table, uint32_t ticks)
{
    MatchSettings settings = {.seed = 1, .is_warm_up = true};
    World *world = world_create(table, &settings);
    uint8_t *buffer = world != NULL ? malloc(world_snapshot_capacity(world)) : NULL;
    Script script = {.random = 2};
    uint64_t chain = 0;
    for (uint32_t tick = 0; buffer != NULL && world != NULL && tick < ticks; tick++) {
        TickInputs inputs = script_next(&script, world);
        Events events;
        match_step(world, &inputs, &events);
        Bytes snapshot = world_save(world, buffer);
        chain = hash_bytes(snapshot.data, snapshot.size, chain);
        if (tick == ticks / 2 || world->match->phase == PHASE_RESULT) {
            settings = (MatchSettings){.seed = tick, .bot_count = tick % 3, .people = 1};
            world_free(world);
            world = world_create(table, &settings);
        }
    }
    free(buffer);
    world_free(world);
    return chain;
}
