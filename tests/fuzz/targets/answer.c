/* A server's answer to a question, piece by piece, and the boards in it. */
#include "client/online/answer.h"
#include "client/app/screens/board_rows.h"
#include "tests/fuzz/fuzz.h"

/* Returns how many rows it has read. */
static uint32_t read_answer(Bytes input)
{
    static Answer piece;
    static Board board;
    AnswerBuffer answer = {0};
    for (ByteReader reader = {input}; reader.rest.size > 0 && !reader.failed && !answer.is_whole;) {
        if (!protobuf_decode(Answer_fields, read_part(&reader), &piece) ||
            !answer_add(&answer, &piece)) {
            break;
        }
    }
    uint32_t rows = 0;
    for (Bytes rest = {answer.data, answer.size};
         answer.is_whole && answer_next_board(&rest, &board); rows += board.rows_count) {
        board_title(&board);
        board_explanation(&board);
        for (pb_size_t i = 0; i < board.rows_count; i++) {
            assert(strpbrk(board_row_text(&board, &board.rows[i]).label, "\n\033") == NULL);
        }
    }
    answer_clear(&answer);
    return rows;
}

void fuzz_run(Bytes input)
{
    read_answer(input);
}

void fuzz_write_seeds(void)
{
    static Board board = {.subject = "pong",
                          .rows_count = 1,
                          .rows = {{1, "Zoë", true, 1600, 80, 3, 7, 5, 1, .date = 1800000000,
                                    .replay = "a.carom", .table = "classic"}}};
    for (board.kind = BOARD_RATINGS; board.kind <= BOARD_RIVALS; board.kind++) {
        Answer piece = {0};
        pb_ostream_t stream = pb_ostream_from_buffer(piece.data.bytes, sizeof piece.data.bytes);
        pb_encode_ex(&stream, Board_fields, &board, PB_ENCODE_DELIMITED);
        piece.total_size = piece.data.size = (pb_size_t)stream.bytes_written;
        write_part(&seed, encoded(Answer_fields, &piece));
        assert(read_answer(written_bytes(&seed)) == 1);
        seed_keep();
    }
}
