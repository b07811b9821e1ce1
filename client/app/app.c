#include "client/app/app.h"

#include "base/log.h"
#include "client/app/config/settings_file.h"
#include "client/app/dispatch.h"
#include "client/app/draw/net_graph.h"
#include "client/app/screens/match.h"
#include "client/app/screens/screens.h"
#include "client/app/state/actions.h"
#include "client/app/state/platform.h"
#include "client/app/state/table_watch.h"
#include "client/profile/table_files.h"

#include <sodium.h>

#define SAVE_DELAY_US (400 * MS_US)

static void list_screens(ScreenStack *stack)
{
    static const Screen *const common[SCREEN_COUNT] = {
        [SCREEN_TITLE] = &title_screen,
        [SCREEN_PLAY] = &play_screen,
        [SCREEN_ROOMS] = &rooms_screen,
        [SCREEN_REPLAYS] = &replays_screen,
        [SCREEN_VIEWER] = &viewer_screen,
        [SCREEN_SCORES] = &scores_screen,
        [SCREEN_SETTINGS] = &settings_screen,
        [SCREEN_CONTROLS] = &controls_screen,
        [SCREEN_KEYBOARD] = &keyboard_screen,
        [SCREEN_MATCH] = &match_screen,
        [SCREEN_RESULT] = &result_screen,
        [SCREEN_MENU] = &menu_screen,
        [SCREEN_INVITE] = &invite_screen,
        [SCREEN_CHAT] = &chat_screen,
        [SCREEN_MUTE] = &mute_screen,
        [SCREEN_LOBBY] = &lobby_screen,
        [SCREEN_SETUP] = &setup_screen,
        [SCREEN_MEMBER] = &member_screen,
        [SCREEN_BOARDS] = &boards_screen,
        [SCREEN_IDENTITY] = &identity_screen,
        [SCREEN_REPLAY_DOWNLOAD] = &replay_download_screen,
    };
    for (ScreenId id = 0; id < SCREEN_COUNT; id++) {
        stack->screens_by_id[id] = common[id] != NULL ? common[id] : platform.screens[id];
    }
}

static void load_settings(App *app)
{
    Error error;
    if (!settings_load(&app->settings, app->settings_path.text, &error)) {
        toast_show_error(&app->toast, &error);
    }
    /* A name from the command line is for this run, and is not saved unless it is edited. */
    if (app->arguments.options.name != NULL) {
        text_copy(app->settings.name, sizeof app->settings.name, app->arguments.options.join.name);
    }
    app->saved_settings = app->settings;
    if (app->arguments.new_name[0] != '\0') {
        text_copy(app->settings.name, sizeof app->settings.name, app->arguments.new_name);
        app->save_us = clock_now_us();
    }
}

static void load_tables(App *app)
{
    Error error;
    if (!table_files_load(&app->profile, &app->catalog, &error)) {
        log_warning("%s", error.text);
        toast_show_error(&app->toast, &error);
    }
}

static void save_settings(App *app)
{
    Error error;
    if (settings_differ(&app->settings, &app->saved_settings) &&
        !(folder_create(app->profile.folder.text, &error) &&
          settings_save(&app->settings, &app->saved_settings, app->settings_path.text, &error))) {
        fail(&error, "the settings are not saved: %s", error.text);
        log_warning("%s", error.text);
        toast_show_error(&app->toast, &error);
    }
    app->saved_settings = app->settings;
    app->save_us = 0;
}

/* Adds the command line's table file, if any, to the catalog. For an offline game it also checks
 * that the mode and the table exist. */
static bool prepare_table(App *app, JoinOptions *options, Error *error)
{
    Join *join = &options->join;
    if (options->table_file != NULL) {
        const Table *table = table_watch_start(app, options->table_file, error);
        if (table == NULL) {
            return false;
        }
        text_copy(join->table, sizeof join->table, table->spec.name);
    }
    char tables[256];
    catalog_describe(&app->catalog, tables, sizeof tables);
    return options->address != NULL ||
           catalog_find(&app->catalog, join->mode, join->table) != NULL ||
           fail(error, "no such mode or table; there are %s", tables);
}

static bool open_first_screens(App *app, Error *error)
{
    JoinOptions options = app->arguments.options;
    if (app->arguments.replay_path != NULL) {
        return app_watch(app, app->arguments.replay_path, error);
    }
    if (!prepare_table(app, &options, error)) {
        return false;
    }
    screen_open(app, SCREEN_TITLE);
    if (app->arguments.bad_link.text[0] != '\0') {
        toast_show_error(&app->toast, &app->arguments.bad_link);
    }
    if (app->arguments.server_replay != NULL) {
        if (!app_claim_key(app, error)) {
            return false;
        }
        screen_open(app, SCREEN_REPLAY_DOWNLOAD);
        return true;
    }
    text_copy(options.join.name, sizeof options.join.name, app->settings.name);
    return !app->arguments.skips_title ||
           app_start_game(app, options.address != NULL ? GAME_ONLINE : GAME_SOLO, &options, error);
}

