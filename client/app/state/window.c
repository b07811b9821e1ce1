#include "client/app/state/window.h"

#include "base/clock.h"
#include "base/scalar.h"
#include "client/app/state/platform.h"

/* Without a display, SDL falls back on a driver that shows nothing. That counts as a display only
 * if the user asked for it with SDL_VIDEODRIVER. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") != NULL ||
           (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0);
}

static void measure_refresh(Window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    window->refresh_us = SECOND_US / max_int(mode.refresh_rate, 60);
}

/* The page's size, or as much of that as the screen has room for beside a title bar. */
static SDL_Point first_size(void)
{
    enum { FRAME_HEIGHT = 40 };
    SDL_Rect usable;
    if (platform.is_page || SDL_GetDisplayUsableBounds(0, &usable) != 0 ||
        (usable.w >= LAYOUT_WIDTH && usable.h >= LAYOUT_HEIGHT)) {
        return (SDL_Point){LAYOUT_WIDTH, LAYOUT_HEIGHT};
    }
    int height = SDL_min(usable.h - 2 * FRAME_HEIGHT, usable.w * LAYOUT_HEIGHT / LAYOUT_WIDTH);
    return (SDL_Point){height * LAYOUT_WIDTH / LAYOUT_HEIGHT, height};
}

bool window_open(Window *window, const PlayerSettings *settings, Error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return fail(error, "there is no display to open a window on; carom-bot plays without one");
    }
    window->is_fullscreen = settings->is_fullscreen && platform.set_fullscreen == NULL;
    window->has_vsync = settings->has_vsync;
    SDL_Point size = first_size();
    window->handle =
        SDL_CreateWindow("Carom", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                             (window->is_fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (window->handle != NULL) {
        window->canvas.renderer = SDL_CreateRenderer(
            window->handle, -1, window->has_vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    }
    if (window->canvas.renderer == NULL) {
        return fail(error, "cannot open a window: %s", SDL_GetError());
    }
    if (!platform.is_page) {
        SDL_SetWindowMinimumSize(window->handle, LAYOUT_HEIGHT / 2, LAYOUT_HEIGHT / 2);
    }
    window->canvas.window = window->handle;
    SDL_StopTextInput();
    measure_refresh(window);
    canvas_measure(&window->canvas);
    window->text_renderer = text_renderer_open(&window->canvas, error);
    return window->text_renderer != NULL;
}

void window_close(Window *window)
{
    text_renderer_free(window->text_renderer);
    if (window->canvas.renderer != NULL) {
        SDL_DestroyRenderer(window->canvas.renderer);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
}

bool window_is_hidden(const Window *window)
{
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) != 0;
}

void window_apply_settings(Window *window, const PlayerSettings *settings)
{
    if (settings->is_fullscreen != window->is_fullscreen) {
        window->is_fullscreen = settings->is_fullscreen;
        if (platform.set_fullscreen != NULL) {
            platform.set_fullscreen(window->is_fullscreen);
        } else {
            SDL_SetWindowFullscreen(window->handle,
                                    window->is_fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        }
    }
    if (settings->has_vsync != window->has_vsync) {
        window->has_vsync = settings->has_vsync;
        SDL_RenderSetVSync(window->canvas.renderer, window->has_vsync);
    }
}

void window_handle(Window *window, const SDL_Event *event)
{
    if (event->type == SDL_RENDER_DEVICE_RESET) {
        text_renderer_clear_cache(window->text_renderer);
    } else if (event->type == SDL_WINDOWEVENT &&
               (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
                event->window.event == SDL_WINDOWEVENT_DISPLAY_CHANGED)) {
        measure_refresh(window);
        canvas_measure(&window->canvas);
    }
}

void window_want_text(bool is_wanted)
{
    if (is_wanted && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!is_wanted && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

void window_keep_awake(bool is_wanted)
{
    if (is_wanted) {
        SDL_DisableScreenSaver();
    } else {
        SDL_EnableScreenSaver();
    }
}

bool window_take_frame(Window *window, int64_t now_us)
{
    bool is_due = now_us >= window->next_frame_us && !window_is_hidden(window);
    if (is_due) {
        /* With vsync the next frame is due a little early, so that vsync sets the pace. Without it,
         * two frames are drawn for each refresh. */
        window->next_frame_us = now_us + window->refresh_us * (window->has_vsync ? 3 : 2) / 4;
    }
    return is_due;
}

void window_sleep(const Window *window, int64_t now_us)
{
    clock_sleep_us(window_is_hidden(window)
                       ? TICK_US / 4
                       : clamp_int(window->next_frame_us - now_us, 0, 2 * MS_US));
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
