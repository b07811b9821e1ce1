/* The thread that answers players' questions from the database and the replay folder. It has a
 * connection of its own, so it waits neither for the writer nor the writer for it. */
#pragma once

#include "server/lobby/storage_hooks.h"
#include "server/storage/rating_cache.h"
#include "tables/catalog.h"

/* The pointers are borrowed, but for the paths, which are copied. */
typedef struct ReaderConfig {
    const char *database;
    const char *replay_folder; /* or NULL */
    RatingCache *ratings;      /* which it fills when it starts */
} ReaderConfig;

typedef struct Reader Reader;

/* NULL on failure. */
Reader *reader_start(const ReaderConfig *config, Error *error);

/* NULL is allowed. It cuts short what it is doing. */
void reader_free(Reader *reader);

/* A question that finds the queue full is dropped. The catalog may change afterwards, but its
 * tables must outlive the reader. */
void reader_ask(Reader *reader, const StorageQuestion *question, const Catalog *catalog);

/* Takes the next answer, if one is ready. Its data is then the caller's. */
bool reader_collect(Reader *reader, StorageAnswer *answer);
