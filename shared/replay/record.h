/* The framing of a replay file: a signature, then records that can each be checked, and found again
 * after damage. docs/formats.md has the bytes. */
#pragma once

#include "base/bytes.h"
#include "base/text.h"

enum {
    REPLAY_FORMAT = 2,
    MAX_RECORD_BYTES = 1024 * 1024, /* packed or not */
    RECORD_HEAD_BYTES = 12,
};

typedef enum RecordKind { RECORD_HEADER = 'H', RECORD_CHUNK = 'C', RECORD_END = 'E' } RecordKind;

typedef enum RecordState {
    RECORD_WHOLE,
    RECORD_CUT, /* it runs past the end */
    RECORD_DAMAGED,
} RecordState;

void signature_write(ByteWriter *writer);

/* Checks the signature and the format. The error calls the file "it", so the caller adds the
 * path. */
bool signature_read(ByteReader *reader, uint32_t *format, Error *error);

void record_write(ByteWriter *writer, RecordKind kind, Bytes payload);

/* Reads a record. The reader advances only if the record is whole. */
RecordState record_read(ByteReader *reader, RecordKind *kind, Bytes *payload);

/* Moves the reader on to the next thing that looks like a record, or to the end. */
void record_seek_next(ByteReader *reader);
