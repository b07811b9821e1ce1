#include "server/storage/writer.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/resource.h>
#endif

/* The jobs that arrive within this time share one commit, since commits are what take the disk's
 * time. */
#define BATCH_US (40 * MS_US)
#define RETRY_US SECOND_US
#define SLOW_US (2 * SECOND_US)

/* Whether one kind of write is failing, so that only the start and the end of a failure are
 * logged. */
typedef struct FailureState {
    const char *what;
    bool is_failing;
} FailureState;

struct Writer {
    Records *records;
    ReplayFolder *replay_folder;
    StorageMode keeping;
    pthread_t thread;
    bool is_started;
    atomic_bool must_stop, has_stopped;
    _Atomic int64_t give_up_us;    /* when to stop retrying, once `must_stop` is set */
    _Atomic int64_t busy_since_us; /* 0 between batches */
    _Atomic uint64_t batches;      /* that have ended */
    bool is_slow;                  /* as far as the tick thread knows */

    pthread_mutex_t lock; /* guards the rest of this group */
    JobQueue waiting, saved;
    size_t unsaved_size;
    WriterStats stats;
    bool is_overflowing;
    bool has_dropped_essential;
    WriterSettings settings;
    bool has_new_settings;

    /* Used only by the writer thread. */
    JobQueue unsaved; /* jobs that wait for a commit */
    int64_t retry_us;
    FailureState database, replays, pruning;
    AuditPruner pruner;
    WriterStats counts;
};

Writer *writer_create(Records *records, ReplayFolder *replay_folder, StorageMode keeping)
{
    Writer *writer = must_allocate(1, sizeof *writer);
    writer->records = records;
    writer->replay_folder = replay_folder;
    writer->keeping = keeping;
    writer->database.what = "results and checkpoints are";
    writer->pruning.what = "the time limits on visits and chat are";
    writer->pruner.next_us = INT64_MAX;
    writer->replays.what = "replays are";
    pthread_mutex_init(&writer->lock, NULL);
    return writer;
}

static void note_outcome(Writer *writer, FailureState *state, bool is_done, const Error *error)
{
    writer->counts.errors += !is_done;
    if (!is_done && !state->is_failing) {
        log_error("%s not being kept: %s", state->what, error->text);
    } else if (is_done && state->is_failing) {
        log_info("%s being kept again", state->what);
    }
    state->is_failing = !is_done;
}

static void record(Writer *writer, const ReplayPart *part)
{
    Error error;
    bool is_done = replay_folder_add(writer->replay_folder, part, clock_date_s(), &error);
    if (part->segment != NULL || !is_done) {
        writer->counts.chunks += is_done;
        note_outcome(writer, &writer->replays, is_done, &error);
    }
}

static bool put(Writer *writer, Job *job, Error *error)
{
    const SavedRoom *room = job->room;
    if (job->kind == JOB_FORGET) {
        return records_forget_room(writer->records, job->room_id, error);
    }
    if (job->kind == JOB_AUDIT) {
        return records_put_audit(writer->records, job->audit, error);
    }
    if (writer->keeping == KEEP_RESULTS_AND_ROOMS &&
        !records_put_room(writer->records, room, error)) {
        return false;
    }
    if (room->result == NULL || writer->keeping == KEEP_NOTHING) {
        return true;
    }
    job->is_repeat = records_have_result(writer->records, room);
    return records_put_result(writer->records, room, job->replay[0] != '\0' ? job->replay : NULL,
                              &job->saved, error);
}

/* Gives a result the name of its replay, which it first writes if it came with it. */
static void find_replay(Writer *writer, Job *job)
{
    ReplayFolder *folder = writer->replay_folder;
    bool has_one = folder != NULL && job->replay_data != NULL;
    if (has_one) {
        Error error;
        Bytes contents = {job->replay_data, job->replay_size};
        has_one = replay_folder_import(folder, job->replay, contents, clock_date_s(), &error);
        note_outcome(writer, &writer->replays, has_one, &error);
    }
    if (!has_one) {
        const char *own =
            folder != NULL ? replay_folder_name_of(folder, job->room->recording) : NULL;
        text_copy(job->replay, sizeof job->replay, own != NULL ? own : "");
    }
    free(job->replay_data);
    job->replay_data = NULL;
    job->replay_size = 0;
}

/* Stores all unsaved jobs in one transaction, so that no result is stored without the checkpoint
 * that follows its match. */
