/* Turns the ticks that a client has verified into a replay: all play, for as long as it stays on
 * one table, and apart from that the latest match. */
#pragma once

#include "replay/encoder.h"

/* Given the pieces of the long replay, in order. */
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
    ByteWriter match; /* owned: the latest one's chunks */
} Recorder;

/* As from ClientObserver.verified. */
void recorder_add(Recorder *recorder, const World *before, const TickInputs *inputs, uint64_t hash,
                  const Roster *roster);

/* The latest match so far, as a whole file that the caller frees. Empty if there has been no play.
 */
ByteWriter recorder_latest_match(Recorder *recorder);

/* Ends the long replay, and frees everything. */
void recorder_close(Recorder *recorder);
