/* The screens, and the stack of those that are open. Only the top one is shown and updated. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct App App;

/* Each function gets the screen's own state, which starts as zeros. Only `lay_out` is needed. */
typedef struct Screen {
    const char *name;
    size_t state_size;
    void (*lay_out)(App *app, void *state);
    void (*open)(App *app, void *state);
    void (*close)(App *app, void *state);
    void (*update)(App *app, void *state, int64_t elapsed_us);
} Screen;

extern const Screen title_screen, play_screen, host_screen, join_screen, lan_screen, rooms_screen,
    replays_screen, viewer_screen, scores_screen, settings_screen, controls_screen, keyboard_screen;

/* The match, and those that open over it. */
extern const Screen match_screen, result_screen, menu_screen, invite_screen, chat_screen,
    mute_screen;

typedef struct Layer Layer;

struct Layer {
    Layer *below;
    const Screen *screen;
    void *state;
    uint32_t focus;
};

/* Zero is empty. */
typedef struct Stack {
    Layer *top;
    Layer *closed; /* whose state lasts until the sweep, since a screen may close itself */
} Stack;

void screen_open(App *app, const Screen *screen);

/* Closes the top one. */
void screen_close(App *app);

/* Closes those above it; or all, if it is not open. */
void screen_return_to(App *app, const Screen *screen);

bool screen_is_on_top(const App *app, const Screen *screen);

void screens_sweep(App *app);
