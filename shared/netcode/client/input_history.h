/* What the client knows of the inputs at each tick: the server's word for the past, and its own
 * inputs and a guess at the others' for the rest. */
#pragma once

#include "proto/tick_packet.h"

enum { TIMELINE_TICKS = 256 };

typedef struct Timeline {
    StreamShape shape;
    Tick confirmed_until; /* the server's inputs are known for the ticks before this */
    Tick own_until;       /* the player's are decided for those before this, and never change */
    TickInputs confirmed[TIMELINE_TICKS];
    Input own[TIMELINE_TICKS];
    Scheduled schedule[MAX_SEATS];
} Timeline;

/* Starts at a snapshot's tick. `latest` is what each seat played just before it. */
void timeline_start(Timeline *timeline, StreamShape shape, Tick tick, const TickInputs *latest);

/* Goes on from a snapshot that is ahead of everything confirmed. */
void timeline_skip_to(Timeline *timeline, Tick tick, const TickInputs *latest);

/* Takes what is new in a packet that starts no later than `confirmed_until`. */
void timeline_confirm(Timeline *timeline, const ConfirmPacket *packet);

/* The player's input for the tick `own_until`. */
void timeline_add_own(Timeline *timeline, Input input);

/* For a tick that is confirmed, or for which the player has decided. */
TickInputs timeline_best_guess(const Timeline *timeline, Tick tick);

/* The acknowledgement, and every input of the player's that the server has not yet played. */
void timeline_fill_packet(const Timeline *timeline, InputPacket *packet);
