/* The file of --input-log: what the player did and was shown, a line at a time, for tests and for
 * bug reports. */
#pragma once

#include "base/text.h"
#include "client/app/draw/camera.h"
#include "client/app/ui/ui.h"
#include "game/events.h"
#include "game/view.h"

#include <stdio.h>

/* A zeroed InputLog writes nothing. */
typedef struct InputLog {
    FILE *file;
    uint64_t screen_hash; /* of the last "screen" line, to skip repeats */
} InputLog;

/* If `path` is NULL, nothing is logged. */
bool input_log_open(InputLog *input_log, const char *path, Error *error);
void input_log_flush(const InputLog *input_log);
void input_log_close(InputLog *input_log);

void input_log_press(const InputLog *input_log, Tick next_tick);
void input_log_tick(const InputLog *input_log, bool is_first_player, const Table *table,
                    uint32_t seat, const View *view);

/* Where the first ball and the seat's paddle are, in SDL's window coordinates. */
void input_log_aim(const InputLog *input_log, const Camera *camera, float pixel_scale,
                   uint32_t seat, const View *view);

/* A hit gets a second line, with its seat. */
void input_log_events(const InputLog *input_log, Tick tick, const Events *events);

/* Logs the widgets of the last layout pass, if they or the focus have changed. */
void input_log_screen(InputLog *input_log, const char *name, const Ui *ui, float pixel_scale);
