#include "client/app/state/platform.h"

#include <SDL.h>

/* Each is defined in the file of its name. */
extern const Screen host_screen, join_screen, lan_screen;

static bool copy_text(const char *text, Error *error)
{
    return SDL_SetClipboardText(text) == 0 ||
           fail(error, "cannot reach the clipboard: %s", SDL_GetError());
}

const Platform platform = {
    .screens =
        {[SCREEN_HOST] = &host_screen, [SCREEN_JOIN] = &join_screen, [SCREEN_LAN] = &lan_screen},
    .ways_to_play = {{"Play", SCREEN_PLAY},
                     {"Host a game", SCREEN_HOST},
                     {"Join a game", SCREEN_JOIN}},
    .copy_text = copy_text,
};
