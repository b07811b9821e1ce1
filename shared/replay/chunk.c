#include "replay/chunk.h"

#include "base/text.h"
#include "proto/carom/limits.h"
#include "replay/record.h"

void message_write(const pb_msgdesc_t *type, const void *message, ByteWriter *writer)
{
    uint8_t buffer[ReplayChunk_size + ReplayHeader_size];
    ByteWriter encoded = BYTE_WRITER(buffer);
    protobuf_encode(type, message, &encoded);
    write_varint(writer, (uint32_t)encoded.size);
    write_bytes(writer, buffer, encoded.size);
}

bool message_read(const pb_msgdesc_t *type, void *message, ByteReader *reader)
{
    Bytes encoded = read_span(reader, read_varint(reader));
    return !reader->failed && protobuf_decode(type, encoded, message);
}

void chunk_write(Chunk *chunk, const Table *table, ColumnBlock *block, ByteWriter *writer)
{
    uint32_t ticks = block->rows = chunk->head.ticks;
    chunk->head.keyframe_bytes = (uint32_t)chunk->keyframe.size;
    message_write(ReplayChunk_fields, &chunk->head, writer);
    write_bytes(writer, chunk->keyframe.data, chunk->keyframe.size);
    write_bytes(writer, chunk->hashes, ticks * sizeof *chunk->hashes);
    for (uint32_t row = 0; row < ticks; row++) {
        row_of_inputs(block, row, INTO_BLOCK, table, &chunk->inputs[row]);
    }
    columns_write(block, writer);
    for (uint32_t row = 0; row < ticks; row++) {
        row_of_view(block, row, INTO_BLOCK, (ViewLayout){table, chunk->head.balls, REPLAY_FORMAT},
                    &chunk->views[row]);
    }
    columns_write(block, writer);
    for (uint32_t row = 0; row < ticks; row++) {
        events_write(&chunk->events[row], &chunk->views[row], writer);
    }
}

static bool read_inputs(Chunk *chunk, const Table *table, ColumnBlock *block, ByteReader *reader)
{
    bool is_valid =
        row_of_inputs(block, 0, INTO_BLOCK, table, &(TickInputs){0}); /* sets the block's columns */
    columns_read(block, reader);
    for (uint32_t row = 0; row < block->rows; row++) {
        chunk->inputs[row] = (TickInputs){0};
        is_valid &= row_of_inputs(block, row, FROM_BLOCK, table, &chunk->inputs[row]);
    }
    return is_valid;
}

static bool read_views(Chunk *chunk, ViewLayout layout, ColumnBlock *block, ByteReader *reader)
{
    bool is_valid = row_of_view(block, 0, INTO_BLOCK, layout, &(View){0});
    columns_read(block, reader);
    for (uint32_t row = 0; row < block->rows; row++) {
        chunk->views[row] = (View){.tick = chunk->head.first_tick + row + 1};
        is_valid &= row_of_view(block, row, FROM_BLOCK, layout, &chunk->views[row]);
    }
    return is_valid;
}

bool chunk_read(Chunk *chunk, const Table *table, uint32_t format, ColumnBlock *block, Bytes bytes)
{
    ByteReader reader = {.rest = bytes};
    ReplayChunk *head = &chunk->head;
    if (!message_read(ReplayChunk_fields, head, &reader) || head->ticks == 0 ||
        head->ticks > MAX_BLOCK_ROWS || head->balls > MAX_BALLS) {
        return false;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        char raw[NAME_SIZE];
        text_copy(raw, sizeof raw, seat < head->names_count ? head->names[seat] : "");
        text_clean(head->names[seat], NAME_SIZE, raw, MAX_NAME_CHARACTERS);
    }
    block->rows = head->ticks;
    chunk->keyframe = read_span(&reader, head->keyframe_bytes);
    read_bytes(&reader, chunk->hashes, head->ticks * sizeof *chunk->hashes);
    const ViewLayout layout = {table, head->balls, format};
    bool is_valid =
        read_inputs(chunk, table, block, &reader) && read_views(chunk, layout, block, &reader);
    for (uint32_t row = 0; is_valid && row < head->ticks; row++) {
        is_valid = events_read(&chunk->events[row], &chunk->views[row], layout, &reader);
    }
    return is_valid && !reader.failed;
}
