/* Tables and worlds as they travel: one zstd frame each. */
#pragma once

#include "base/bytes.h"

/* The most that a frame of `size` bytes can take. */
size_t blob_bound(size_t size);

/* Appends a frame, and returns its size. */
size_t blob_pack(Bytes plain, ByteWriter *packed);

/* Appends the contents. It never writes more than the writer has room for, whatever the frame
 * claims. False if the frame is damaged or too large. */
bool blob_unpack(Bytes packed, ByteWriter *plain);
