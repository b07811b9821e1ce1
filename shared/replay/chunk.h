/* A chunk of a replay, unpacked. It needs nothing but the table to be played or verified. */
#pragma once

#include "proto/carom/messages.h"
#include "replay/rows.h"

typedef struct Chunk {
    ReplayChunk head;
    Bytes keyframe; /* borrowed: the world at the first tick */

    /* For each tick: its inputs and events, and the hash and the view of the world after it. */
    TickInputs inputs[MAX_BLOCK_ROWS];
    uint16_t hashes[MAX_BLOCK_ROWS];
    View views[MAX_BLOCK_ROWS];
    Events events[MAX_BLOCK_ROWS];
} Chunk;

/* Serialises a chunk, and rounds its views to the precision that is stored. `block` is scratch
 * space. */
void chunk_write(Chunk *chunk, const Table *table, ColumnBlock *block, ByteWriter *writer);

/* Parses a chunk and cleans its players' names. False if the bytes are malformed. */
bool chunk_read(Chunk *chunk, const Table *table, uint32_t format, ColumnBlock *block, Bytes bytes);

/* These write and read a protobuf message that is preceded by its length. */
void message_write(const pb_msgdesc_t *type, const void *message, ByteWriter *writer);
bool message_read(const pb_msgdesc_t *type, void *message, ByteReader *reader);
