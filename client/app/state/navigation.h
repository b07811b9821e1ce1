/* Opens and closes screens on the app's stack. */
#pragma once

#include "client/app/state/app_state.h"

void screen_open(App *app, ScreenId id);

/* Closes the top screen. */
void screen_close(App *app);

/* Closes the screens above `id`, or every screen if `id` is not open. */
void screen_return_to(App *app, ScreenId id);

bool screen_is_on_top(const App *app, ScreenId id);
bool screen_is_open(const App *app, ScreenId id);

void screens_free_closed(App *app);
