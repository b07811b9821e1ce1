#include "server/storage/job_queue.h"

#include <stdlib.h>

bool job_is_essential(const Job *job)
{
    return job->kind == JOB_FORGET || (job->kind == JOB_SAVE && job->room->cause != SAVE_ROUTINE);
}

void job_free(Job *job)
{
    free(job->part.segment);
    free(job->room);
    free(job->replay_data);
    free(job->audit);
    free(job);
}

static size_t size_of(const Job *job)
{
    const ReplaySegment *segment = job->part.segment;
    return sizeof *job + job->replay_size + (job->audit != NULL ? sizeof *job->audit : 0) +
           (segment != NULL ? sizeof *segment + segment->keyframe_size : 0) +
           (job->room != NULL ? sizeof *job->room + job->room->world.size + job->room->lobby.size
                              : 0);
}

void job_queue_push(JobQueue *queue, Job *job)
{
    job->next = NULL;
    job_queue_move(queue, &(JobQueue){job, job, size_of(job)});
}

Job *job_queue_pop(JobQueue *queue)
{
    Job *job = queue->first;
    if (job != NULL) {
        queue->first = job->next;
        queue->size -= size_of(job);
    }
    return job;
}

void job_queue_move(JobQueue *to, JobQueue *from)
{
    if (from->first != NULL) {
        *(to->first != NULL ? &to->last->next : &to->first) = from->first;
        to->last = from->last;
        to->size += from->size;
        *from = (JobQueue){0};
    }
}

void job_queue_clear(JobQueue *queue)
{
    for (Job *job; (job = job_queue_pop(queue)) != NULL;) {
        job_free(job);
    }
}
