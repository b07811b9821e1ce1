#include "client/app/state/navigation.h"

#include "base/memory.h"

/* When the top screen changes, releases the game's controls: their key-up events may go to another
 * screen. */
static void on_change(App *app)
{
    app->ui.is_typing = false;
    if (app->game != NULL) {
        game_release_controls(app->game);
    }
}

void screen_open(App *app, ScreenId id)
{
    const Screen *screen = app->screens.screens_by_id[id];
    OpenScreen *entry = must_allocate(1, sizeof *entry);
    *entry =
        (OpenScreen){app->screens.top, id, screen, must_allocate(screen->state_size, 1), NO_FOCUS};
    app->screens.top = entry;
    on_change(app);
    if (screen->open != NULL) {
        screen->open(app, entry->state);
    }
}

void screen_close(App *app)
{
    ScreenStack *stack = &app->screens;
    OpenScreen *entry = stack->top;
    stack->top = entry->below;
    entry->below = stack->closed;
    stack->closed = entry;
    on_change(app);
    if (entry->screen->close != NULL) {
        entry->screen->close(app, entry->state);
    }
}

bool screen_is_on_top(const App *app, ScreenId id)
{
    return app->screens.top != NULL && app->screens.top->id == id;
}

bool screen_is_open(const App *app, ScreenId id)
{
    const OpenScreen *entry = app->screens.top;
    while (entry != NULL && entry->id != id) {
        entry = entry->below;
    }
    return entry != NULL;
}

void screen_return_to(App *app, ScreenId id)
{
    while (app->screens.top != NULL && !screen_is_on_top(app, id)) {
        screen_close(app);
    }
}

void screens_free_closed(App *app)
{
    for (OpenScreen *entry; (entry = app->screens.closed) != NULL; free(entry)) {
        app->screens.closed = entry->below;
        free(entry->state);
    }
}
