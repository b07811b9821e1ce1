/* Work for the disk, in order, and bounded in size. */
#pragma once

#include "server/storage/replay_folder.h"

typedef enum JobKind { JOB_RECORD, JOB_SAVE, JOB_FORGET, JOB_AUDIT } JobKind;

typedef struct Job {
    struct Job *next;
    JobKind kind;
    ReplayPart part;               /* its segment is owned */
    SavedRoom *room;               /* owned */
    Saved saved;                   /* what storing its result came to */
    char replay[REPLAY_NAME_SIZE]; /* of its result; empty if there is none */
    /* Of a result from a fleet's game server: its key, and the replay's bytes, which are owned. */
    NetFingerprint origin;
    uint8_t *replay_data;
    size_t replay_size;
    bool is_repeat; /* that result was stored already */
    uint64_t room_id;
    AuditEntry *audit; /* owned */
} Job;

/* A zeroed queue is empty. It has no lock of its own. */
typedef struct JobQueue {
    Job *first, *last;
    size_t size; /* roughly, in bytes */
} JobQueue;

/* Whether the job must not be dropped, because no later job would make up for it: a result, a
 * checkpoint at shutdown, or the removal of a room. */
bool job_is_essential(const Job *job);

void job_free(Job *job);

void job_queue_push(JobQueue *queue, Job *job);

/* Removes and returns the first job, or NULL if the queue is empty. */
Job *job_queue_pop(JobQueue *queue);

/* Moves all of `from` to the end of `to`. */
void job_queue_move(JobQueue *to, JobQueue *from);

void job_queue_clear(JobQueue *queue);
