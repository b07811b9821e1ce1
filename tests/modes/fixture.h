/* A world on any built-in table, played a tick at a time. */
#pragma once

#include "game/lamp.h"
#include "game/pinball_common.h"
#include "tests/unit/fixture.h"

static TickInputs inputs;
static Events events;

static inline void open_catalog(void)
{
    catalog_open(&catalog);
}

static inline void open_table(const char *name, uint32_t seed)
{
    world_free(world);
    world = world_create(catalog_find(&catalog, "", name), &(MatchSettings){.seed = seed});
    inputs = (TickInputs){0};
}

static inline void play(int ticks)
{
    for (; ticks > 0; ticks--) {
        match_step(world, &inputs, &events);
        memset(inputs.commands, 0, sizeof inputs.commands);
    }
}

static inline bool happened(EventKind kind)
{
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].kind == kind) {
            return true;
        }
    }
    return false;
}

/* People who do nothing in the first seats, and the countdown played out. */
static inline void start_with_people(const char *name, uint32_t count)
{
    open_table(name, 1);
    memset(inputs.commands, SEAT_JOIN, count);
    play(COUNTDOWN_TICKS + 1);
}

static inline void press(uint32_t seat, Button button, bool held)
{
    input_set_button(&inputs.seats[seat], button, held);
}

static inline void throw_ball(uint32_t ball, PhysVec from, PhysVec velocity, uint32_t owner)
{
    ball_place(world, ball, from, owner);
    ball_set_velocity(world, ball, velocity);
    world->balls[ball].idle_ticks = TICKS_PER_SECOND;
}
