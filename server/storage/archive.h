/* The archive: a server's storage hooks, on a real disk. Use it from the tick thread.
 *
 * Open it, give its hooks to a new server, and start it. In the end shut the server down, stop the
 * archive, and free first the server and then the archive. */
#pragma once

#include "server/lobby/server.h"
#include "server/storage/writer.h"

typedef struct ArchiveConfig {
    const Catalog *catalog; /* borrowed */
    const char *database;
    bool keeps_rooms;                  /* or else only results and high scores */
    const ReplayFolderConfig *replays; /* NULL to record nothing */
} ArchiveConfig;

typedef struct Archive Archive;

/* Opens the database and the replay folder. NULL on failure. */
Archive *archive_open(const ArchiveConfig *config, Error *error);

StorageHooks archive_hooks(Archive *archive);

/* Restores the stored rooms in the server, and starts writing and answering. */
bool archive_start(Archive *archive, Server *server, Error *error);

/* Has the server tell its players of the results that have now been stored, and of the answers that
 * have been found. */
void archive_report(Archive *archive, Server *server);

/* See writer_configure. Call it as the tick thread would, with the server standing still. Until
 * then, no visit or chat is recorded. */
void archive_configure(Archive *archive, const WriterSettings *settings);

/* Any thread may call these two. */
void archive_flush(const Archive *archive);
WriterStats archive_stats(const Archive *archive);

WriterEnd archive_stop(Archive *archive, int64_t timeout_us);
void archive_free(Archive *archive);
