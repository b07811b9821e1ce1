/* The archive: a server's storage hooks, on a real disk. Use it from the tick thread.
 *
 * Open it, give its hooks to a new server, and start it. In the end shut the server down, stop the
 * archive, and free first the server and then the archive. */
#pragma once

#include "server/lobby/server.h"
#include "server/storage/writer.h"

/* For a server of a fleet. Either function may be NULL. */
typedef struct ArchiveListener {
    void *context;
    /* Hears of each result, in archive_report, in place of the server's players. */
    void (*stored)(void *context, const Job *job);
    /* Takes each visit and each line of chat, in place of the database. */
    void (*audit)(void *context, const AuditEntry *entry);
} ArchiveListener;

typedef struct ArchiveConfig {
    const Catalog *catalog; /* borrowed */
    const char *database;
    StorageMode keeping;
    const ReplayFolderConfig *replays; /* NULL to record nothing */
    ArchiveListener listener;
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

/* Each table's best score, for the caller to read or raise as the tick thread would. */
BestScores *archive_best_scores(Archive *archive);

/* Any thread may call these four. The first queues a result from a fleet's game server, unless the
 * disk is too far behind. The second is as StorageHooks.rating. */
void archive_import(Archive *archive, const NetFingerprint *origin, const ResultReport *report,
                    Bytes replay);
int32_t archive_rating(void *archive, const char *mode, const char *fingerprint);
void archive_flush(const Archive *archive);
WriterStats archive_stats(const Archive *archive);

WriterEnd archive_stop(Archive *archive, int64_t timeout_us);
void archive_free(Archive *archive);
