/* Makes the pieces of replay files: a header, any number of chunks, and an end.
 *
 * It keeps nothing from one piece to the next, so one encoder serves all the files of a thread. The
 * bytes that it returns last until its next call. */
#pragma once

#include "replay/chunk.h"
#include "replay/segment.h"

typedef struct Encoder Encoder;

Encoder *encoder_create(void);
void encoder_free(Encoder *encoder);

/* With the file's signature. The release is filled in. */
Bytes encoder_header(Encoder *encoder, ReplayHeader header, const Table *table);

/* Plays the take again for its views. It must not be empty. */
Bytes encoder_segment(Encoder *encoder, const ReplaySegment *segment);

Bytes encoder_chunk(Encoder *encoder, Chunk *chunk, const Table *table);

/* Says that the file is whole. */
Bytes encoder_end(Encoder *encoder);
