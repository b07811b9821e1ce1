/* The SDL window, with its canvas, its text renderer and its frame pacing. */
#pragma once

#include "client/app/config/settings.h"
#include "client/app/draw/text.h"

typedef struct Window {
    SDL_Window *handle;
    Canvas canvas;
    TextRenderer *text_renderer;
    bool is_fullscreen, has_vsync;
    int64_t refresh_us; /* the display's refresh period */
    int64_t next_frame_us;
} Window;

/* Call window_close even if this fails. */
bool window_open(Window *window, const PlayerSettings *settings, Error *error);
void window_close(Window *window);

/* Turns full screen and vsync on or off to match the settings. */
void window_apply_settings(Window *window, const PlayerSettings *settings);

void window_handle(Window *window, const SDL_Event *event);

/* Turns SDL's text input events on or off. */
void window_want_text(bool is_wanted);

/* Returns whether a frame is due, and if so schedules the next. No frame is due while the window is
 * hidden. */
bool window_take_frame(Window *window, int64_t now_us);

/* Sleeps briefly enough to delay neither the next frame nor the next tick. */
void window_sleep(const Window *window, int64_t now_us);

bool window_is_hidden(const Window *window);

/* Saves the frame that has been drawn. Call it before the frame is presented. */
bool window_save_bmp(Window *window, const char *path, Error *error);

/* Holds the screen saver off, or lets it start. */
void window_keep_awake(bool is_wanted);
