#include "server/storage/archive.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/memory.h"
#include "game/table_load.h"
#include "server/storage/reader.h"

struct Archive {
    ArchiveConfig config;
    Records *records;
    ReplayFolder *replay_folder;
    Writer *writer;
    Reader *reader;
    Path database;
    Path replays; /* empty if none are recorded */
    RatingCache ratings;
    BestScores best_scores;
    Retention retention;
    Catalog retired; /* tables that only restored rooms are still on */
    Server *server;  /* set for restoring the rooms */
};

/* On a full disk, the replays that are over the quota may be what keeps the database shut. */
static bool open_replays(Archive *archive, Error *error)
{
    const ReplayFolderConfig *config = archive->config.replays;
    archive->replay_folder = replay_folder_open(config, clock_date_s(), error);
    if (archive->replay_folder == NULL) {
        return false;
    }
    archive->replays = config->folder;
    records_spare_best_replays(archive->records, archive->replay_folder);
    if (!records_are_writable(archive->records, &(Error){0})) {
        replay_folder_prune(archive->replay_folder, clock_date_s(), &(Error){0});
    }
    return true;
}

Archive *archive_open(const ArchiveConfig *config, Error *error)
{
    Archive *archive = must_allocate(1, sizeof *archive);
    clock_date_step_s(); /* its first call, before the writer's thread */
    archive->config = *config;
    text_copy(archive->database.text, PATH_SIZE, config->database);
    archive->records = records_open(config->database, error);
    if (archive->records == NULL || (config->replays != NULL && !open_replays(archive, error))) {
        archive_free(archive);
        return NULL;
    }
    Error cause;
    if (!records_are_writable(archive->records, &cause)) {
        log_error("nothing can be stored until the disk has room: %s", cause.text);
    }
    records_best_scores(archive->records, &archive->best_scores);
    archive->writer = writer_create(archive->records, archive->replay_folder, config->keeping);
    return archive;
}

void archive_free(Archive *archive)
{
    if (archive != NULL) {
        reader_free(archive->reader);
        writer_free(archive->writer);
        replay_folder_close(archive->replay_folder);
        records_close(archive->records);
        catalog_close(&archive->retired);
        free(archive->best_scores.entries);
        free(archive);
    }
}

static void submit(Archive *archive, Job job)
{
    writer_submit(archive->writer, memcpy(must_allocate(1, sizeof job), &job, sizeof job));
}

static uint32_t on_high_score(void *context, const Table *table)
{
    return best_scores_get(&((Archive *)context)->best_scores, table->spec.name);
}

static void on_record(void *context, const ReplayPart *part)
{
    submit(context, (Job){.kind = JOB_RECORD, .part = *part});
}

static void note_high_scores(Archive *archive, const MatchResult *result)
{
    for (pb_size_t i = 0; i < result->seats_count; i++) {
        const ResultSeat *seat = &result->seats[i];
        best_scores_offer(&archive->best_scores, result->table,
                          seat->sets_high_score ? seat->score : 0);
    }
}

static void on_save(void *context, SavedRoom *room)
{
    if (room->result != NULL) {
        note_high_scores(context, room->result);
    }
    submit(context, (Job){.kind = JOB_SAVE, .room = room});
}

static void on_forget(void *context, uint64_t room_id)
{
    submit(context, (Job){.kind = JOB_FORGET, .room_id = room_id});
}

int32_t archive_rating(void *archive, const char *mode, const char *fingerprint)
{
    return rating_cache_get(&((Archive *)archive)->ratings, mode, fingerprint);
}

static int32_t on_rating(void *context, const char *mode, const NetPublicKey *key)
{
    return archive_rating(context, mode, net_key_fingerprint(key).text);
}

static void on_ask(void *context, const StorageQuestion *question)
{
    const Archive *archive = context;
    if (archive->reader != NULL) {
        reader_ask(archive->reader, question, archive->config.catalog);
    }
}

static void on_audit(void *context, const AuditEntry *entry)
{
    Retention kept = ((Archive *)context)->retention;
    const ArchiveListener *listener = &((Archive *)context)->config.listener;
    if (listener->audit != NULL) {
        listener->audit(listener->context, entry);
    } else if ((entry->kind == AUDIT_CHAT ? kept.chat_s : kept.visits_s) > 0) {
        submit(context,
               (Job){.kind = JOB_AUDIT,
                     .audit = memcpy(must_allocate(1, sizeof *entry), entry, sizeof *entry)});
    }
}

StorageHooks archive_hooks(Archive *archive)
{
    return (StorageHooks){archive,
                          archive->config.keeping == KEEP_RESULTS_AND_ROOMS,
                          archive->replay_folder != NULL ? on_record : NULL,
                          on_save,
                          on_forget,
                          on_high_score,
                          on_rating,
                          on_ask,
                          on_audit};
}

/* The exact table that the room was on or, if that cannot be loaded, the catalog's table of the
 * same name. */
