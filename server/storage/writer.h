/* The one thread that waits for the disk. Nothing here makes its caller wait, except to flush
 * or to stop.
 *
 * A failure is logged when it begins and when it ends, and counted. Results and the last
 * checkpoints are tried again until they are stored; other work is dropped, since more of it
 * follows. */
#pragma once

#include "server/storage/audit_pruner.h"
#include "server/storage/job_queue.h"
#include "server/storage/records.h"
#include "server/storage/replay_folder.h"

/* The queue's limit, which is some ten seconds of a full server's work. Essential jobs may fill it
 * to twice this size. */
enum { MAX_QUEUE_BYTES = 24 * 1024 * 1024 };

typedef struct WriterStats {
    uint64_t results, checkpoints, chunks; /* stored */
    uint64_t errors;                       /* writes that failed */
    uint64_t delays;                       /* writes that took over 2 s */
    uint64_t dropped;                      /* jobs that found the queue full */
} WriterStats;

typedef struct Writer Writer;

/* What goes into the database. */
typedef enum StorageMode {
    KEEP_RESULTS,
    KEEP_RESULTS_AND_ROOMS,
    KEEP_NOTHING, /* a result only waits for its replay to be whole, and is then passed on */
} StorageMode;

/* The writer borrows the records and the replay folder, and uses them once it has been started. The
 * replay folder may be NULL. */
Writer *writer_create(Records *records, ReplayFolder *replay_folder, StorageMode keeping);
bool writer_start(Writer *writer, Error *error);

typedef struct WriterSettings {
    char server_name[NAME_SIZE]; /* for the replays */
    Retention retention;
} WriterSettings;

/* Until this has been called, no visit or chat is deleted. */
void writer_configure(Writer *writer, const WriterSettings *settings);

/* Waits, for a second at most, until the jobs that have been submitted so far have been tried. */
void writer_flush(Writer *writer);

/* Whether the queue is within its limit. */
bool writer_has_room(Writer *writer);

/* Queues a job and takes ownership of it. If the queue is full, the job is dropped. */
void writer_submit(Writer *writer, Job *job);

/* Moves the jobs of the results that have been stored since the last call to `saved`. It also
 * notices a slow disk, so call it often. */
void writer_collect(Writer *writer, JobQueue *saved);

WriterStats writer_stats(Writer *writer);

typedef enum WriterEnd {
    WRITER_DONE,
    WRITER_FAILED, /* something essential was not stored */
    WRITER_STUCK,  /* it is still running, so free nothing that it uses, and end the process */
} WriterEnd;

/* Waits at most `timeout_us` for the thread to finish its jobs. Failed writes are retried for two
 * thirds of that time. */
WriterEnd writer_stop(Writer *writer, int64_t timeout_us);

void writer_free(Writer *writer);
