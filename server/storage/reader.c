#include "server/storage/reader.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/mode_list.h"
#include "server/storage/boards.h"
#include "server/storage/replay_folder.h"

#include <pthread.h>

enum { QUEUE_LENGTH = 64, PLAYER_BOARD_ROWS = 50, STEPS_BETWEEN_CHECKS = 10000 };

typedef struct ReadJob {
    StorageQuestion question;
    const Table *tables[MAX_CATALOG_TABLES]; /* those on offer when it was asked */
    uint32_t table_count;
    StorageAnswer answer;
} ReadJob;

struct Reader {
    ReaderConfig config;
    Path database, replay_folder;
    pthread_t thread;
    atomic_bool must_stop;

    pthread_mutex_t lock; /* guards the rest of this group */
    pthread_cond_t has_work;
    ReadJob queue[QUEUE_LENGTH];         /* a ring */
    uint64_t collected, answered, asked; /* counts, which are also positions in it */

    /* Used only by its thread. */
    Sql sql;
    Board board;
};

static int is_stopping(void *context)
{
    return ((Reader *)context)->must_stop;
}

/* On a full disk there may be no database yet. */
static bool connect(Reader *reader, Error *error)
{
    if (reader->sql.database == NULL &&
        (reader->sql.database = database_connect(reader->database.text, error)) != NULL) {
        sqlite3_progress_handler(reader->sql.database, STEPS_BETWEEN_CHECKS, is_stopping, reader);
    }
    return reader->sql.database != NULL;
}

static void cache_rating(void *context, sqlite3_stmt *row)
{
    rating_cache_put(context, (const char *)sqlite3_column_text(row, 0),
                     (const char *)sqlite3_column_text(row, 1), sqlite3_column_double(row, 2));
}

/* Boards that find no room in the answer are left out. */
static bool add_board(Reader *reader, BoardQuery query, StorageAnswer *answer)
{
    query.most_rows = PLAYER_BOARD_ROWS;
    query.replay_folder = reader->config.replay_folder;
    if (!board_read(&reader->sql, &query, &reader->board, &answer->error)) {
        return false;
    }
    size_t most = Board_size + sizeof(uint32_t);
    if (answer->size + most <= MAX_ANSWER_BYTES) {
        answer->data = must_have(realloc(answer->data, answer->size + most));
        pb_ostream_t stream = pb_ostream_from_buffer(answer->data + answer->size, most);
        pb_encode_ex(&stream, Board_fields, &reader->board, PB_ENCODE_DELIMITED);
        answer->size += stream.bytes_written;
    }
    return true;
}

static bool read_boards(Reader *reader, const ReadJob *job, StorageAnswer *answer)
{
    const char *asker = job->question.asker.text;
    bool is_read = connect(reader, &answer->error) &&
                   add_board(reader, (BoardQuery){BOARD_HISTORY, "", asker}, answer) &&
                   add_board(reader, (BoardQuery){BOARD_RIVALS, "", asker}, answer);
    for (uint32_t i = 0; is_read && mode_at(i) != NULL; i++) {
        is_read = add_board(reader, (BoardQuery){BOARD_RATINGS, mode_at(i)->name, asker}, answer);
    }
    for (uint32_t i = 0; is_read && i < job->table_count; i++) {
        const TableSpec *spec = &job->tables[i]->spec;
        is_read = !mode_has_high_scores(spec->mode) ||
                  add_board(reader, (BoardQuery){BOARD_HIGH_SCORES, spec->name, asker}, answer);
    }
    return is_read;
}

