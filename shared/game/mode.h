/* A mode: the rules of one game. Countdown, seats, result and rematch are common, in match.h.
 *
 * A mode's functions read nothing but the world and its table. They must cope with any state that
 * its field table allows, since a world can come from the network. */
#pragma once

#include "game/events.h"
#include "game/world.h"

enum { MODE_NAME_SIZE = 16 };

/* A number that the mode takes from its table. */
typedef struct Tuning {
    const char *name;
    float low, high;
} Tuning;

struct Mode {
    const char *name;
    uint32_t min_seats, max_seats;
    uint32_t max_balls;
    const Tuning *tuning;
    uint32_t tuning_count;
    const Record *state;
    /* What golden_match gives on the mode's first table. It changes whenever play does. */
    uint64_t golden_hash;

    /* What the mode needs and the table lacks, or NULL. */
    const char *(*check_table)(const Table *table);
    /* Scores are zero, no ball is in play, and the mode's state is zeroed. */
    void (*start_match)(World *world);
    /* What the bot in this seat does. */
    Input (*bot)(const World *world, uint32_t seat);
    /* One tick, in any phase. Each Seat.input is still that of the tick before. */
    void (*step)(World *world, const Input inputs[], Events *events);
};

extern const Mode pong_mode;

/* NULL past the last. */
const Mode *mode_at(uint32_t index);

/* NULL if there is none of that name. */
const Mode *mode_find(const char *name);
