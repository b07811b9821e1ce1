/* A tick's inputs and its view as rows of a column block. Change nothing in them
 * without a new format; format 2 only adds to format 1.
 *
 * One function serves both ways, so that writing and reading cannot come to differ. */
#pragma once

#include "game/events.h"
#include "game/view.h"
#include "replay/columns.h"

enum { STEPS_PER_PIXEL = 16 };

typedef enum Direction { INTO_BLOCK, FROM_BLOCK } Direction;

/* What decides a view's columns. */
typedef struct ViewLayout {
    const Table *table;
    uint32_t balls;
    uint32_t format;
} ViewLayout;

/* These two copy a row into or out of the block, and set the block's columns. They return false if
 * a value is out of range. */
bool row_of_inputs(ColumnBlock *block, uint32_t row, Direction direction, const Table *table,
                   TickInputs *inputs);
bool row_of_view(ColumnBlock *block, uint32_t row, Direction direction, ViewLayout layout,
                 View *view);

/* These write and read a tick's events. `view` is the same tick's view, rounded as it is stored. */
void events_write(const Events *events, const View *view, ByteWriter *writer);
bool events_read(Events *events, const View *view, ViewLayout layout, ByteReader *reader);