/* The player is told nothing of the server's paths. */
static StorageAnswer find_answer(Reader *reader, const ReadJob *job)
{
    const StorageQuestion *asked = &job->question;
    const char *name = asked->question.replay;
    const char *folder = reader->config.replay_folder;
    StorageAnswer answer = {asked->id};
    Path path;
    if (name[0] == '\0') {
        if (!read_boards(reader, job, &answer)) {
            log_error("the boards cannot be read: %s", answer.error.text);
            fail(&answer.error, "the server cannot read its results");
        }
    } else if (folder == NULL || !replay_name_is_plain(name) ||
               !path_join(&path, folder, name, &answer.error) || !file_exists(path.text)) {
        fail(&answer.error, "the server no longer has that replay");
    } else if ((answer.data =
                    file_read(path.text, MAX_ANSWER_BYTES, &answer.size, &answer.error)) == NULL) {
        log_warning("a replay is not sent: %s", answer.error.text);
        fail(&answer.error, "that replay is too long to send, or cannot be read");
    }
    return answer;
}

static void *run_thread(void *context)
{
    Reader *reader = context;
    Error error;
    if (connect(reader, &error)) {
        sql_each_row(&reader->sql, "SELECT mode, player, rating FROM ratings", NULL, cache_rating,
                     reader->config.ratings, &error);
    }
    pthread_mutex_lock(&reader->lock);
    while (!reader->must_stop) {
        if (reader->answered == reader->asked) {
            pthread_cond_wait(&reader->has_work, &reader->lock);
            continue;
        }
        ReadJob *job = &reader->queue[reader->answered % QUEUE_LENGTH];
        pthread_mutex_unlock(&reader->lock);
        job->answer = find_answer(reader, job);
        pthread_mutex_lock(&reader->lock);
        reader->answered++;
    }
    pthread_mutex_unlock(&reader->lock);
    sql_clear(&reader->sql);
    sqlite3_close(reader->sql.database);
    return NULL;
}

Reader *reader_start(const ReaderConfig *config, Error *error)
{
    Reader *reader = must_allocate(1, sizeof *reader);
    reader->config = *config;
    text_copy(reader->database.text, PATH_SIZE, config->database);
    if (config->replay_folder != NULL) {
        text_copy(reader->replay_folder.text, PATH_SIZE, config->replay_folder);
        reader->config.replay_folder = reader->replay_folder.text;
    }
    pthread_mutex_init(&reader->lock, NULL);
    pthread_cond_init(&reader->has_work, NULL);
    int cause = pthread_create(&reader->thread, NULL, run_thread, reader);
    if (cause != 0) {
        fail(error, "cannot start a thread: %s", strerror(cause));
        free(reader);
        return NULL;
    }
    return reader;
}

void reader_free(Reader *reader)
{
    if (reader == NULL) {
        return;
    }
    pthread_mutex_lock(&reader->lock);
    reader->must_stop = true;
    pthread_cond_signal(&reader->has_work);
    pthread_mutex_unlock(&reader->lock);
    pthread_join(reader->thread, NULL);
    for (StorageAnswer answer; reader_collect(reader, &answer);) {
        free(answer.data);
    }
    pthread_cond_destroy(&reader->has_work);
    pthread_mutex_destroy(&reader->lock);
    free(reader);
}

void reader_ask(Reader *reader, const StorageQuestion *question, const Catalog *catalog)
{
    pthread_mutex_lock(&reader->lock);
    if (reader->asked - reader->collected < QUEUE_LENGTH) {
        ReadJob *job = &reader->queue[reader->asked++ % QUEUE_LENGTH];
        job->question = *question;
        job->table_count = catalog->count;
        memcpy((void *)job->tables, catalog->tables, sizeof job->tables);
        pthread_cond_signal(&reader->has_work);
    }
    pthread_mutex_unlock(&reader->lock);
}

bool reader_collect(Reader *reader, StorageAnswer *answer)
{
    pthread_mutex_lock(&reader->lock);
    bool has_one = reader->collected < reader->answered;
    if (has_one) {
        *answer = reader->queue[reader->collected++ % QUEUE_LENGTH].answer;
    }
    pthread_mutex_unlock(&reader->lock);
    return has_one;
}
