/* A chunk of a replay, unpacked. It needs nothing but the table to be played or verified. */
#pragma once

#include "proto/carom/messages.h"
#include "replay/rows.h"

typedef struct Chunk {
    ReplayChunk head;
    Bytes keyframe; /* borrowed: the world at the first tick */

    /* Of each step, and of the world after it. */
    TickInputs inputs[MAX_BLOCK_ROWS];
    uint16_t hashes[MAX_BLOCK_ROWS];
    View views[MAX_BLOCK_ROWS];
    Events events[MAX_BLOCK_ROWS];
} Chunk;

/* The sheet is scratch space. Writing rounds the views to what is stored. */
void chunk_write(Chunk *chunk, const Table *table, ColumnBlock *block, ByteWriter *writer);

/* False if it is malformed. Its names come out cleaned. */
bool chunk_read(Chunk *chunk, const Table *table, ColumnBlock *block, Bytes bytes);

/* A protobuf message, after its length. */
void message_write(const pb_msgdesc_t *type, const void *message, ByteWriter *writer);
bool message_read(const pb_msgdesc_t *type, void *message, ByteReader *reader);
