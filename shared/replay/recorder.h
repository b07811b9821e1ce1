/* Turns the ticks that a client has verified into two replays. One holds all matches until one is
 * on another table, and goes to a sink. The other holds the latest match, and stays in memory. */
#pragma once

#include "replay/encoder.h"

/* Receives the pieces of the replay of all play, in order. */
typedef void RecorderSink(void *context, Bytes piece);

/* Set the first three members, and the rest to zero. */
typedef struct Recorder {
    ReplayHeader header;
    RecorderSink *sink; /* or NULL */
    void *context;

    Encoder *encoder;
    Table *table; /* its own copy */
    ReplaySegment *segment;
    uint32_t match_number;
    ByteWriter match; /* owned: the latest match's chunks */
} Recorder;

/* Adds a verified tick: the world before it, its inputs, and the hash of the world after it. */
void recorder_add(Recorder *recorder, const World *before, const TickInputs *inputs, uint64_t hash,
                  const Roster *roster);

/* The latest match so far, as a whole file that the caller frees. Empty if there has been no play.
 */
ByteWriter recorder_latest_match(Recorder *recorder);

/* Ends the sink's replay, and frees everything. */
void recorder_close(Recorder *recorder);
