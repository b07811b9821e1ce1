#include "client/app/state/navigation.h"

#include "base/memory.h"

/* The keys that were down may come up while another screen has them. */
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
    Layer *layer = must_allocate(1, sizeof *layer);
    *layer = (Layer){app->screens.top, id, screen, must_allocate(screen->state_size, 1), NO_FOCUS};
    app->screens.top = layer;
    on_change(app);
    if (screen->open != NULL) {
        screen->open(app, layer->state);
    }
}

void screen_close(App *app)
{
    Stack *stack = &app->screens;
    Layer *layer = stack->top;
    stack->top = layer->below;
    layer->below = stack->closed;
    stack->closed = layer;
    on_change(app);
    if (layer->screen->close != NULL) {
        layer->screen->close(app, layer->state);
    }
}

bool screen_is_on_top(const App *app, ScreenId id)
{
    return app->screens.top != NULL && app->screens.top->id == id;
}

void screen_return_to(App *app, ScreenId id)
{
    while (app->screens.top != NULL && !screen_is_on_top(app, id)) {
        screen_close(app);
    }
}

void screens_sweep(App *app)
{
    for (Layer *layer; (layer = app->screens.closed) != NULL; free(layer)) {
        app->screens.closed = layer->below;
        free(layer->state);
    }
}
