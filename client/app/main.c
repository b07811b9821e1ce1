/* carom: the game in a window. */
#include "base/log.h"
#include "base/stop.h"
#include "client/app/arguments.h"
#include "client/app/screen.h"
#include "client/app/theme.h"

#include <errno.h>

typedef struct App {
    Arguments arguments;
    Game game;
    bool has_game; /* which a replay replaces */
    Viewer viewer;
    Window window;
    Screen screen;
    bool is_done;
    bool has_failed;
} App;

static void stop_game(App *app)
{
    if (app->has_game) {
        app->has_failed |= !game_stop(&app->game);
        app->has_game = false;
    }
}

static void keep_replay(App *app)
{
    Path path;
    Error error;
    bool is_kept = recording_save_match(&app->game.recording, &app->game.profile, &path, &error);
    fail(&error, is_kept ? "The replay is in %s" : "The replay is not kept: %s",
         is_kept ? path.text : error.text);
    screen_tell(&app->screen, is_kept ? theme_text : theme_alarm, error.text);
}

static void open_dropped_file(App *app, const char *path)
{
    Error error;
    if (viewer_open(&app->viewer, path, &error)) {
        stop_game(app);
        app->screen = (Screen){0};
    } else {
        log_warning("%s", error.text);
        screen_tell(&app->screen, theme_alarm, error.text);
    }
}

static void handle_game_key(App *app, SDL_Keycode key)
{
    Game *game = &app->game;
    if (key == SDLK_F5) {
        keep_replay(app);
    } else if (key == SDLK_p && game_is_offline(game)) {
        game->is_paused = !game->is_paused;
    } else if (key == SDLK_t && game_may_trust_new_key(game)) {
        game_connect(game, true);
    } else if (key == SDLK_r && game_failure(game) != NULL) {
        game_connect(game, false);
    }
}

static void handle_command_key(App *app, SDL_Keycode key)
{
    if (key == SDLK_ESCAPE) {
        app->is_done = true;
    } else if (key == SDLK_F11) {
        window_toggle_fullscreen(&app->window);
    } else if (app->has_game) {
        handle_game_key(app, key);
    }
}

/* The letter on the key, or on a layout without Latin letters, the one that QWERTY has there. */
static SDL_Keycode letter_of(const SDL_Keysym *key)
{
    bool is_letter_key = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    return is_letter_key && key->sym > 127 ? SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A)
                                           : key->sym;
}

static void handle_events(App *app)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        app->is_done |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            handle_command_key(app, letter_of(&event.key.keysym));
        }
        if (event.type == SDL_DROPFILE) {
            open_dropped_file(app, event.drop.file);
            SDL_free(event.drop.file);
        } else if (app->has_game) {
            game_handle(&app->game, &event, window_pixel_scale(&app->window));
        } else {
            viewer_handle(&app->viewer, &event, app->window.canvas.size,
                          window_pixel_scale(&app->window));
        }
    }
}

static void update(App *app, int64_t elapsed_us)
{
    if (app->has_game) {
        game_update(&app->game, elapsed_us);
    } else {
        viewer_update(&app->viewer, elapsed_us);
    }
}

static void draw(App *app)
{
    if (app->has_game) {
        screen_draw_game(&app->screen, &app->window, &app->game);
    } else {
        screen_draw_replay(&app->screen, &app->window, &app->viewer);
    }
}

/* Between frames it keeps the network going, so that a slow display adds no delay to inputs. */
static void run(App *app)
{
    double seconds = app->game.wishes.seconds;
    int64_t updated_us = clock_now_us();
    int64_t end_us = seconds > 0 ? updated_us + (int64_t)(seconds * SECOND_US) : INT64_MAX;
    int64_t next_frame_us = updated_us;
    while (!app->is_done && !stop_requested() && updated_us < end_us) {
        int64_t now_us = clock_now_us();
        handle_events(app);
        update(app, now_us - updated_us);
        updated_us = now_us;
        if (now_us < next_frame_us || window_is_hidden(&app->window)) {
            clock_sleep_us(2 * MS_US);
            continue;
        }
        draw(app);
        SDL_RenderPresent(app->window.canvas.renderer);
        app->game.window_size = app->window.canvas.size;
        /* A little early, to leave the timing to vsync where there is one. */
        next_frame_us = now_us + app->window.frame_us * 3 / 4;
    }
}

static bool open_input_log(App *app, Error *error)
{
    if (app->arguments.input_log_path == NULL) {
        return true;
    }
    app->game.input_log = fopen(app->arguments.input_log_path, "w");
    if (app->game.input_log == NULL) {
        return fail(error, "cannot write %s: %s", app->arguments.input_log_path, strerror(errno));
    }
    setvbuf(app->game.input_log, NULL, _IOLBF, 0);
    return true;
}

static bool play(App *app, Error *error)
{
    const char *replay_path = app->arguments.replay_path;
    app->has_game = replay_path == NULL;
    bool is_ready = app->has_game ? open_input_log(app, error) && game_start(&app->game, error)
                                  : viewer_open(&app->viewer, replay_path, error);
    if (!is_ready || !window_open(&app->window, error)) {
        return false;
    }
    run(app);
    draw(app);
    return app->arguments.screenshot_path == NULL ||
           window_save_bmp(&app->window, app->arguments.screenshot_path, error);
}

int main(int argc, char **argv)
{
    static App app = {.game.profile.key_lock = -1};
    int status = EXIT_OK;
    log_start("carom", LOG_INFO);
    if (!arguments_read(&app.arguments, argc, argv, &status)) {
        return status;
    }
    app.game.wishes = app.arguments.wishes;
    app.game.autoplay = app.arguments.autoplay;
    if (app.game.wishes.address == NULL) {
        log_start("carom", LOG_WARNING); /* the embedded server's comings and goings are no news */
    }
    stop_catch_signals();
    Error error;
    if (!play(&app, &error)) {
        log_error("%s", error.text);
        app.has_failed = true;
    } else if (app.has_game && game_failure(&app.game) != NULL) {
        app.has_failed = true;
    }
    window_close(&app.window);
    stop_game(&app);
    viewer_close(&app.viewer);
    if (app.game.input_log != NULL) {
        fclose(app.game.input_log);
    }
    return app.has_failed ? EXIT_FAILED : EXIT_OK;
}
