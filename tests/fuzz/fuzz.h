/* What each fuzzer is, and what they share. A run depends on nothing but its input. */
#pragma once

#include "base/bytes.h"
#include "base/memory.h"
#include "base/protobuf.h"
#include "base/scalar.h"
#include "proto/common/game_spec.h"
#include "tables/catalog.h"

#include <assert.h>

enum { MAX_SEED_BYTES = 64 * 1024 };

/* Each target defines these two. Seeds are made afresh, so that they suit today's simulation. */
void fuzz_run(Bytes input);
void fuzz_write_seeds(void);

extern Catalog fuzz_catalog;
extern GameSpec fuzz_game;

/* For fuzz_write_seeds: the seed that is being written. Keeping it saves it and starts the next. */
extern ByteWriter seed;
void seed_keep(void);
void seed_keep_text(const char *text);

/* The path is from the top of the source. */
void seed_keep_file(const char *path);

/* A built-in table, by the next byte. */
const Table *read_table(ByteReader *reader);

/* A u16 length and that many bytes, or as many as there are. */
Bytes read_part(ByteReader *reader);
void write_part(ByteWriter *writer, Bytes part);

/* A protobuf message in static storage, which lasts until the next call. */
Bytes encoded(const pb_msgdesc_t *type, const void *message);

/* In an allocation of its own, so that reading past it is caught. The caller frees it. */
char *text_of(Bytes bytes);
