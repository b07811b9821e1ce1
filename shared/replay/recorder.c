#include "replay/recorder.h"

#include "base/memory.h"
#include "game/table_load.h"

/* The limit on the latest match's buffer, which holds hours of play. When it is reached, the buffer
 * is emptied and recording goes on. */
enum { MAX_MATCH_BYTES = 32 * 1024 * 1024 };

static void append(ByteWriter *buffer, Bytes bytes)
{
    if (bytes.size > buffer->capacity - buffer->size) {
        buffer->capacity = 2 * (buffer->size + bytes.size);
        buffer->data = must_have(realloc(buffer->data, buffer->capacity));
    }
    write_bytes(buffer, bytes.data, bytes.size);
}

static void write_to_sink(const Recorder *recorder, Bytes piece)
{
    if (recorder->sink != NULL) {
        recorder->sink(recorder->context, piece);
    }
}

static void finish_segment(Recorder *recorder)
{
    if (recorder->segment != NULL) {
        Bytes chunk = encoder_segment(recorder->encoder, recorder->segment);
        write_to_sink(recorder, chunk);
        recorder->match.size = recorder->match.size < MAX_MATCH_BYTES ? recorder->match.size : 0;
        append(&recorder->match, chunk);
        free(recorder->segment);
        recorder->segment = NULL;
    }
}

static void leave_table(Recorder *recorder)
{
    if (recorder->table != NULL) {
        finish_segment(recorder);
        write_to_sink(recorder, encoder_end(recorder->encoder));
        recorder->sink = NULL;
        recorder->match.size = 0;
        table_free(recorder->table);
    }
}

static void enter_table(Recorder *recorder, const Table *table)
{
    recorder->encoder = recorder->encoder != NULL ? recorder->encoder : encoder_create();
    recorder->table = must_have(table_load(table->compiled, &(TableFault){0}));
    write_to_sink(recorder, encoder_header(recorder->encoder, recorder->header, recorder->table));
}

void recorder_add(Recorder *recorder, const World *before, const TickInputs *inputs, uint64_t hash,
                  const Roster *roster)
{
    const Match *match = before->match;
    bool is_play = match->phase == PHASE_PLAY && !match->is_warm_up;
    const ReplaySegment *segment = recorder->segment;
    if (segment != NULL && (!is_play || segment->first_tick + segment->count != match->tick)) {
        finish_segment(recorder);
    }
    if (!is_play) {
        return;
    }
    if (recorder->table == NULL || recorder->table->hash != before->table->hash) {
        leave_table(recorder);
        enter_table(recorder, before->table);
    }
    if (recorder->segment == NULL) {
        recorder->match.size = match->number == recorder->match_number ? recorder->match.size : 0;
        recorder->match_number = match->number;
        recorder->segment = segment_start(before);
        recorder->segment->table = recorder->table;
        memcpy(recorder->segment->names, roster->names, sizeof roster->names);
    }
    recorder->segment->left_seats |= roster->left_seats;
    if (segment_add(recorder->segment, inputs, (uint32_t)hash)) {
        finish_segment(recorder);
    }
}

ByteWriter recorder_latest_match(Recorder *recorder)
{
    ByteWriter file = {0};
    finish_segment(recorder);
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
