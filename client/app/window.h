/* The SDL window, and the means to draw in it. */
#pragma once

#include "client/app/type.h"

typedef struct Window {
    SDL_Window *handle;
    Canvas canvas;
    Type *type;
    int64_t frame_us; /* between the display's refreshes */
} Window;

/* Close it even if this fails. */
bool window_open(Window *window, Error *error);
void window_close(Window *window);

/* Pixels for each of the points that events are measured in; above 1 on a HiDPI display. */
float window_pixel_scale(const Window *window);

bool window_is_hidden(const Window *window);
void window_toggle_fullscreen(Window *window);

/* Saves what has been drawn and not yet shown. */
bool window_save_bmp(Window *window, const char *path, Error *error);
