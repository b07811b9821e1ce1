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

/* The file's signature and its header record. The header's `release` is filled in here. */
Bytes encoder_header(Encoder *encoder, ReplayHeader header, const Table *table);

/* The chunk record of a segment, which must not be empty. The segment is simulated again to get its
 * views and events. */
Bytes encoder_segment(Encoder *encoder, const ReplaySegment *segment);

Bytes encoder_chunk(Encoder *encoder, Chunk *chunk, const Table *table);

/* The end record, which says that the file is whole. */
Bytes encoder_end(Encoder *encoder);
