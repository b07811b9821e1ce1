#include "client/app/window.h"

#include "base/clock.h"
#include "game/scalar.h"

/* Without a display SDL falls back on a driver that shows nothing, which nobody wants unasked. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") != NULL ||
           (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0);
}

bool window_open(Window *window, Error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return fail(error, "there is no display to open a window on; carom-bot plays without one");
    }
    window->handle = SDL_CreateWindow("Carom", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                      960, 720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle != NULL) {
        window->canvas.renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (window->canvas.renderer == NULL) {
        return fail(error, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window->handle, 480, 360);
    SDL_StopTextInput();
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    window->frame_us = SECOND_US / max_int(mode.refresh_rate, 60);
    window->type = type_open(&window->canvas, error);
    return window->type != NULL;
}

void window_close(Window *window)
{
    type_free(window->type);
    if (window->canvas.renderer != NULL) {
        SDL_DestroyRenderer(window->canvas.renderer);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
}

float window_pixel_scale(const Window *window)
{
    int width = 1;
    SDL_GetWindowSize(window->handle, &width, NULL);
    return window->canvas.size.x / (float)width;
}

bool window_is_hidden(const Window *window)
{
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) != 0;
}

void window_toggle_fullscreen(Window *window)
{
    bool is_full = (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool window_save_bmp(Window *window, const char *path, Error *error)
{
    const Canvas *canvas = &window->canvas;
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(
        0, (int)canvas->size.x, (int)canvas->size.y, 24, SDL_PIXELFORMAT_BGR24);
    bool saved = picture != NULL &&
                 SDL_RenderReadPixels(canvas->renderer, NULL, SDL_PIXELFORMAT_BGR24,
                                      picture->pixels, picture->pitch) == 0 &&
                 SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved || fail(error, "cannot save the screenshot %s: %s", path, SDL_GetError());
}
