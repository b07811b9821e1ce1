/* Work for the disk, in order, and bounded in size. */
#pragma once

#include "server/lobby/storage_hooks.h"

typedef enum JobKind { JOB_RECORD, JOB_SAVE, JOB_FORGET } JobKind;

typedef struct Job {
    struct Job *next;
    JobKind kind;
    ReplayPart part; /* its take is owned */
    SavedRoom *room; /* owned */
    uint64_t room_id;
} Job;

/* Zero is empty. It has no lock of its own. */
typedef struct JobQueue {
    Job *first, *last;
    size_t size; /* roughly, in bytes */
} JobQueue;

/* Whether losing it would lose more than the next job of its kind puts right. */
bool job_is_essential(const Job *job);

void job_free(Job *job);

void job_queue_push(JobQueue *queue, Job *job);

/* NULL if it is empty. */
Job *job_queue_pop(JobQueue *queue);

/* Moves all of `from` to the end of `to`. */
void job_queue_move(JobQueue *to, JobQueue *from);

void job_queue_clear(JobQueue *queue);
