/* The browser renders the text. That spares the download a font engine, and gives it every script
 * and emoji that the device has. */
#include "client/app/draw/font.h"

#include "base/memory.h"
#include "client/web/page.h"

struct Font {
    int size;
};

Font *font_open(int size)
{
    Font *font = must_allocate(1, sizeof *font);
    font->size = size;
    return font;
}

void font_close(Font *font)
{
    free(font);
}

int font_width(Font *font, const char *text)
{
    return page_measure_text(font->size, text);
}

SDL_Surface *font_render(Font *font, const char *text)
{
    int width = font_width(font, text);
    SDL_Surface *surface = width > 0 ? SDL_CreateRGBSurfaceWithFormat(0, width, font->size * 3 / 2,
                                                                      32, SDL_PIXELFORMAT_RGBA32)
                                     : NULL;
    if (surface != NULL) {
        page_render_text(font->size, text, surface->pixels, surface->w, surface->h);
    }
    return surface;
}