static bool commit_unsaved(Writer *writer)
{
    Error error;
    bool is_done = records_begin(writer->records, &error);
    for (Job *job = writer->unsaved.first; is_done && job != NULL; job = job->next) {
        is_done = put(writer, job, &error);
    }
    if (!is_done || !records_commit(writer->records, &error)) {
        is_done = false;
        records_abandon(writer->records);
        writer->retry_us = clock_now_us() + RETRY_US;
    }
    note_outcome(writer, &writer->database, is_done, &error);
    return is_done;
}

static bool sets_high_score(const JobQueue *jobs)
{
    bool does = false;
    for (const Job *job = jobs->first; job != NULL; job = job->next) {
        const MatchResult *result = job->kind == JOB_SAVE ? job->room->result : NULL;
        for (pb_size_t seat = 0; result != NULL && seat < result->seats_count; seat++) {
            does |= result->seats[seat].sets_high_score;
        }
    }
    return does;
}

static void save(Writer *writer, JobQueue *saved)
{
    bool is_done = commit_unsaved(writer);
    if (is_done && writer->replay_folder != NULL && sets_high_score(&writer->unsaved)) {
        records_spare_best_replays(writer->records, writer->replay_folder);
    }
    JobQueue batch = writer->unsaved;
    writer->unsaved = (JobQueue){0};
    for (Job *job; (job = job_queue_pop(&batch)) != NULL;) {
        bool is_result = job->kind == JOB_SAVE && job->room->cause == SAVE_RESULT;
        writer->counts.checkpoints +=
            is_done && job->kind == JOB_SAVE && writer->keeping == KEEP_RESULTS_AND_ROOMS;
        writer->counts.results +=
            is_done && is_result && !job->is_repeat && writer->keeping != KEEP_NOTHING;
        if (is_done ? is_result : job_is_essential(job)) {
            job_queue_push(is_done ? saved : &writer->unsaved, job);
        } else {
            job_free(job);
        }
    }
}

/* Call it with the lock. */
static void take_settings(Writer *writer)
{
    writer->has_new_settings = false;
    writer->pruner = (AuditPruner){writer->settings.retention};
    if (writer->replay_folder != NULL) {
        replay_folder_name_server(writer->replay_folder, writer->settings.server_name);
    }
}

static void prune(Writer *writer, int64_t now_us)
{
    /* Setting the date forward makes no replay older. */
    int64_t date_s = clock_date_s() - max_int(clock_date_step_s(), 0);
    Error error;
    if (writer->replay_folder != NULL &&
        !replay_folder_prune(writer->replay_folder, date_s, &error)) {
        writer->counts.errors++;
        log_error("an old replay stays: %s", error.text);
    }
    if (writer->unsaved.first == NULL && audit_pruner_is_due(&writer->pruner, now_us)) {
        bool is_done = audit_pruner_run(&writer->pruner, writer->records, now_us, &error);
        note_outcome(writer, &writer->pruning, is_done, &error);
    }
}

static void write_batch(Writer *writer, bool is_last)
{
    int64_t started_us = clock_now_us();
    writer->busy_since_us = started_us;
    JobQueue batch = {0};
    JobQueue saved = {0};
    pthread_mutex_lock(&writer->lock);
    job_queue_move(&batch, &writer->waiting);
    if (writer->has_new_settings) {
        take_settings(writer);
    }
    pthread_mutex_unlock(&writer->lock);

    for (Job *job; (job = job_queue_pop(&batch)) != NULL;) {
        writer->busy_since_us = clock_now_us(); /* a long batch is not a slow disk */
        if (job->kind == JOB_RECORD) {
            record(writer, &job->part);
            job_free(job);
            continue;
        }
        if (job->kind == JOB_SAVE && job->room->result != NULL) {
            find_replay(writer, job);
        }
        job_queue_push(&writer->unsaved, job);
    }
    if (writer->unsaved.first != NULL && (is_last || started_us >= writer->retry_us)) {
        save(writer, &saved);
    }
    prune(writer, started_us);
    writer->busy_since_us = 0;

    pthread_mutex_lock(&writer->lock);
    job_queue_move(&writer->saved, &saved);
    writer->unsaved_size = writer->unsaved.size;
    writer->counts.dropped = writer->stats.dropped;
    writer->counts.delays = writer->stats.delays;
    writer->stats = writer->counts;
    pthread_mutex_unlock(&writer->lock);
    writer->batches++;
}

