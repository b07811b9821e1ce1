/* The game in a browser. The page owns the main loop, and calls the functions here. */
#include "base/log.h"
#include "client/app/app.h"
#include "client/app/dispatch.h"
#include "client/app/state/actions.h"
#include "client/web/page.h"

static App app;
static int64_t updated_us;
static int64_t leave_us = INT64_MAX; /* by --seconds */

/* What the page's address now leads to. */
typedef struct Bookmark {
    char room[ROOM_CODE_SIZE];
    bool is_in_game;
} Bookmark;

/* A game that is still connecting, or has failed, leaves the address as it is. */
static void update_bookmark(void)
{
    static Bookmark last;
    const Game *game = app.game;
    Bookmark now = {.is_in_game = game != NULL && !game_is_offline(game)};
    if (now.is_in_game && game_status(game)->phase == NET_PHASE_RUNNING) {
        const JoinOptions *options = &game->players[0].connector.options;
        Invite invite = game_invite(game);
        text_copy(now.room, sizeof now.room, invite.room);
        if (strcmp(now.room, last.room) != 0) {
            page_remember_room(invite.room, invite.fingerprint.text, options->join.spectate,
                               options->password.text);
        }
    } else if (last.is_in_game && !now.is_in_game) {
        page_remember_room("", "", false, "");
    }
    last = now;
}

bool web_update(void)
{
    int64_t now_us = clock_now_us();
    if (now_us >= leave_us) {
        leave_us = INT64_MAX;
        screen_return_to(&app, SCREEN_TITLE);
    }
    app_update(&app, now_us - updated_us);
    updated_us = now_us;
    update_bookmark();
    return app.game != NULL && !game_is_offline(app.game);
}

void web_draw(void)
{
    app_draw(&app);
    SDL_RenderPresent(app.window.canvas.renderer);
    input_log_flush(&app.input_log);
}

void web_paste(const char *text)
{
    SDL_SetClipboardText(text);
    dispatch_to_screen(&app, &(UserEvent){DEVICE_KEYBOARD, .command = UI_PASTE});
}

void web_open_replay(const char *path)
{
    dispatch_replay_file(&app, path);
}

void web_note_fullscreen(bool is_fullscreen)
{
    app.settings.is_fullscreen = app.window.is_fullscreen = is_fullscreen;
}

void web_show_error(const char *text)
{
    Error error;
    fail(&error, "%s", text);
    toast_show_error(&app.toast, &error);
}

static void add_page_arguments(Arguments *arguments)
{
    Invite *invite = &arguments->options.invite;
    char typed[4 * NAME_SIZE];
    page_server_host(invite->host, sizeof invite->host);
    invite->port = page_server_port();
    page_new_name(typed, sizeof typed);
    text_clean(arguments->new_name, sizeof arguments->new_name, typed, MAX_NAME_CHARACTERS);
    arguments->prefers_touch = page_prefers_touch();
    arguments->skipped_keys = page_key_number() - 1;
}

int main(int argc, char **argv)
{
    Arguments arguments;
    int status = EXIT_OK;
    log_start("carom", LOG_WARNING);
    if (!arguments_read(&arguments, argc, argv, &status)) {
        return EXIT_USAGE;
    }
    add_page_arguments(&arguments);
    Error error;
    if (!app_open(&app, &arguments, &error) || !app_claim_key(&app, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    app.destination = arguments.options.invite;
    web_note_fullscreen(false);
    app_open_devices(&app);
    updated_us = clock_now_us();
    if (arguments.options.seconds > 0) {
        leave_us = updated_us + (int64_t)(arguments.options.seconds * SECOND_US);
    }
    return EXIT_OK;
}
