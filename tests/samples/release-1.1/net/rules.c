/* The rules, which use only integers and so play the same on every machine. */
#include "snakes.h"

enum { START_LENGTH = 4, GROWTH = 2, MAX_LENGTH = 200 };

static uint16_t random_cell(Board *board)
{
    board->random = board->random * 1664525 + 1013904223;
    return (uint16_t)((board->random >> 8) % CELLS);
}

/* The board wraps around at its edges. */
static uint16_t neighbour(int cell, int direction)
{
    int column = cell % COLUMNS + COLUMNS + (direction == RIGHT) - (direction == LEFT);
    int row = cell / COLUMNS + ROWS + (direction == DOWN) - (direction == UP);
    return (uint16_t)(row % ROWS * COLUMNS + column % COLUMNS);
}

static void move_snake(Board *board, uint8_t slot, const NetStep *step)
{
    Snake *snake = &board->snakes[slot];
    uint8_t wanted = ((const Input *)step->inputs)[slot].direction;
    if (snake->length == 0) {
        *snake = (Snake){random_cell(board), RIGHT, START_LENGTH};
    }
    if (wanted < DIRECTIONS && wanted != (snake->direction + 2) % DIRECTIONS) {
        snake->direction = wanted;
    }
    snake->head = neighbour(snake->head, snake->direction);
    if (board->cells[snake->head].ticks_left > 0) {
        net_step_emit(step, &(Crash){snake->head});
        snake->length = 0;
        return;
    }
    for (int i = 0; i < FOODS; i++) {
        if (board->foods[i] == snake->head) {
            board->foods[i] = random_cell(board);
            snake->length = (uint8_t)(snake->length + (snake->length < MAX_LENGTH) * GROWTH);
        }
    }
    board->cells[snake->head] = (Cell){slot, snake->length};
}

static void step_board(void *state, const NetStep *step)
{
    Board *board = state;
    for (Cell *cell = board->cells; cell < board->cells + CELLS; cell++) {
        bool stays = cell->ticks_left > 1 && board->snakes[cell->slot].length > 0;
        *cell = stays ? (Cell){cell->slot, cell->ticks_left - 1} : (Cell){0, 0};
    }
    uint32_t playing = step->presence.occupied & ~step->presence.away;
    for (int slot = 0; slot < MAX_SNAKES; slot++) {
        if (playing >> slot & 1) {
            move_snake(board, (uint8_t)slot, step);
        } else {
            board->snakes[slot].length = 0;
        }
    }
}

static void init_board(void *state, const NetLevel *level)
{
    (void)level;
    Board *board = state;
    for (int i = 0; i < FOODS; i++) {
        board->foods[i] = random_cell(board);
    }
}

/* A cell's slot is the only number that the rules use unchecked, as an index. */
static const char *validate_board(void *scratch, const void *data, size_t size)
{
    (void)scratch;
    (void)size;
    for (int i = 0; i < CELLS; i++) {
        if (((const Board *)data)->cells[i].slot >= MAX_SNAKES) {
            return "a cell belongs to no snake";
        }
    }
    return NULL;
}

const NetGame snakes_game = {
    .id = 1,
    .name = "Snakes",
    .version = "1.0",
    .ticks_per_second = 12,
    .input_size = sizeof(Input),
    .state_size = sizeof(Board),
    .init = init_board,
    .step = step_board,
    .validate = validate_board,
    .event_size = sizeof(Crash),
    .max_events = MAX_SNAKES,
};