static const Table *table_for(Archive *archive, const Checkpoint *checkpoint, Bytes compiled)
{
    Catalog *retired = &archive->retired;
    uint64_t hash = hash_bytes(compiled.data, compiled.size, 0);
    const Table *known = catalog_find_hash(archive->config.catalog, hash);
    if (known != NULL || (known = catalog_find_hash(retired, hash)) != NULL) {
        return known;
    }
    Table *loaded =
        retired->count < MAX_CATALOG_TABLES ? table_load(compiled, &(TableFault){0}) : NULL;
    if (loaded != NULL) {
        return retired->tables[retired->count++] = loaded;
    }
    return catalog_find(archive->config.catalog, checkpoint->mode, checkpoint->table);
}

static void restore_room(void *context, const StoredRoom *room)
{
    Archive *archive = context;
    SavedRoom saved = {.lobby = room->lobby,
                       .age_s = clamp_int(clock_date_s() - clamp_int(room->saved_at, 0, UINT32_MAX),
                                          0, UINT32_MAX)};
    Error error = {"its checkpoint is malformed"};
    if (protobuf_decode(Checkpoint_fields, room->checkpoint, &saved.checkpoint) &&
        saved.checkpoint.room_id == room->id) {
        saved.table = table_for(archive, &saved.checkpoint, room->table);
        bool is_same_table = saved.table != NULL &&
                             saved.table->hash == hash_bytes(room->table.data, room->table.size, 0);
        saved.world = is_same_table ? room->world : (Bytes){0};
        fail(&error, "its table cannot be used");
        if (saved.table != NULL && server_restore_room(archive->server, &saved, &error)) {
            return;
        }
    }
    log_warning("the room with id %" PRId64 " is not restored, and stays in the database: %s",
                (int64_t)room->id, error.text);
}

bool archive_start(Archive *archive, Server *server, Error *error)
{
    archive->server = server;
    const ReaderConfig reader = {archive->database.text,
                                 archive->replay_folder != NULL ? archive->replays.text : NULL,
                                 &archive->ratings};
    return (archive->config.keeping != KEEP_RESULTS_AND_ROOMS ||
            records_each_room(archive->records, restore_room, archive, error)) &&
           writer_start(archive->writer, error) &&
           (archive->reader = reader_start(&reader, error)) != NULL;
}

static void report_result(Archive *archive, Server *server, const Job *job)
{
    const MatchResult *result = job->room->result;
    for (pb_size_t i = 0; i < job->saved.ratings_count; i++) {
        const RatingChange *change = &job->saved.ratings[i];
        rating_cache_put(&archive->ratings, result->mode,
                         result_seat_fingerprint(&result->seats[change->seat]).text,
                         (double)change->after);
    }
    const ArchiveListener *listener = &archive->config.listener;
    if (listener->stored != NULL) {
        note_high_scores(archive, result);
        listener->stored(listener->context, job);
    } else if (result->outcome != OUTCOME_ABANDONED) {
        /* A program that waits to hear of a saved result expects one of a finished match. */
        server_tell_saved(server, job->room->checkpoint.room_id, &job->saved);
    }
}

void archive_report(Archive *archive, Server *server)
{
    JobQueue saved = {0};
    writer_collect(archive->writer, &saved);
    for (const Job *job = saved.first; job != NULL; job = job->next) {
        report_result(archive, server, job);
    }
    job_queue_clear(&saved);
    for (StorageAnswer answer;
         archive->reader != NULL && reader_collect(archive->reader, &answer);) {
        server_answer(server, &answer);
    }
}

void archive_configure(Archive *archive, const WriterSettings *settings)
{
    archive->retention = settings->retention;
    writer_configure(archive->writer, settings);
}

BestScores *archive_best_scores(Archive *archive)
{
    return &archive->best_scores;
}

void archive_import(Archive *archive, const NetFingerprint *origin, const ResultReport *report,
                    Bytes replay)
{
    if (!writer_has_room(archive->writer)) {
        return;
    }
    struct {
        SavedRoom room;
        MatchResult result;
    } *both = must_allocate(1, sizeof *both);
    both->result = report->result;
    both->room = (SavedRoom){.checkpoint = {.room_id = report->room_id,
                                            .is_private = report->is_private,
                                            .is_reserved = report->is_reserved},
                             .cause = SAVE_RESULT,
                             .result = &both->result,
                             .age_s = report->age_s};
    text_copy(both->room.checkpoint.code, sizeof both->room.checkpoint.code, report->room);
    Job job = {.kind = JOB_SAVE, .room = &both->room, .origin = *origin};
    if (replay.size > 0 && replay_name_is_plain(report->replay)) {
        text_copy(job.replay, sizeof job.replay, report->replay);
        job.replay_data = memcpy(must_allocate(replay.size, 1), replay.data, replay.size);
        job.replay_size = replay.size;
    }
    submit(archive, job);
}

void archive_flush(const Archive *archive)
{
    writer_flush(archive->writer);
}

WriterStats archive_stats(const Archive *archive)
{
    return writer_stats(archive->writer);
}

WriterEnd archive_stop(Archive *archive, int64_t timeout_us)
{
    reader_free(archive->reader);
    archive->reader = NULL;
    return writer_stop(archive->writer, timeout_us);
}
