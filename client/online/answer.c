#include "client/online/answer.h"

#include "base/memory.h"
#include "base/text.h"

bool answer_add(AnswerBuffer *answer, const Answer *piece)
{
    if (answer->data == NULL && piece->total_size <= MAX_ANSWER_BYTES) {
        answer->data = must_allocate(piece->total_size, 1);
        answer->total_size = piece->total_size;
    }
    if (answer->data == NULL || piece->data.size > answer->total_size - answer->size) {
        return false;
    }
    memcpy(answer->data + answer->size, piece->data.bytes, piece->data.size);
    answer->size += piece->data.size;
    answer->is_whole = answer->size == answer->total_size;
    return true;
}

void answer_clear(AnswerBuffer *answer)
{
    free(answer->data);
    *answer = (AnswerBuffer){0};
}

bool answer_next_board(Bytes *rest, Board *board)
{
    pb_istream_t stream = pb_istream_from_buffer(rest->data, rest->size);
    if (rest->size == 0 || !pb_decode_ex(&stream, Board_fields, board, PB_DECODE_DELIMITED) ||
        (uint32_t)board->kind > BOARD_RIVALS) {
        return false;
    }
    *rest = (Bytes){rest->data + rest->size - stream.bytes_left, stream.bytes_left};
    text_clean_in_place(board->subject, sizeof board->subject, sizeof board->subject);
    for (BoardRow *row = board->rows; row < board->rows + board->rows_count; row++) {
        text_clean_in_place(row->name, sizeof row->name, sizeof row->name);
        text_clean_in_place(row->table, sizeof row->table, sizeof row->table);
    }
    return true;
}
