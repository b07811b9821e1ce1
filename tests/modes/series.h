/* For tests that play many seeded matches. CAROM_MATCHES sets how many and CAROM_FIRST_SEED which,
 * and with --verbose each test prints its figures. */
#pragma once

#include "game/pinball_bot.h"
#include "tests/modes/fixture.h"

#include <stdlib.h>

static inline uint32_t number_from(const char *variable, uint32_t fallback)
{
    const char *text = getenv(variable);
    return text != NULL ? (uint32_t)strtoul(text, NULL, 10) : fallback;
}

static inline uint32_t match_count(void)
{
    return number_from("CAROM_MATCHES", 24);
}

static inline uint32_t seed_of(uint32_t match)
{
    return number_from("CAROM_FIRST_SEED", 1) + match;
}

/* A share's allowed error is for 200 matches, and grows as chance does with fewer. */
static inline double widened(double tolerance)
{
    return tolerance * fmax(1, sqrt(200.0 / match_count()));
}

/* About two flips a second on each side, with no look at the ball. */
static inline void flip_at_random(uint32_t *random)
{
    press(0, BUTTON_ACTION, input_held(pinball_bot(world, 0, 0), BUTTON_ACTION));
    for (Button side = BUTTON_LEFT; side <= BUTTON_RIGHT; side++) {
        bool held = input_held(inputs.seats[0], side);
        press(0, side, held != (random_below(random, held ? 10 : 20) == 0));
    }
}