static void *run_thread(void *context)
{
    Writer *writer = context;
#ifdef __linux__
    prctl(PR_SET_NAME, "writer");
    /* Lowers the priority, which on Linux is per thread, so that on a shared core a tick comes
     * first. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);
#endif
    while (!writer->must_stop) {
        write_batch(writer, false);
        clock_sleep_us(BATCH_US);
    }
    for (write_batch(writer, true);
         writer->unsaved.first != NULL && clock_now_us() < writer->give_up_us;
         write_batch(writer, true)) {
        clock_sleep_us(RETRY_US / 4);
    }
    for (const Job *job = writer->unsaved.first; job != NULL; job = job->next) {
        if (job->kind == JOB_SAVE && job->room->cause == SAVE_RESULT) {
            log_error(
                "the result of match %s is not stored",
                match_id_of(job->room->checkpoint.room_id, job->room->result->match_number).text);
        }
    }
    writer->has_stopped = true;
    return NULL;
}

bool writer_start(Writer *writer, Error *error)
{
    int cause = pthread_create(&writer->thread, NULL, run_thread, writer);
    writer->is_started = cause == 0;
    return writer->is_started || fail(error, "cannot start a thread: %s", strerror(cause));
}

void writer_configure(Writer *writer, const WriterSettings *settings)
{
    pthread_mutex_lock(&writer->lock);
    writer->settings = *settings;
    writer->has_new_settings = true;
    pthread_mutex_unlock(&writer->lock);
}

void writer_flush(Writer *writer)
{
    /* The batch that is under way may have begun before the last job came. */
    uint64_t enough = writer->batches + 2;
    for (int64_t end_us = clock_now_us() + SECOND_US;
         writer->batches < enough && clock_now_us() < end_us;) {
        clock_sleep_us(2 * MS_US);
    }
}

bool writer_has_room(Writer *writer)
{
    pthread_mutex_lock(&writer->lock);
    bool has_room = writer->waiting.size + writer->unsaved_size < MAX_QUEUE_BYTES;
    pthread_mutex_unlock(&writer->lock);
    return has_room;
}

void writer_submit(Writer *writer, Job *job)
{
    bool is_essential = job_is_essential(job);
    pthread_mutex_lock(&writer->lock);
    size_t size = writer->waiting.size + writer->unsaved_size;
    bool fits = size < (is_essential ? 2U : 1U) * (size_t)MAX_QUEUE_BYTES;
    bool starts_overflowing = !fits && !writer->is_overflowing;
    writer->is_overflowing = !fits || (writer->is_overflowing && size > MAX_QUEUE_BYTES / 2);
    writer->stats.dropped += !fits;
    writer->has_dropped_essential |= !fits && is_essential;
    if (fits) {
        job_queue_push(&writer->waiting, job);
    }
    pthread_mutex_unlock(&writer->lock);
    if (!fits) {
        job_free(job);
    }
    if (starts_overflowing) {
        log_error("the writer does not keep up, for want of disk speed or CPU, so "
                  "parts of replays and checkpoints are being dropped");
    }
}

void writer_collect(Writer *writer, JobQueue *saved)
{
    int64_t busy_since_us = writer->busy_since_us;
    bool was_slow = writer->is_slow;
    writer->is_slow = busy_since_us != 0 && (was_slow || clock_now_us() - busy_since_us >= SLOW_US);
    pthread_mutex_lock(&writer->lock);
    job_queue_move(saved, &writer->saved);
    writer->stats.delays += writer->is_slow && !was_slow;
    pthread_mutex_unlock(&writer->lock);
    if (writer->is_slow != was_slow) {
        log_write(was_slow ? LOG_INFO : LOG_WARNING,
                  was_slow ? "the disk has caught up"
                           : "the disk is slow: a write has taken 2 s so far");
    }
}

WriterStats writer_stats(Writer *writer)
{
    pthread_mutex_lock(&writer->lock);
    WriterStats stats = writer->stats;
    pthread_mutex_unlock(&writer->lock);
    return stats;
}

WriterEnd writer_stop(Writer *writer, int64_t timeout_us)
{
    writer->give_up_us = clock_now_us() + timeout_us * 2 / 3;
    writer->must_stop = true;
    for (int64_t end_us = clock_now_us() + timeout_us;
         writer->is_started && !writer->has_stopped;) {
        if (clock_now_us() >= end_us) {
            return WRITER_STUCK;
        }
        clock_sleep_us(2 * MS_US);
    }
    if (writer->is_started) {
        pthread_join(writer->thread, NULL);
        writer->is_started = false;
    }
    return writer->unsaved.first != NULL || writer->has_dropped_essential ? WRITER_FAILED
                                                                          : WRITER_DONE;
}

void writer_free(Writer *writer)
{
    if (writer != NULL) {
        job_queue_clear(&writer->waiting);
        job_queue_clear(&writer->unsaved);
        job_queue_clear(&writer->saved);
        pthread_mutex_destroy(&writer->lock);
        free(writer);
    }
}
