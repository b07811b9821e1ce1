/* carom: the game in a window. */
#include "base/log.h"
#include "base/stop.h"
#include "client/app/screen.h"

#include <errno.h>

static const char about[] =
    "Usage: carom [ADDRESS] [OPTIONS]\n"
    "\n"
    "Plays Carom on the server at ADDRESS, or without one, offline against a bot.\n"
    "ADDRESS is HOST[:PORT] or an invite, carom://HOST[:PORT][/ROOM][#KEY].\n"
    "The controls are shown in the game. F11 is full screen, and Esc quits.\n";

typedef struct App {
    Game game;
    Window window;
    Screen screen;
    const char *screenshot_path;
    const char *input_log_path;
    bool is_done;
} App;

static bool read_arguments(App *app, int argc, char **argv, int *status)
{
    const Option options[] = {
        {"autoplay", .help = "let the autopilot play", .flag = &app->game.autoplay},
        {"screenshot", "FILE.bmp", "save the last frame on exit", .text = &app->screenshot_path},
        {"input-log", "FILE", "write each key press, and the paddle's place at each tick",
         .text = &app->input_log_path},
        {0},
    };
    const Command command = {"carom", about, .tables = {options}};
    const Wishes *wishes = &app->game.wishes;
    if (!wishes_read(&app->game.wishes, &command, argc, argv, status)) {
        return false;
    }
    if (wishes->address == NULL && (wishes->spectate || wishes->room != NULL)) {
        *status =
            options_complain(&command, &(Error){"--room and --spectate need a server's address"});
        return false;
    }
    return true;
}

static void handle_command_key(App *app, SDL_Keycode key)
{
    Game *game = &app->game;
    if (key == SDLK_ESCAPE) {
        app->is_done = true;
    } else if (key == SDLK_F11) {
        window_toggle_fullscreen(&app->window);
    } else if (key == SDLK_p && game_is_offline(game)) {
        game->is_paused = !game->is_paused;
    } else if (key == SDLK_t && game_may_trust_new_key(game)) {
        game_connect(game, true);
    } else if (key == SDLK_r && game_failure(game) != NULL) {
        game_connect(game, false);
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
        game_handle(&app->game, &event, window_pixel_scale(&app->window));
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
        game_update(&app->game, now_us - updated_us);
        updated_us = now_us;
        if (now_us < next_frame_us || window_is_hidden(&app->window)) {
            clock_sleep_us(2 * MS_US);
            continue;
        }
        screen_draw(&app->screen, &app->window, &app->game);
        SDL_RenderPresent(app->window.canvas.renderer);
        app->game.window_size = app->window.canvas.size;
        /* A little early, to leave the timing to vsync where there is one. */
        next_frame_us = now_us + app->window.frame_us * 3 / 4;
    }
}

static bool open_input_log(App *app, Error *error)
{
    if (app->input_log_path == NULL) {
        return true;
    }
    app->game.input_log = fopen(app->input_log_path, "w");
    if (app->game.input_log == NULL) {
        return fail(error, "cannot write %s: %s", app->input_log_path, strerror(errno));
    }
    setvbuf(app->game.input_log, NULL, _IOLBF, 0);
    return true;
}

static bool play(App *app, Error *error)
{
    if (!open_input_log(app, error) || !game_start(&app->game, error) ||
        !window_open(&app->window, error)) {
        return false;
    }
    run(app);
    screen_draw(&app->screen, &app->window, &app->game);
    return app->screenshot_path == NULL ||
           window_save_bmp(&app->window, app->screenshot_path, error);
}

int main(int argc, char **argv)
{
    static App app = {.game.profile.key_lock = -1};
    int status = EXIT_OK;
    log_start("carom", LOG_INFO);
    if (!read_arguments(&app, argc, argv, &status)) {
        return status;
    }
    if (app.game.wishes.address == NULL) {
        log_start("carom", LOG_WARNING); /* the embedded server's comings and goings are no news */
    }
    stop_catch_signals();
    Error error;
    if (!play(&app, &error)) {
        log_error("%s", error.text);
        status = EXIT_FAILED;
    } else if (game_failure(&app.game) != NULL) {
        status = EXIT_FAILED;
    }
    window_close(&app.window);
    game_stop(&app.game);
    if (app.game.input_log != NULL) {
        fclose(app.game.input_log);
    }
    return status;
}
