/* carom: the game in a window. */
#include "base/log.h"
#include "base/stop.h"
#include "client/app/app.h"

static void show_frame(App *app)
{
    app_draw(app);
    SDL_RenderPresent(app->window.canvas.renderer);
    input_log_flush(&app->input_log);
}

/* The main loop. It also updates between frames, so that a slow display does not delay inputs. */
static void run(App *app)
{
    show_frame(app);
    app_open_devices(app);
    double seconds = app->arguments.options.seconds;
    int64_t updated_us = clock_now_us();
    int64_t end_us = seconds > 0 ? updated_us + (int64_t)(seconds * SECOND_US) : INT64_MAX;
    while (!app->wants_to_quit && !stop_requested() && updated_us < end_us) {
        int64_t now_us = clock_now_us();
        app_update(app, now_us - updated_us);
        updated_us = now_us;
        if (window_take_frame(&app->window, now_us)) {
            show_frame(app);
        } else {
            input_log_flush(&app->input_log);
            window_sleep(&app->window, now_us);
        }
    }
}

static bool play(App *app, const Arguments *arguments, Error *error)
{
    if (!app_open(app, arguments, error)) {
        return false;
    }
    run(app);
    if (arguments->screenshot_path == NULL) {
        return true;
    }
    app_draw(app);
    return window_save_bmp(&app->window, arguments->screenshot_path, error);
}

int main(int argc, char **argv)
{
    static App app;
    Arguments arguments;
    int status = EXIT_OK;
    log_start("carom", LOG_INFO);
    if (!arguments_read(&arguments, argc, argv, &status)) {
        return status;
    }
    if (arguments.options.address == NULL) {
        log_start("carom", LOG_WARNING); /* hides the local server's routine messages */
    }
    bool is_usage_bad = arguments.bad_link.text[0] != '\0';
    if (is_usage_bad) {
        log_error("%s", arguments.bad_link.text);
    }
    stop_catch_signals();
    Error error;
    bool has_played = play(&app, &arguments, &error);
    if (!has_played) {
        log_error("%s", error.text);
    }
    bool is_closed = app_close(&app);
    return is_usage_bad ? EXIT_USAGE : is_closed && has_played ? EXIT_OK : EXIT_FAILED;
}
