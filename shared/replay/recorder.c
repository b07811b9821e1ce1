#include "replay/recorder.h"

#include "base/memory.h"
#include "game/table_load.h"

/* Hours of play. A match that goes on past it starts the latest one afresh. */
enum { MOST_MATCH_BYTES = 32 * 1024 * 1024 };

static void append(ByteWriter *buffer, Bytes bytes)
{
    if (bytes.size > buffer->capacity - buffer->size) {
        buffer->capacity = 2 * (buffer->size + bytes.size);
        buffer->data = must_have(realloc(buffer->data, buffer->capacity));
    }
    write_bytes(buffer, bytes.data, bytes.size);
}

static void pour(const Recorder *recorder, Bytes piece)
{
    if (recorder->sink != NULL) {
        recorder->sink(recorder->context, piece);
    }
}

static void finish_take(Recorder *recorder)
{
    if (recorder->take != NULL) {
        Bytes chunk = encoder_segment(recorder->encoder, recorder->take);
        pour(recorder, chunk);
        recorder->match.size = recorder->match.size < MOST_MATCH_BYTES ? recorder->match.size : 0;
        append(&recorder->match, chunk);
        free(recorder->take);
        recorder->take = NULL;
    }
}

static void leave_table(Recorder *recorder)
{
    if (recorder->table != NULL) {
        finish_take(recorder);
        pour(recorder, encoder_end(recorder->encoder));
        recorder->sink = NULL;
        recorder->match.size = 0;
        table_free(recorder->table);
    }
}

static void enter_table(Recorder *recorder, const Table *table)
{
    recorder->encoder = recorder->encoder != NULL ? recorder->encoder : encoder_create();
    recorder->table = must_have(table_load(table->compiled, &(TableFault){0}));
    pour(recorder, encoder_header(recorder->encoder, recorder->header, recorder->table));
}

void recorder_add(Recorder *recorder, const World *before, const TickInputs *inputs, uint64_t hash,
                  const Roster *roster)
{
    const Match *match = before->match;
    if (recorder->table == NULL || recorder->table->hash != before->table->hash) {
        leave_table(recorder);
        enter_table(recorder, before->table);
    }
    const ReplaySegment *take = recorder->take;
    if (take != NULL &&
        (match->phase != PHASE_PLAY || take->first_tick + take->count != match->tick)) {
        finish_take(recorder);
    }
    if (match->phase != PHASE_PLAY) {
        return;
    }
    if (recorder->take == NULL) {
        recorder->match.size = match->number == recorder->match_number ? recorder->match.size : 0;
        recorder->match_number = match->number;
        recorder->take = segment_start(before);
        recorder->take->table = recorder->table;
        memcpy(recorder->take->names, roster->names, sizeof roster->names);
    }
    if (segment_add(recorder->take, inputs, (uint32_t)hash)) {
        finish_take(recorder);
    }
}

ByteWriter recorder_latest_match(Recorder *recorder)
{
    ByteWriter file = {0};
    finish_take(recorder);
    if (recorder->match.data != NULL && recorder->match.size > 0) {
        append(&file, encoder_header(recorder->encoder, recorder->header, recorder->table));
        append(&file, written_bytes(&recorder->match));
        append(&file, encoder_end(recorder->encoder));
    }
    return file;
}

void recorder_close(Recorder *recorder)
{
    leave_table(recorder);
    encoder_free(recorder->encoder);
    free(recorder->match.data);
    *recorder = (Recorder){0};
}
