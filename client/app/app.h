/* The steps of the main loop: open the program, update it, draw it and close it. */
#pragma once

#include "client/app/state/app_state.h"

/* `app` must be zeroed, and must not move afterwards. Call app_close even if this fails. */
bool app_open(App *app, const Arguments *arguments, Error *error);

/* Opens the audio device and the gamepads. That can be slow, so call it after the first frame. */
void app_open_devices(App *app);

/* Returns false if a recording failed, or if the game that was still open had failed. */
bool app_close(App *app);

/* Handles the waiting events, then advances the top screen and the game by `elapsed_us`. */
void app_update(App *app, int64_t elapsed_us);

/* Draws a frame. The caller presents it. */
void app_draw(App *app);
