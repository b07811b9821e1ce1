/* The blocks of a snapshot as they travel: one zstd frame each. */
#pragma once

#include "base/bytes.h"

/* Appends a frame. False if it does not fit, or zstd has no memory. */
bool compress_block(Bytes plain, ByteWriter *packed);

/* Appends a frame's contents. It never writes more than the writer has room for, whatever the frame
 * claims. False if the frame is damaged or too large, or zstd has no memory. */
bool decompress_block(Bytes packed, ByteWriter *plain);
