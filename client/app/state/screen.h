/* What a screen is, and the stack of open screens. Only the top screen is shown and updated. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct App App;

/* Each callback gets the screen's own state, which starts zeroed. Only `lay_out` is required. */
typedef struct Screen {
    const char *name;
    size_t state_size;
    void (*lay_out)(App *app, void *state);
    void (*open)(App *app, void *state);
    void (*close)(App *app, void *state);
    void (*update)(App *app, void *state, int64_t elapsed_us);
    bool covers_game; /* when it is on top, nothing of the game shows but a preview */
} Screen;

/* Screens refer to each other by id, so that opening a screen does not depend on its code. */
typedef enum ScreenId {
    SCREEN_NONE,
    SCREEN_TITLE,
    SCREEN_PLAY,
    SCREEN_HOST,
    SCREEN_JOIN,
    SCREEN_LAN,
    SCREEN_ROOMS,
    SCREEN_REPLAYS,
    SCREEN_REPLAY_DOWNLOAD,
    SCREEN_VIEWER,
    SCREEN_SCORES,
    SCREEN_BOARDS,
    SCREEN_SETTINGS,
    SCREEN_IDENTITY,
    SCREEN_CONTROLS,
    SCREEN_KEYBOARD,
    SCREEN_PHONE_KEYBOARD,
    /* The match, and the screens that open over it: */
    SCREEN_MATCH,
    SCREEN_LOBBY,
    SCREEN_SETUP,
    SCREEN_MEMBER,
    SCREEN_RESULT,
    SCREEN_MENU,
    SCREEN_INVITE,
    SCREEN_CHAT,
    SCREEN_MUTE,
    SCREEN_COUNT,
} ScreenId;

typedef struct OpenScreen OpenScreen;

struct OpenScreen {
    OpenScreen *below;
    ScreenId id;
    const Screen *screen;
    void *state;
    uint32_t focus;
};

typedef struct ScreenStack {
    const Screen *screens_by_id[SCREEN_COUNT]; /* set it before opening a screen */
    OpenScreen *top;
    OpenScreen *closed; /* freed later by screens_free_closed, since a screen may close itself */
} ScreenStack;
