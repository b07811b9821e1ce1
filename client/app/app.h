/* The steps of the main loop: open the program, update it, draw it and close it. */
#pragma once

#include "client/app/state/app_state.h"

/* Of a zeroed app, which must then not move. Close it even if this fails. */
bool app_open(App *app, const Arguments *arguments, Error *error);

/* Sound and gamepads, which can be slow to find and so come after the first frame. */
void app_open_devices(App *app);

/* Returns whether all went well. */
bool app_close(App *app);

/* Takes the events that are waiting, and moves everything on. */
void app_update(App *app, int64_t elapsed_us);

/* Leaves the frame ready to be shown. */
void app_draw(App *app);
