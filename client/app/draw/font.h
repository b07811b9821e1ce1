/* The game's typeface at one size. The desktop renders it with SDL_ttf, and the page has the
 * browser do so. */
#pragma once

#include "base/text.h"

#include <SDL.h>

typedef struct Font Font;

/* `size` is in pixels. NULL on failure, with SDL's error set. */
Font *font_open(int size);

/* NULL is allowed. */
void font_close(Font *font);

int font_width(Font *font, const char *text);

/* The line in white on nothing, for the caller to free. NULL if it shows nothing. */
SDL_Surface *font_render(Font *font, const char *text);