bool app_open(App *app, const Arguments *arguments, Error *error)
{
    app->arguments = *arguments;
    app->ui.device = arguments->prefers_touch ? DEVICE_TOUCH : DEVICE_KEYBOARD;
    list_screens(&app->screens);
    catalog_open(&app->catalog);
    if (sodium_init() < 0) {
        return fail(error, "libsodium cannot start");
    }
    if (!profile_open(&app->profile, arguments->options.profile, error) ||
        !path_join(&app->settings_path, app->profile.folder.text, "settings.ini", error) ||
        !input_log_open(&app->input_log, arguments->input_log_path, error)) {
        return false;
    }
    app->profile.skipped_keys = arguments->skipped_keys;
    load_settings(app);
    load_tables(app);
    if (!open_first_screens(app, error) || !window_open(&app->window, &app->settings, error)) {
        return false;
    }
    app->ui = (Ui){&app->window.canvas, app->window.text_renderer, app->ui.device};
    return true;
}

void app_open_devices(App *app)
{
    audio_output_open(&app->audio);
    pads_start();
}

bool app_close(App *app)
{
    app->has_failed |= app->game != NULL && game_has_failed(app->game);
    save_settings(app);
    screen_return_to(app, SCREEN_NONE);
    screens_free_closed(app);
    app_free_leaving_game(app, true);
    pads_close(&app->pads);
    audio_output_close(&app->audio);
    window_close(&app->window);
    attract_close(&app->backdrop.attract);
    input_log_close(&app->input_log);
    profile_close(&app->profile);
    catalog_close(&app->catalog);
    return !app->has_failed;
}

static void update_game(App *app, int64_t elapsed_us)
{
    Game *game = app->game;
    game->is_paused |= window_is_hidden(&app->window) || !(screen_is_on_top(app, SCREEN_MATCH) ||
                                                           screen_is_on_top(app, SCREEN_RESULT));
    game_set_away(game, platform.is_page && window_is_hidden(&app->window));
    game_set_input_delay(game, (uint32_t)app->settings.input_delay_ticks);
    game_set_typing(game, screen_is_open(app, SCREEN_CHAT));
    game->is_previewing = screen_is_open(app, SCREEN_LOBBY);
    bool had_failed = game_has_failed(game);
    game_update(game, elapsed_us);
    game->is_paused = false;
    if (game_has_failed(game) && !had_failed) {
        app->backdrop.shows_game = false;
        screen_return_to(app, SCREEN_MATCH);
    }
    if (game->refusal.text[0] != '\0') {
        toast_show_error(&app->toast, &game->refusal);
        game->refusal = (Error){0};
    }
    match_follow_room(app);
}

/* A gamepad's player and a spectator touch nothing that the screen saver notices. */
static bool is_play_in_view(const App *app)
{
    bool is_playing = app->playback.replay != NULL
                          ? !app->playback.is_paused
                          : app->game != NULL && screen_is_on_top(app, SCREEN_MATCH) &&
                                !game_has_failed(app->game);
    return is_playing && !window_is_hidden(&app->window);
}

void app_update(App *app, int64_t elapsed_us)
{
    PlayerSettings before = app->settings;
    dispatch_events(app);
    /* If only padding bytes differ, no harm is done: save_settings compares the values again. */
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison) */
    if (memcmp(&before, &app->settings, sizeof before) != 0) {
        window_apply_settings(&app->window, &app->settings);
        app->save_us = clock_now_us() + SAVE_DELAY_US;
    } else if (app->save_us != 0 && clock_now_us() >= app->save_us) {
        save_settings(app);
    }
    const OpenScreen *top = app->screens.top;
    if (top->screen->update != NULL) {
        top->screen->update(app, top->state, elapsed_us);
    }
    if (app->game != NULL) {
        update_game(app, elapsed_us);
    } else if (app->playback.replay == NULL && !window_is_hidden(&app->window)) {
        attract_update(&app->backdrop.attract, elapsed_us);
    }
    if (app->leaving_game != NULL) {
        game_update(app->leaving_game, elapsed_us);
        app_free_leaving_game(app, false);
    }
    table_watch_update(app, elapsed_us);
    screens_free_closed(app);
    audio_output_update(&app->audio, clock_now_us());
    window_keep_awake(is_play_in_view(app));
}

/* The cursor is hidden over the table: it could cover a ball, and the paddle follows it anyway. */
static bool hides_cursor(const App *app)
{
    int x = 0;
    int y = 0;
    SDL_GetMouseState(&x, &y);
    PhysVec mouse = phys_scale(phys_vec((float)x, (float)y), app->window.canvas.pixel_scale);
    return screen_is_on_top(app, SCREEN_MATCH) && app->backdrop.shows_game &&
           box_contains(app->backdrop.scene.camera.box, mouse);
}

static void draw_backdrop(App *app)
{
    const BackdropContext context = {
        .window = &app->window,
        .audio = &app->audio,
        .pads = &app->pads,
        .settings = &app->settings,
        .game = app->game,
        .playback = &app->playback,
        .is_chat_open = screen_is_open(app, SCREEN_CHAT),
        .hides_game = app->screens.top->screen->covers_game,
        .shows_net_graph = app->shows_net_graph,
    };
    backdrop_draw(&app->backdrop, &context);
}

void app_draw(App *app)
{
    canvas_measure(&app->window.canvas);
    app->window.canvas.graph_height =
        app->game != NULL && app->shows_net_graph ? NET_GRAPH_HEIGHT : 0;
    draw_backdrop(app);
    dispatch_to_screen(app, NULL);
    toast_draw(&app->toast, &app->ui);
    canvas_flush(&app->window.canvas);
    SDL_ShowCursor(!hides_cursor(app));
}
