/* Watching a replay: its keys and the mouse on its timeline. */
#pragma once

#include "client/core/playback.h"

#include <SDL.h>

/* Zero has no replay. */
typedef struct Viewer {
    Replay *replay; /* owned */
    Playback playback;
    Error faults; /* empty for a whole file */
    bool is_dragging;
} Viewer;

/* On failure it keeps the replay that it had. */
bool viewer_open(Viewer *viewer, const char *path, Error *error);
void viewer_close(Viewer *viewer);

void viewer_handle(Viewer *viewer, const SDL_Event *event, PhysVec window_size, float pixel_scale);
void viewer_update(Viewer *viewer, int64_t elapsed_us);
