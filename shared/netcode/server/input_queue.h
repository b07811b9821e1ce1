/* One player's inputs, from their arrival to the tick that plays them. */
#pragma once

#include "proto/tick_packet.h"

/* Room for the inputs that wait, and to remember which of those played came in time. */
enum { INPUT_QUEUE_TICKS = 256 };

typedef struct QueuedInput {
    Tick tick;
    Input input;
} QueuedInput;

typedef struct InputQueue {
    QueuedInput slots[INPUT_QUEUE_TICKS]; /* only those that came in time */
    Tick received_until;
    Input latest;         /* the newest for a tick that has been played, whether late or not */
    uint32_t quiet_ticks; /* since `latest` was last renewed */
    Margin margin;        /* the worst since it was last reported */
} InputQueue;

/* `now` is the next tick to play, and `held` is played until something arrives. */
void input_queue_start(InputQueue *queue, Tick now, Input held);

/* Keeps the inputs that are new. `now` will be played in `wait_us`. */
void input_queue_receive(InputQueue *queue, const InputPacket *packet, Tick now, int64_t wait_us);

/* What to play at `now`. The server never waits: a missing input repeats the latest. */
Input input_queue_play(InputQueue *queue, Tick now);

bool input_queue_came_in_time(const InputQueue *queue, Tick tick);

/* Whether nothing new has come to play for a second. */
bool input_queue_is_dry(const InputQueue *queue);

/* Makes it so until something does. */
void input_queue_dry_up(InputQueue *queue);

/* Hands over the margin and forgets it. */
Margin input_queue_take_margin(InputQueue *queue);
