#include "client/app/state/actions.h"

#include "base/log.h"
#include "client/app/state/platform.h"
#include "game/mode.h"

JoinOptions app_join_options(const App *app, const Table *table)
{
    const JoinOptions *typed = &app->arguments.options;
    JoinOptions options = {.link = typed->link,
                           .conditions = typed->conditions,
                           .trust_new_key = typed->trust_new_key};
    Join *join = &options.join;
    text_copy(join->name, sizeof join->name, app->settings.name);
    join->bot_level = app->settings.bot_level;
    if (table != NULL) {
        text_copy(join->mode, sizeof join->mode, table->spec.mode->name);
        text_copy(join->table, sizeof join->table, table->spec.name);
    }
    return options;
}

bool app_claim_key(App *app, Error *error)
{
    return app->profile.key_lock >= 0 || profile_claim_key(&app->profile, &app->key, error);
}

static bool start_game(App *app, GameKind kind, const JoinOptions *options, Host *host,
                       Error *error)
{
    bool has_key = kind == GAME_ONLINE || (kind == GAME_HOSTED && app_claim_key(app, &(Error){0}));
    GameDef def = {kind,
                   *options,
                   has_key ? app->key : net_key_generate(),
                   host,
                   app->arguments.autoplay,
                   app->arguments.prints_json,
                   &app->catalog,
                   &app->profile,
                   &app->settings.bindings,
                   &app->pads,
                   &app->window.canvas,
                   &app->input_log,
                   app->ui.device != DEVICE_MOUSE ? app->ui.device : DEVICE_KEYBOARD,
                   app->turn_takers};
    app->game = game_start(&def, error);
    if (app->game != NULL) {
        screen_open(app, SCREEN_MATCH);
    }
    return app->game != NULL;
}

bool app_start_game(App *app, GameKind kind, const JoinOptions *options, Error *error)
{
    app_free_leaving_game(app, true);
    return (kind != GAME_ONLINE || app_claim_key(app, error)) &&
           start_game(app, kind, options, NULL, error);
}

bool app_start_hosted_game(App *app, Host *host, const JoinOptions *options, Error *error)
{
    return start_game(app, GAME_HOSTED, options, host, error);
}

void app_play(App *app, GameKind kind, const JoinOptions *options)
{
    Error error;
    if (!app_start_game(app, kind, options, &error)) {
        toast_show_error(&app->toast, &error);
    }
}

void app_join(App *app, const Invite *invite)
{
    Error error;
    if (invite->room[0] != '\0') {
        JoinOptions options = app_join_options(app, NULL);
        options.invite = *invite;
        options.join.join_only =
            text_copy(options.join.room, sizeof options.join.room, invite->room);
        app_play(app, GAME_ONLINE, &options);
    } else if (app_claim_key(app, &error)) {
        app->destination = *invite;
        screen_open(app, SCREEN_ROOMS);
    } else {
        toast_show_error(&app->toast, &error);
    }
}

void app_leave_game(App *app)
{
    game_leave(app->game);
    app->leaving_game = app->game;
    app->game = NULL;
    app->backdrop.shows_game = false;
    app->backdrop.chat_lines_seen = 0;
}

void app_free_leaving_game(App *app, bool waits)
{
    Game *game = app->leaving_game;
    while (game != NULL && waits && !platform.is_page && !game_is_over(game)) {
        clock_sleep_us(MS_US);
        game_update(game, MS_US);
    }
    if (game == NULL || !(waits || game_is_over(game))) {
        return;
    }
    Error error;
    app->leaving_game = NULL;
    if (!game_free(game, &error)) {
        log_error("%s", error.text);
        toast_show_error(&app->toast, &error);
        app->has_failed = true;
    }
}

/* Takes over a replay in memory. `label` names it in an error. From the boards it leaves the game
 * running. */
static bool app_show_replay(App *app, Replay *replay, const char *label, Error *error)
{
    Error faults = {0};
    bool has_faults = replay_describe_faults(replay, faults.text, sizeof faults.text);
    if (replay->tick_count == 0) {
        replay_free(replay);
        return fail(error, "%s has no play in it%s%s", label, has_faults ? ": " : "", faults.text);
    }
    if (has_faults) {
        log_warning("%s: %s", label, faults.text);
    }
    if (!screen_is_on_top(app, SCREEN_REPLAYS) && !screen_is_on_top(app, SCREEN_BOARDS)) {
        screen_return_to(app, SCREEN_TITLE);
    }
    app->playback = playback_start(replay);
    screen_open(app, SCREEN_VIEWER);
    return true;
}

bool app_show_fetched_replay(App *app, Bytes file)
{
    Error error;
    Replay *replay = replay_load(file, &error);
    bool is_shown = replay != NULL && app_show_replay(app, replay, "that replay", &error);
    if (!is_shown) {
        toast_show_error(&app->toast, &error);
    }
    return is_shown;
}

bool app_watch(App *app, const char *path, Error *error)
{
    if (app->game != NULL && app->game->def.kind == GAME_HOSTED) {
        return fail(error, "to watch a replay, first end the game that you are hosting");
    }
    Replay *replay = replay_open(path, error);
    return replay != NULL && app_show_replay(app, replay, path, error);
}

void app_open_boards(App *app, const Connector *server)
{
    app->asked_server = server;
    screen_open(app, SCREEN_BOARDS);
}

void app_save_replay(App *app)
{
    ReplayFileName file;
    Error error;
    if (auto_save_keep_replay(&app->game->auto_save, &file, &error)) {
        fail(&error, "Kept under Replays, as %s", file.name);
        toast_show_info(&app->toast, error.text);
    } else {
        fail(&error, "the replay is not kept: %s", error.text);
        toast_show_error(&app->toast, &error);
    }
}

InviteText app_invite_text(const App *app, const Invite *invite)
{
    const Welcome *room = &game_status(app->game)->room;
    return platform.link_to != NULL ? platform.link_to(invite)
           : room->has_page         ? invite_link(invite, room->page_url)
                                    : invite_text(invite);
}

void app_copy_text(App *app, const char *text)
{
    Error error;
    if (platform.copy_text(text, &error)) {
        toast_show_info(&app->toast, "The invite is on the clipboard. Paste it to a friend.");
    } else {
        toast_show_error(&app->toast, &error);
    }
}

void app_copy_invite(App *app)
{
    if (game_has_room(app->game)) {
        Invite invite = game_invite(app->game);
        app_copy_text(app, app_invite_text(app, &invite).text);
    } else {
        toast_show_error(&app->toast, &(Error){"there is no room to invite anyone to"});
    }
}

void app_play_sound(App *app, SoundRequest request)
{
    audio_output_play(&app->audio, request, app->settings.volume_percent);
}
