#include "client/app/dispatch.h"

#include "base/log.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"

/* Handles the keys that work on every screen, unless the screen has taken the event. */
static void handle_shortcuts(App *app)
{
    Ui *ui = &app->ui;
    if (ui_take(ui, UI_BACK)) {
        ui->sound = SOUND_BACK;
        app->wants_to_quit = app->screens.top->below == NULL;
        if (!app->wants_to_quit) {
            screen_close(app);
        }
    } else if (ui_take_key(ui, SDLK_F11)) {
        app->settings.is_fullscreen = !app->settings.is_fullscreen;
    } else if (app->game != NULL && ui_take_key(ui, SDLK_F2)) {
        app_copy_invite(app);
    } else if (app->game != NULL && ui_take_key(ui, SDLK_F3)) {
        app->shows_net_graph = !app->shows_net_graph;
    } else if (app->game != NULL && ui_take_key(ui, SDLK_F5)) {
        app_save_replay(app);
    }
}

void dispatch_to_screen(App *app, const UserEvent *event)
{
    OpenScreen *entry = app->screens.top;
    Ui *ui = &app->ui;
    ui_begin(ui, &entry->focus, event);
    entry->screen->lay_out(app, entry->state);
    ui_end(ui);
    handle_shortcuts(app);
    if (event == NULL) {
        input_log_screen(&app->input_log, entry->screen->name, ui, app->window.canvas.pixel_scale);
    }
    if (ui->error.text[0] != '\0') {
        toast_show_error(&app->toast, &ui->error);
    } else if (ui->sound != SOUND_COUNT) {
        app_play_sound(app, (SoundRequest){ui->sound, 1});
    }
    if (ui->keyboard_field.text != NULL) {
        bool has_own =
            ui->device == DEVICE_TOUCH && platform.screens[SCREEN_PHONE_KEYBOARD] != NULL;
        screen_open(app, has_own ? SCREEN_PHONE_KEYBOARD : SCREEN_KEYBOARD);
    }
    window_want_text(ui->is_typing);
}

static void deliver(App *app, const UserEvent *event)
{
    if (screen_is_on_top(app, SCREEN_MATCH)) {
        game_handle(app->game, event);
    }
    dispatch_to_screen(app, event);
}

void dispatch_replay_file(App *app, const char *path)
{
    Error error;
    if (!app_watch(app, path, &error)) {
        log_warning("%s", error.text);
        toast_show_error(&app->toast, &error);
    }
}

static void handle(App *app, const SDL_Event *raw)
{
    UserEvent event;
    pads_handle(&app->pads, raw);
    window_handle(&app->window, raw);
    if (user_event_read(&event, raw, app->window.canvas.pixel_scale) ||
        gestures_read(&app->gestures, raw, &app->window.canvas, &event)) {
        deliver(app, &event);
    } else if (raw->type == SDL_QUIT) {
        app->wants_to_quit = true;
    } else if (raw->type == SDL_DROPFILE || raw->type == SDL_DROPTEXT) {
        if (raw->type == SDL_DROPFILE) {
            dispatch_replay_file(app, raw->drop.file);
        }
        SDL_free(raw->drop.file);
    } else if (raw->type == SDL_AUDIODEVICEADDED) {
        audio_output_open(&app->audio);
    } else if (raw->type == SDL_WINDOWEVENT && raw->window.event == SDL_WINDOWEVENT_FOCUS_LOST &&
               app->game != NULL) {
        game_release_controls(app->game);
    }
}

static void handle_pads(App *app)
{
    for (UserEvent event; pads_next_event(&app->pads, clock_now_us(), &event);) {
        deliver(app, &event);
    }
}

void dispatch_events(App *app)
{
    for (SDL_Event raw; SDL_PollEvent(&raw);) {
        handle(app, &raw);
        handle_pads(app);
    }
    handle_pads(app);
}
