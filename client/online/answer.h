/* The answer to a join's question, as it arrives, and the boards in it. */
#pragma once

#include "proto/carom/messages.h"

/* Zeros are an answer of which nothing has come. */
typedef struct AnswerBuffer {
    uint8_t *data; /* owned */
    size_t size, total_size;
    bool is_whole;
} AnswerBuffer;

/* False for a piece that no correct server sends. */
bool answer_add(AnswerBuffer *answer, const Answer *piece);

void answer_clear(AnswerBuffer *answer);

/* Reads the next board from `*rest`, and cleans its texts. False after the last, or if the rest is
 * malformed. */
bool answer_next_board(Bytes *rest, Board *board);
