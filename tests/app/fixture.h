/* The whole program with no display and in virtual time, worked by SDL's virtual gamepad. */
#pragma once

#include "base/log.h"
#include "client/app/app.h"
#include "client/app/desktop/hosted_server.h"
#include "client/app/state/actions.h"
#include "tests/storage/scratch.h"
#include "tests/unit/seeded.h"

static App app;
static SDL_Joystick *pad;
static uint32_t rumbles;

static inline int count_rumble(void *context, uint16_t low, uint16_t high)
{
    (void)context;
    rumbles += low > 0 && high > 0;
    return 0;
}

/* Each tick draws, because drawing updates the backdrop. Clipping to one pixel keeps that fast. */
static inline void run_ticks(int count)
{
    for (int i = 0; i < count; i++) {
        app_update(&app, TICK_US / 2);
        app_update(&app, TICK_US - TICK_US / 2);
        SDL_RenderSetClipRect(app.window.canvas.renderer, &(SDL_Rect){0, 0, 1, 1});
        app_draw(&app);
        SDL_RenderFlush(app.window.canvas.renderer);
    }
}

#define run_until(condition, most_seconds)                                                         \
    for (int ticks = 0; !(condition); ticks++, run_ticks(1)) {                                     \
        require(ticks < (most_seconds)*TICKS_PER_SECOND, "still not %s", #condition);              \
    }

/* A hosted server runs in real time. If the client's clock ran ahead of it, a server that was slow
   to get the CPU would look silent, and the client would give up. */
static inline void keep_pace_with_server(int64_t ticks)
{
    if (app.game != NULL && app.game->def.kind == GAME_HOSTED) {
        clock_sleep_us(ticks * TICK_US);
    }
}

#define await_server(condition)                                                                    \
    for (int ticks = 0; !(condition); ticks++, run_ticks(1), clock_sleep_us(TICK_US)) {            \
        require(ticks < 60 * TICKS_PER_SECOND, "still not %s", #condition);                        \
    }

static inline void move(SDL_GameControllerAxis axis, int16_t value)
{
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    run_ticks(1);
}

static inline void plug_in(void)
{
    const SDL_VirtualJoystickDesc desc = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, .Rumble = count_rumble};
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    cr_assert_not_null(pad, "%s", SDL_GetError());
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    run_ticks(2);
}

static inline void unplug(void)
{
    SDL_JoystickClose(pad);
    cr_assert_eq(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
}

static inline void press(SDL_GameControllerButton button, int times)
{
    for (int i = 0; i < 2 * times; i++) {
        SDL_JoystickSetVirtualButton(pad, button, i % 2 == 0);
        run_ticks(1);
    }
}

static inline void open_app(void)
{
    open_scratch();
    seed_randomness();
    log_start("carom", LOG_NOTHING);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    SDL_setenv("SDL_RENDER_DRIVER", "software", true);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Error error;
    cr_assert(app_open(&app, &(Arguments){.options.profile = scratch}, &error), "%s", error.text);
    app_open_devices(&app);
    plug_in();
}

static inline void close_app(void)
{
    app_close(&app);
    close_scratch();
}

static inline void host(void)
{
    app_free_leaving_game(&app, true);
    app.settings.host_address = net_address_ipv4(HOST_LOOPBACK, 0);
    JoinOptions options = app_join_options(&app, app.catalog.tables[0]);
    Error error;
    Host *started =
        hosted_server_start(&app.catalog, &app.profile, &app.settings, &options, &error);
    cr_assert(started != NULL && app_start_hosted_game(&app, started, &options, &error), "%s",
              error.text);
    await_server(screen_is_on_top(&app, SCREEN_INVITE));
}
