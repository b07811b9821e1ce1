/* The SDL window, the means to draw in it, and when to. */
#pragma once

#include "client/app/config/settings.h"
#include "client/app/draw/text.h"

typedef struct Window {
    SDL_Window *handle;
    Canvas canvas;
    TextRenderer *text_renderer;
    bool is_fullscreen, has_vsync;
    int64_t refresh_us; /* of its display */
    int64_t next_frame_us;
} Window;

/* Close it even if this fails. */
bool window_open(Window *window, const PlayerSettings *settings, Error *error);
void window_close(Window *window);

/* Goes full screen and takes up vsync, or the reverse, as they say. */
void window_apply_settings(Window *window, const PlayerSettings *settings);

void window_handle(Window *window, const SDL_Event *event);

/* Whether keys should also come as text. */
void window_want_text(bool is_wanted);

/* Whether a frame is due, which then counts as drawn. None is while the window is hidden. */
bool window_take_frame(Window *window, int64_t now_us);

/* Sleeps for as long as neither a frame nor a tick suffers. */
void window_sleep(const Window *window, int64_t now_us);

/* Pixels for each of the points that events are measured in; above 1 on a HiDPI display. */
float window_pixel_scale(const Window *window);

bool window_is_hidden(const Window *window);

/* Saves what has been drawn and not yet shown. */
bool window_save_bmp(Window *window, const char *path, Error *error);
