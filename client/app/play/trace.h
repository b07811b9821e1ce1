/* The file of --input-log: what the player did and was shown, a line at a time, for tests and for
 * bug reports. */
#pragma once

#include "base/text.h"
#include "client/app/ui/ui.h"
#include "game/events.h"
#include "game/view.h"

#include <stdio.h>

/* Zero writes nothing. */
typedef struct Trace {
    FILE *file;
    uint64_t screen_hash; /* of the last line about one */
} Trace;

/* The path may be NULL. */
bool trace_open(Trace *trace, const char *path, Error *error);
void trace_flush(const Trace *trace);
void trace_close(Trace *trace);

void trace_press(const Trace *trace, Tick next_tick);
void trace_tick(const Trace *trace, bool is_first_player, const Table *table, uint32_t seat,
                const View *view);
void trace_events(const Trace *trace, Tick tick, const Events *events);

/* Writes the widgets of the last pass, if they or the focus have changed. */
void trace_screen(Trace *trace, const char *name, const Ui *ui, float pixel_scale);
