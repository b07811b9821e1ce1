/* A game of any size, for testing the netcode library. Every input byte and slot change is mixed
 * into the state, and the rest of the state is noise that does not compress. */
#pragma once

#include <carom/net.h>

/* The level's bytes. */
typedef struct SyntheticLevel {
    uint32_t state_size; /* at least sizeof(SyntheticState) */
    uint32_t input_size;
} SyntheticLevel;

enum { SYNTHETIC_MAGIC = 0x5EED };

typedef struct SyntheticState {
    uint32_t magic; /* a state with another value is not valid */
    uint32_t steps;
    SyntheticLevel level;
    uint64_t mix;
    uint32_t joins, leaves, interruptions;
    NetPresence presence;
    uint32_t last_press_tick;           /* of slot 0 */
    uint8_t first_bytes[NET_MAX_SLOTS]; /* of the latest inputs */
    uint8_t noise[];
} SyntheticState;

/* An event: the first byte of a slot's input has become SYNTHETIC_PRESS. */
enum { SYNTHETIC_PRESS = 0xFF };

typedef struct SyntheticPress {
    uint32_t slot;
} SyntheticPress;

/* A flat game, to be played on this level. */
NetGame synthetic_game(uint32_t ticks_per_second, SyntheticLevel level);

/* Gives the game its own create, destroy, save and load. */
void synthetic_use_own_saving(NetGame *game);

/* For net_client_corrupt: flips a bit of `mix`. */
bool synthetic_corrupt(void *context, void *state);
