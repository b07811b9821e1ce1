/* Collects the pieces of a snapshot and unpacks them. Every size is checked before it is allocated.
 */
#pragma once

#include "base/text.h"
#include "game/table.h"
#include "proto/carom/messages.h"

enum { MAX_WORLD_BYTES = 128 * 1024 };

/* Zero is idle. */
typedef struct Download {
    Snapshot header;
    ByteWriter packed; /* owned */
} Download;

/* These two return false if the server broke the protocol. */
bool download_start(Download *download, const Snapshot *header);
bool download_add(Download *download, const Piece *piece);

bool download_is_complete(const Download *download);

/* The caller frees it. NULL on failure. */
Table *download_table(const Download *download, Error *error);

bool download_world(const Download *download, ByteWriter *blob);

void download_clear(Download *download);
