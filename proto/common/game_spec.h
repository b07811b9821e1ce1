/* A NetGame that has been checked, and the limits that follow from its tick rate. Both ends of a
 * connection derive the same limits; docs/protocol.md lists them. */
#pragma once

#include "base/time_units.h"

#include <carom/net.h>

#include <stdalign.h>

/* With no authentic packet for this long, a connection is over. So is a handshake this slow. */
#define SILENCE_TIMEOUT_US (5 * SECOND_US)

/* Each end sends a tick packet about this often even with nothing to say, or in congestion. */
#define LONGEST_PACKET_GAP_US (240 * MS_US)

/* A time that is this much before the last one must be from another clock. */
#define MAX_CLOCK_SETBACK_US SECOND_US
#define CLOCK_SETBACK_TEXT "the time has gone backwards: give every call the time of the same clock"

/* The most ticks in one packet, at the highest tick rate. */
enum { MAX_PACKET_TICKS = 255 };

typedef struct GameSpec {
    NetGame def; /* with no zero that stands for a default */
    alignas(max_align_t) uint8_t idle_input[NET_MAX_INPUT_SIZE];
    int64_t tick_us;
    uint32_t max_lead_ticks;   /* a client predicts this far past the confirmed tick, then holds */
    uint32_t max_behind_ticks; /* a client that is further behind gets a snapshot */
    uint32_t keyframe_ticks;   /* between the server's saved states; above `max_behind_ticks` */
    uint32_t ring_ticks;       /* of inputs that either end keeps; a power of two */
    uint32_t count_bits;       /* of a number of ticks in a packet */
    uint32_t max_packet_ticks; /* the largest such number; above `max_lead_ticks` */
} GameSpec;

/* Fails with NET_ERROR_BAD_DEFINITION, and a text that names the member at fault. */
bool game_spec_init(GameSpec *spec, const NetGame *def, NetFailure *failure);

/* The nearest whole number of ticks, and at least one. */
uint32_t game_ticks_in_ms(const GameSpec *spec, uint32_t ms);

/* The latest tick, up to this one, at which the state is saved and hashed. */
static inline NetTick game_saved_tick(const GameSpec *spec, NetTick tick)
{
    return tick - tick % spec->def.save_interval;
}

/* Positive if `to` is later. */
static inline int32_t tick_distance(NetTick from, NetTick to)
{
    return (int32_t)(to - from);
}

static inline bool tick_precedes(NetTick a, NetTick b)
{
    return tick_distance(a, b) > 0;
}

static inline NetTick tick_earlier(NetTick a, NetTick b)
{
    return tick_precedes(a, b) ? a : b;
}

static inline NetTick tick_later(NetTick a, NetTick b)
{
    return tick_precedes(a, b) ? b : a;
}

static inline uint32_t power_of_two_above(uint32_t value)
{
    uint32_t power = 1;
    while (power <= value) {
        power *= 2;
    }
    return power;
}
