/* A tick's inputs and its view as rows of a column block. This is format 1: change nothing in it
 * without a new format.
 *
 * One function serves both ways, so that writing and reading cannot come to differ. */
#pragma once

#include "game/events.h"
#include "game/view.h"
#include "replay/columns.h"

enum { STEPS_PER_PIXEL = 16 };

typedef enum Direction { INTO_BLOCK, FROM_BLOCK } Direction;

/* These two copy a row into or out of the block, and set the block's columns. They return false if
 * a value is out of range. */
bool row_of_inputs(ColumnBlock *block, uint32_t row, Direction direction, const Table *table,
                   TickInputs *inputs);
bool row_of_view(ColumnBlock *block, uint32_t row, Direction direction, const Table *table,
                 uint32_t balls, View *view);

/* These write and read a tick's events. `view` is the same tick's view, rounded as it is stored. */
void events_write(const Events *events, const View *view, ByteWriter *writer);
bool events_read(Events *events, const View *view, const Table *table, ByteReader *reader);
