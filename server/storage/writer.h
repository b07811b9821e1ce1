/* The one thread that waits for the disk. Nothing here makes its caller wait, except to stop.
 *
 * A failure is logged when it begins and when it ends, and counted. Results and the last
 * checkpoints are tried again until they are stored; other work is dropped, since more of it
 * follows. */
#pragma once

#include "server/storage/job_queue.h"
#include "server/storage/records.h"
#include "server/storage/replay_folder.h"

/* Some ten seconds of a full server's work. Essential jobs may take as much again. */
enum { MAX_QUEUE_BYTES = 24 * 1024 * 1024 };

typedef struct WriterStats {
    uint64_t results, checkpoints, chunks; /* stored */
    uint64_t errors;                       /* writes that failed */
    uint64_t delays;                       /* writes that took over 2 s */
    uint64_t dropped;                      /* jobs that found the queue full */
} WriterStats;

typedef struct Writer Writer;

/* It borrows both, and may use them once it has been started. The shelf may be NULL. */
Writer *writer_create(Records *records, ReplayFolder *replay_folder, bool keeps_rooms);
bool writer_start(Writer *writer, Error *error);

/* Takes the job over. */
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

/* Lets it finish its work, and try again for most of this time if that fails. */
WriterEnd writer_stop(Writer *writer, int64_t timeout_us);

void writer_free(Writer *writer);
