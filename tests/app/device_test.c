/* Gamepads, dropped files and the other devices of the whole program. */
#include "client/app/dispatch.h"
#include "client/app/draw/net_graph.h"
#include "tests/app/fixture.h"

TestSuite(devices, .init = open_app, .fini = close_app);

static const View *view(void)
{
    return &app.backdrop.frame.view;
}

static void play(const char *table)
{
    text_copy(app.settings.table, sizeof app.settings.table, table);
    press(SDL_CONTROLLER_BUTTON_A, 2);
    run_until(app.backdrop.shows_game && view()->scoreboard.phase == PHASE_PLAY, 10);
}

static float flipper_angle(void)
{
    const Table *table = app.backdrop.scene.table;
    const Element *left = table_find(&table->spec, ELEMENT_FLIPPER, 0);
    return fabsf(view()->movers[table_mover_of(table, left)].angle);
}

Test(devices, the_stick_moves_the_paddle_and_a_goal_rumbles)
{
    play("classic");
    move(SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    run_until(view()->movers[0].position.y < 60, 1);
    run_until(view()->scoreboard.seats[1].score > 0, 60);
    run_until(rumbles > 0, 1);
}

Test(devices, an_unplugged_pad_releases_its_buttons_and_works_when_plugged_back)
{
    play("starlight");
    for (int turn = 0; turn < 2; turn++) {
        move(SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MAX);
        run_until(flipper_angle() > 0.5f, 1);
        unplug();
        run_until(flipper_angle() == 0, 1);
        plug_in();
    }
}

Test(devices, start_pauses_and_the_pad_alone_leads_back_to_the_title)
{
    play("classic");
    press(SDL_CONTROLLER_BUTTON_START, 1);
    Tick paused_at = view()->tick;
    run_ticks(30);
    cr_assert_eq(view()->tick, paused_at);
    press(SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    press(SDL_CONTROLLER_BUTTON_A, 1);
    press(SDL_CONTROLLER_BUTTON_B, 1);
    cr_assert(screen_is_on_top(&app, SCREEN_TITLE) && app.game == NULL);
}

Test(devices, a_pad_types_a_name_and_rebinds_itself)
{
    press(SDL_CONTROLLER_BUTTON_DPAD_UP, 2);
    press(SDL_CONTROLLER_BUTTON_A, 1);
    press(SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    press(SDL_CONTROLLER_BUTTON_A, 1);
    press(SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    press(SDL_CONTROLLER_BUTTON_A, 2);
    press(SDL_CONTROLLER_BUTTON_START, 1);
    cr_assert_str_eq(app.settings.name, "qq");

    press(SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    press(SDL_CONTROLLER_BUTTON_A, 1);
    press(SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    press(SDL_CONTROLLER_BUTTON_A, 1);
    press(SDL_CONTROLLER_BUTTON_Y, 1);
    cr_assert_eq(app.settings.bindings.codes[CONTROL_UP][SLOT_PAD], SDL_CONTROLLER_BUTTON_Y);
}

static void tap(SDL_Scancode key)
{
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {key}}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .state = SDL_RELEASED, .keysym = {key}}});
}

Test(devices, a_tap_within_one_tick_moves_a_paddle)
{
    play("classic");
    float before = view()->movers[0].position.y;
    tap(SDL_SCANCODE_S);
    run_ticks(5);
    assert_near(view()->movers[0].position.y - before, 5, 1);
}

Test(devices, a_tap_within_one_tick_swings_a_flipper)
{
    play("starlight");
    tap(SDL_SCANCODE_LSHIFT);
    run_until(flipper_angle() > 0.3f, 1);
}

Test(devices, offline_the_result_waits_for_the_rematch_and_a_high_score_is_kept)
{
    play("starlight");
    while (!screen_is_on_top(&app, SCREEN_RESULT)) {
        press(SDL_CONTROLLER_BUTTON_A, 1);
        require(view()->tick < 20 * 60 * TICKS_PER_SECOND, "the game does not end");
        run_ticks(30);
    }
    uint32_t score = view()->scoreboard.seats[0].score;
    run_ticks(15 * TICKS_PER_SECOND);
    cr_assert(screen_is_on_top(&app, SCREEN_RESULT));
    press(SDL_CONTROLLER_BUTTON_A, 1);
    run_until(screen_is_on_top(&app, SCREEN_MATCH), 2);
    cr_assert(score > 0 && view()->scoreboard.high_score == score);
}

/* The app frees the path of a drop event, so the path is copied. */
static void drop(const char *path)
{
    static SDL_Event event = {SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    SDL_PushEvent(&event);
    run_ticks(30);
}

Test(devices, a_replay_that_is_dropped_on_a_game_takes_its_place)
{
    play("classic");
    drop(SOURCE_DIR "/tests/samples/table-1.json");
    assert_contains(app.toast.message.text, "replay");
    cr_assert(screen_is_on_top(&app, SCREEN_MATCH));
    drop(SOURCE_DIR "/tests/samples/replay-1.carom");
    cr_assert(screen_is_on_top(&app, SCREEN_VIEWER) && app.playback.position > 20);
}

Test(devices, a_dropped_replay_does_not_end_a_hosted_game)
{
    host();
    drop(SOURCE_DIR "/tests/samples/replay-1.carom");
    cr_assert(app.game != NULL && app.playback.replay == NULL);
}

Test(devices, a_change_of_device_does_not_move_the_focus)
{
    host();
    screen_close(&app);
    const Device devices[] = {DEVICE_KEYBOARD, DEVICE_PAD, DEVICE_MOUSE};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        dispatch_to_screen(&app, &(UserEvent){devices[i]});
        cr_assert_str_eq(app.ui.widgets[*app.ui.focus].label, "Ready");
    }
}

Test(devices, a_pad_can_type_the_password_that_a_join_needs)
{
    NetEnetDef socket = net_enet_server_def(net_address_ipv4(HOST_LOOPBACK, 0));
    ServerConfig config = server_config(net_enet_create(&socket, NULL), &app.catalog);
    config.live.password = (Password){"sesame"};
    Server *locked = server_create(&config, 0);
    JoinOptions options = app_join_options(&app, NULL);
    options.invite = (Invite){.host = "127.0.0.1", .port = config.transport->address.port};
    app_play(&app, GAME_ONLINE, &options);
    for (int turn = 0; !game_has_failed(app.game); turn++) {
        require(turn < 5000, "it was not refused");
        net_transport_wait(config.transport, MS_US);
        server_update(locked, 0);
        app_update(&app, 0);
    }
    run_ticks(1);
    press(SDL_CONTROLLER_BUTTON_A, 2);
    cr_assert_str_eq(app.game->players[0].connector.options.password.text, "1");
    server_free(locked);
    net_transport_destroy(config.transport);
}

Test(devices, the_screen_saver_is_held_off_only_in_play)
{
    cr_assert(SDL_IsScreenSaverEnabled());
    play("classic");
    cr_assert_not(SDL_IsScreenSaverEnabled());
    press(SDL_CONTROLLER_BUTTON_START, 1);
    cr_assert(SDL_IsScreenSaverEnabled());
}

Test(devices, a_sound_device_that_has_gone_is_opened_again)
{
    SDL_CloseAudioDevice(app.audio.device);
    audio_output_update(&app.audio, SECOND_US);
    audio_output_update(&app.audio, 2 * SECOND_US);
    cr_assert_eq(SDL_GetAudioDeviceStatus(app.audio.device), SDL_AUDIO_PLAYING);
}

Test(devices, a_composition_is_shown_but_not_typed_until_it_is_finished)
{
    screen_open(&app, SCREEN_SETTINGS);
    run_ticks(1);
    press(SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_PushEvent(&(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "ni"}});
    run_ticks(1);
    cr_assert(strcmp(app.ui.composition, "ni") == 0 && app.settings.name[0] == 0, "%s %s %d",
              app.ui.composition, app.settings.name, app.ui.was_typing);
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "你"}});
    run_ticks(1);
    cr_assert(app.ui.composition[0] == '\0' && strcmp(app.settings.name, "你") == 0);
}

Test(devices, the_net_graph_takes_its_room_from_the_table)
{
    play("classic");
    Box before = app.backdrop.scene.camera.box;
    app.shows_net_graph = true;
    run_ticks(1);
    Box after = app.backdrop.scene.camera.box;
    cr_assert_leq(after.y + after.h, before.y + before.h - NET_GRAPH_HEIGHT * 0.9f);
}
