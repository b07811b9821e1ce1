/* One slot's inputs, from their arrival to the tick that plays them. */
#pragma once

#include "proto/tick_packet.h"

/* Zeros may be released. */
typedef struct InputQueue {
    const GameSpec *game;
    /* Rings of the inputs that came in time, and of the tick that each is for. They are long enough
     * for the inputs that wait, and for all that a client may not have acknowledged. */
    InputRing inputs;
    NetTick *ticks;
    NetTick received_until;
    bool has_received;                  /* an input, since it was restarted */
    uint32_t quiet_ticks;               /* since `latest` was last renewed, up to a second's */
    Margin margin;                      /* the worst since it was last reported */
    uint8_t latest[NET_MAX_INPUT_SIZE]; /* the newest for a tick that has been played, even late */
} InputQueue;

/* False without memory. */
bool input_queue_init(InputQueue *queue, const GameSpec *game, const NetAllocator *allocator);
void input_queue_release(InputQueue *queue, const NetAllocator *allocator);

/* Empties the queue. `now` is the next tick to play, and `held` is played until an input arrives.
 */
void input_queue_restart(InputQueue *queue, NetTick now, const void *held);

/* Keeps the packet's inputs that are new, from the ring that it was read into. The tick `now` will
 * be played in `wait_us`. */
void input_queue_receive(InputQueue *queue, const InputPacket *packet, const InputRing *received,
                         NetTick now, int64_t wait_us);

/* The input to play at `now`. The server never waits: a missing input repeats the latest. */
const void *input_queue_play(InputQueue *queue, NetTick now);

bool input_queue_came_in_time(const InputQueue *queue, NetTick tick);

/* Whether no new input has come to play for a second. */
bool input_queue_is_silent(const InputQueue *queue);

/* Makes the queue count as silent until its next new input. */
void input_queue_silence(InputQueue *queue);

/* Returns the margin, and forgets it. */
Margin input_queue_take_margin(InputQueue *queue);
