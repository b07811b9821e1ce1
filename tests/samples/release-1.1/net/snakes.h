/* Snakes: an example game for <carom/net.h>. Eat to grow, and do not run into a snake. */
#ifndef SNAKES_H
#define SNAKES_H

#include <carom/net.h>

enum { COLUMNS = 40, ROWS = 30, CELLS = COLUMNS * ROWS, MAX_SNAKES = 8, FOODS = 4 };
enum { RIGHT, DOWN, LEFT, UP, DIRECTIONS };

typedef struct Input {
    uint8_t direction; /* any other value than the four means straight on */
} Input;

typedef struct Snake {
    uint16_t head; /* a cell's index */
    uint8_t direction;
    uint8_t length; /* 0 while it is off the board */
} Snake;

typedef struct Cell {
    uint8_t slot;
    uint8_t ticks_left; /* until the snake's tail has passed; 0 in an empty cell */
} Cell;

/* The whole state. It has no pointers and no padding, so the library can copy and hash it. */
typedef struct Board {
    uint32_t random;
    uint16_t foods[FOODS];
    Snake snakes[MAX_SNAKES];
    Cell cells[CELLS];
} Board;

/* The one kind of event. */
typedef struct Crash {
    uint16_t cell;
} Crash;

extern const NetGame snakes_game;

/* Each returns the program's exit status. */
int run_server(NetAddress address);
int run_client(NetAddress server);
int run_selftest(void);
int report_failure(const NetFailure *failure);

#endif
